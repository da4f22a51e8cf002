"""How often a large workspace is copied and stored, when ten attempts each change one file of it.

Usage: python benchmarks/large_workspace.py [MEGABYTES]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ATTEMPTS = 10
SOLUTION = "echo $RANDOM >>part-0; stat -f -c %T ."


def main(megabytes: int = 500) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        task, run = Path(scratch, "task"), Path(scratch, "run")
        for name in ("workspace", "solution"):
            (task / name).mkdir(parents=True)
        for number in range(megabytes):
            (task / f"workspace/part-{number}").write_bytes(os.urandom(1 << 20))
        (task / "solution/solve.sh").write_text(SOLUTION)
        criteria = [{"id": "shared", "reply": {"contains": "overlayfs"}}]
        (task / "task.yaml").write_text(json.dumps({"prompt": "Add to part-0.", "criteria": criteria}))
        benchwright = [sys.executable, "-m", "benchwright"]
        flags = ["-a", "oracle", "--attempts", str(ATTEMPTS), "--sandbox", "bubblewrap", "--out", str(run)]
        process = subprocess.Popen([*benchwright, "run", str(task), *flags], stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            sys.exit("The run failed.")
        rows = subprocess.check_output([*benchwright, "export", str(run), "--format", "jsonl"]).splitlines()
        stored = sum(path.stat().st_size for path in run.rglob("*") if path.is_file())
    print(f"Attempts that shared one copy: {sum(json.loads(row)['passed'] for row in rows)} of {ATTEMPTS}")
    print(f"Stored: {stored >> 20} MB. Written to disk: {usage.ru_oublock >> 11} MB")
    print(f"CPU: {usage.ru_utime + usage.ru_stime:.1f} s. Peak memory: {usage.ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
