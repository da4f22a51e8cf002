"""Time and peak memory of `report` and `compare` on made-up results of growing size.

Usage: python benchmarks/report_scale.py [EPISODES ...]
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from multiprocessing import Process
from pathlib import Path
from typing import Any

from benchwright.evidence.store import Store

MODELS, ATTEMPTS, CRITERIA = 10, 5, 8
CSV_COLUMNS = ("task", "model", "attempt", "score", "turns", "cost_usd", "seconds")
COMMANDS = {
    "report, a run": ["report", "run"],
    "report, CSV": ["report", "results.csv"],
    "report, JSONL": ["report", "results.jsonl"],
    "report --show all, a run": ["report", "run", "--show", "all"],
    "compare, a run": ["compare", "run"],
}


def episodes(size: int) -> Iterator[dict[str, Any]]:
    chance = random.Random(0)
    for number in range(size):
        task, place = divmod(number, MODELS * ATTEMPTS)
        model, attempt = divmod(place, ATTEMPTS)
        verdicts = {f"c{i}": float(chance.random() < 0.7 + model / 40) for i in range(CRITERIA)}
        score = sum(verdicts.values()) / CRITERIA
        yield {
            "episode": f"{number:032x}",
            "suite": "made-up",
            "track": "default",
            "task": f"task-{task}",
            "version": "1",
            "variant": "default",
            "agent": "loop",
            "model": f"lab/model-{model}",
            "attempt": attempt + 1,
            "seed": None,
            "status": "scored",
            "cause": None,
            "ended": "finished",
            "score": score,
            "score_low": score,
            "score_high": score,
            "passed": score >= 0.8,
            "gate_passed": None,
            "turns": 9,
            "tool_calls": 8,
            "seconds": chance.uniform(5, 90),
            "input_tokens": chance.randrange(90_000),
            "cached_tokens": 0,
            "output_tokens": 900,
            "cost_usd": chance.random() / 10,
            "judge_tokens": 0,
            "judge_cost_usd": 0.0,
            "isolated": True,
            "modified": False,
            "verdicts": verdicts,
            "metrics": {},
            "tags": {"family": f"family-{task % 12}", "difficulty": ("easy", "medium", "hard")[task % 7 % 3]},
            "groups": {"rules": {"loose": score, "strict": score == 1, "size": CRITERIA, "gate": False}},
        }


def prepare(folder: Path, size: int) -> None:
    with (
        Store.write(folder / "run") as store,
        store.transaction(),
        (folder / "results.jsonl").open("w") as lines,
        (folder / "results.csv").open("w", newline="") as table,
    ):
        writer = csv.DictWriter(table, CSV_COLUMNS, extrasaction="ignore")
        writer.writeheader()
        for row in episodes(size):
            store.enrol(row, row["episode"], "")
            lines.write(json.dumps(row) + "\n")
            writer.writerow(row)


def measure(arguments: list[str], folder: Path) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes of the whole command."""
    start = time.perf_counter()
    program = Path(sys.executable).with_name("benchwright")
    process = subprocess.Popen([program, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"benchwright {' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    print("| Command | Episodes | Wall | CPU | Memory |\n|---|--:|--:|--:|--:|")
    for size in [int(word) for word in sys.argv[1:]] or [25_000, 250_000]:
        with tempfile.TemporaryDirectory() as folder:
            # A child starts with its parent's peak memory, so this process must stay small.
            writer = Process(target=prepare, args=(Path(folder), size))
            writer.start()
            writer.join()
            for name, arguments in COMMANDS.items():
                wall, cpu, memory = min(
                    measure(arguments, Path(folder)) for _ in range(3 if size < 100_000 else 1)
                )
                print(f"| {name} | {size:,} | {wall:.2f} s | {cpu:.2f} s | {memory:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
