"""benchwright, Inspect AI and a bare client on the same workloads, against one scripted model server.

Usage: python benchmarks/side_by_side [--inspect PYTHON] [WORKLOAD ...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from workloads import COMPARED, DONE, PROMPT, WORKLOADS, Workload

HERE = Path(__file__).resolve().parent


def our_command(load: Workload, folder: Path) -> list[str]:
    task = {
        "prompt": PROMPT,
        "tools": ["bash"] if load.turns else [],
        "limits": {"turns": load.turns + 1},
        "criteria": [{"id": "done", "reply": {"contains": DONE}}],
    }
    (folder / "task").mkdir()
    (folder / "task/task.yaml").write_text(json.dumps(task))
    sizes = ["--attempts", str(load.episodes), "--jobs", str(load.jobs), "--fail-under", "1"]
    return [sys.executable, "-m", "benchwright", "run", "task", "-m", f"openai/{load.model}", *sizes]


def helpers(pid: str) -> Iterator[str]:
    """The tool's own Python processes below this one. The agents' shells are not the tool's."""
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[:40]:
        with suppress(OSError):
            command = Path(f"/proc/{child}/cmdline").read_bytes()
            # A clone that has not yet become a shell still has the cloner's command line.
            nested = "\t" in Path(f"/proc/{child}/status").read_text().split("NSpid:\t")[1].partition("\n")[0]
            if b"_process.py" in command and not nested:
                yield child
                yield from helpers(child)


def watch_helpers(pid: int, peaks: dict[str, int]) -> None:
    with suppress(OSError):
        while True:
            # There are two at most, and looking for more would take time from what is measured.
            for child in list(peaks if len(peaks) == 2 else helpers(str(pid))):
                with suppress(OSError, IndexError):
                    peaks[child] = int(
                        Path(f"/proc/{child}/status").read_text().partition("VmHWM:")[2].split()[0]
                    )
            Path(f"/proc/{pid}").stat()
            time.sleep(0.2)


def measure(command: list[str], folder: Path, url: str, load: Workload) -> dict[str, float]:
    env = os.environ | {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": "unused"}
    peaks: dict[str, int] = {}
    with tempfile.TemporaryFile("w+") as log:
        began = time.monotonic()
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        threading.Thread(target=watch_helpers, args=(process.pid, peaks), daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.monotonic() - began, status
        log.seek(0)
        if status:
            sys.exit(f"{' '.join(command)} failed:\n{log.read()[-3000:]}")
    done = json.load(build_opener(ProxyHandler({})).open(url))
    commands = load.episodes * load.turns
    expected = {"requests": commands + load.episodes, "commands": commands, "replies": load.episodes}
    if done != expected:
        sys.exit(f"{' '.join(command)} did other work than was asked: {done}, not {expected}")
    return {
        "seconds": seconds,
        "cpu": usage.ru_utime + usage.ru_stime,
        "memory": (usage.ru_maxrss + sum(peaks.values())) / 1024,
        "stored": sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / (1 << 20),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"from {list(WORKLOADS)}; by default, the first four")
    parser.add_argument("--inspect", metavar="PYTHON", help="a Python that has inspect-ai and openai")
    parser.add_argument("--repeats", type=int, default=1, help="the run with the median time is shown")
    arguments = parser.parse_args()
    with subprocess.Popen([sys.executable, HERE / "server.py"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = f"http://127.0.0.1:{server.stdout.readline().strip()}/v1"
            print("| Workload | Tool | Wall | CPU | Peak memory | Stored |\n|---|---|--:|--:|--:|--:|")
            for name in arguments.workloads or COMPARED:
                compare(name, url, arguments.inspect, arguments.repeats)
        finally:
            server.kill()


def compare(name: str, url: str, inspect: str | None, repeats: int) -> None:
    load = WORKLOADS[name]
    tools = {"floor": [sys.executable, str(HERE / "floor.py"), name], "benchwright": []}
    if inspect and name in COMPARED:
        tools["Inspect AI"] = [os.path.abspath(inspect), str(HERE / "with_inspect.py"), name]
    measured: dict[str, list[dict[str, float]]] = {tool: [] for tool in tools}
    for _ in range(repeats):  # in turns, since a shared machine's speed drifts
        for tool, command in tools.items():
            with tempfile.TemporaryDirectory() as scratch:
                folder = Path(scratch)
                measured[tool].append(measure(command or our_command(load, folder), folder, url, load))
    for tool, runs in measured.items():
        median = sorted(runs, key=lambda run: run["seconds"])[len(runs) // 2]
        figures = "{seconds:.1f} s | {cpu:.1f} s | {memory:.0f} MB | {stored:.1f} MB".format(**median)
        print(f"| {name} | {tool} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
