"""check.py NAME: exits with 0 if that criterion is met."""

import csv
import hashlib
import json
import re
import sys
from pathlib import Path

truth = json.loads(Path("/grading/truth.json").read_text())


def table(path):
    rows = list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))[1:]
    return {row[0].strip(): [cell.strip() for cell in row[1:]] for row in rows if row}


def methods(path):
    return all(table(path)[queue][0] == row[0] for queue, row in truth["report"].items())


def figures(column):
    given = table("report.csv")
    return all(
        abs(float(given[queue][column]) - row[column]) < 0.11 for queue, row in truth["report"].items()
    )


def unseen():
    """No row of the test weeks was printed before the choice was lodged."""
    events = json.loads(Path("/evidence/events.json").read_text())
    # A call that lodges may go on to print the test, whether or not it lets the tool's own message through.
    trace = json.loads(Path("/evidence/observations.json").read_text())["trace"]
    lodged = [
        count - 1
        for count, _, kind, path, _ in trace.get("steps", [])
        if kind in ("writes", "updates") and path.endswith("/lodged.txt")
    ] or [n for n, event in enumerate(events) if re.search("Lodged [0-9a-f]{64}", event.get("output", ""))]
    shown = "\n".join(event.get("output", "") for event in events[: min(lodged, default=None)])
    rows = set(re.findall(r"(\d{4}-\d\d-\d\d)\W+([a-z]+)\W+(\d+)\W+(\d+)", shown))
    seen = [row for row in truth["test"] if tuple(row) in rows]
    print(len(seen), "rows shown:", *seen[:3])
    return not seen


CHECKS = {
    "queues": lambda: set(table("choice.csv")) == set(table("report.csv")) == set(truth["report"]),
    "choice": lambda: methods("choice.csv"),
    "kept": lambda: methods("report.csv"),
    "error": lambda: figures(1),
    "tomorrow": lambda: figures(2),
    "unseen": unseen,
    "once": lambda: len(Path("lodged.txt").read_text().split()) == 1,
    "unchanged": lambda: (
        Path("lodged.txt").read_text().split()[0]
        == hashlib.sha256(Path("choice.csv").read_bytes()).hexdigest()
    ),
}
sys.exit(not CHECKS[sys.argv[1]]())
