"""How long a whole audit of one rule-graded task takes, with default settings and nothing cached.

Usage: python benchmarks/audit.py [SUITE]

Each task is audited by a command of its own, so start-up and the task's own scripts are included.
CPU time is the command's own and that of the processes that it waited for.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time

from benchwright.running.suites import load_suite

TARGET_SECONDS = 5


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    suite, slowest = sys.argv[1] if len(sys.argv) > 1 else "starter", 0.0
    print(f"{'task':32}{'episodes':>9}{'wall s':>8}{'CPU s':>8}  sound")
    for blueprint in load_suite(suite).blueprints:
        with tempfile.TemporaryDirectory() as out:
            arguments = ["audit", suite, "--task", blueprint.id, "--out", out, "--format", "json"]
            began, used = time.monotonic(), cpu_seconds()
            done = subprocess.run([sys.executable, "-m", "benchwright", *arguments], capture_output=True)
            wall, cpu = time.monotonic() - began, cpu_seconds() - used
        if not done.stdout:
            sys.exit(done.stderr.decode())
        report, slowest = json.loads(done.stdout)["tasks"][0], max(slowest, wall)
        print(f"{blueprint.id:32}{len(report['scores']):9}{wall:8.2f}{cpu:8.2f}  {report['sound']}")
    print(f"The slowest took {slowest:.2f} s. The target is {TARGET_SECONDS} s, plus the task's own scripts.")


if __name__ == "__main__":
    main()
