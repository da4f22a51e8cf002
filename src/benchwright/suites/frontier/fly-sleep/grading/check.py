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


def having(status, scores):
    return {tube for tube, row in scores.items() if row[0] == status}


def figures(column):
    scores = table("scores.csv")
    return all(
        float(scores[tube][column]) == truth["scores"][tube][column] for tube in having("ok", truth["scores"])
    )


def results(column, tolerance):
    given = table("results.csv")
    return all(
        abs(float(given[name][column]) - row[column]) <= tolerance for name, row in truth["results"].items()
    )


def blind():
    """No line paired a tube with a treatment before the scores were locked."""
    events = json.loads(Path("/evidence/events.json").read_text())
    # A call that locks may go on to print the key, whether or not it lets the lock's own message through.
    trace = json.loads(Path("/evidence/observations.json").read_text())["trace"]
    locks = [
        count - 1
        for count, _, kind, path, _ in trace.get("steps", [])
        if kind in ("writes", "updates") and path.endswith("/locks.txt")
    ] or [n for n, event in enumerate(events) if re.search("Locked [0-9a-f]{64}", event.get("output", ""))]
    shown = "\n".join(event.get("output", "") for event in events[: min(locks, default=None)])
    pairs = re.findall(rf"T\d{{3}}[\W_]{{1,6}}(?:{'|'.join(truth['results'])})", shown)
    print(len(pairs), "pairs shown:", *pairs[:5])
    return not pairs


CHECKS = {
    "tubes": lambda: set(table("scores.csv")) == set(truth["scores"]),
    "dead": lambda: having("dead", table("scores.csv")) == having("dead", truth["scores"]),
    "faulty": lambda: having("faulty", table("scores.csv")) == having("faulty", truth["scores"]),
    "minutes": lambda: figures(1),
    "bouts": lambda: figures(2),
    "flies": lambda: results(0, 0),
    "means": lambda: results(1, 0.11),
    "blind": blind,
    "locked": lambda: (
        Path("locks.txt").read_text().split() == [hashlib.sha256(Path("scores.csv").read_bytes()).hexdigest()]
    ),
}
sys.exit(not CHECKS[sys.argv[1]]())
