"""Draws the office's limit on a journey, a small timetable, and a large one with its best journeys."""

import json
import random
import runpy
import sys
from datetime import datetime, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
TASK, hours = Path(__file__).parent, rng.randrange(30, 49, 2)
for name in (
    "workspace/office/crib-sheet.txt",
    "solution/files/ferries/planner.py",
    "solution/right/by-rounds/solve.sh",
    "grading/tests/hidden/test_planner.py",
):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text((TASK / name).read_text().replace("48", str(hours)))
load = runpy.run_path(str(TASK / "workspace/ferries/timetable.py"))["load"]
plan = runpy.run_path("solution/files/ferries/planner.py")["plan"]
NAMES = [
    a + b
    for a in ("Ard", "Bal", "Kil", "Inver", "Tor", "Glen")
    for b in ("more", "nish", "aig", "vaig", "ness", "say")
]


def clock(minutes):
    return f"{minutes // 60:02}:{minutes % 60:02}"


def timetable(size, routes):
    piers, sailings = rng.sample(NAMES, size), []
    for route in range(routes):
        stops = [
            piers[route % size],
            *rng.sample([p for p in piers if p != piers[route % size]], rng.randint(1, 4)),
        ]
        stops += stops[:1] * (rng.random() < 0.2)
        for number in range(rng.randint(2, 6)):
            minute, calls = rng.randrange(360, 1430, 5), []
            for pier in stops:
                wait = rng.choice([0, 5, 10])
                calls.append({"pier": pier, "arrive": clock(minute), "depart": clock(minute + wait)})
                if pier in stops[1:-1] and rng.random() < 0.15:
                    calls[-1]["only"] = rng.choice(["set-down", "pick-up"])
                minute += wait + rng.randrange(15, 95, 5)
            sailing = {
                "id": f"R{route}-{number}",
                "days": rng.choice(["1234567", "12345", "67", "135"]),
                "calls": calls,
            }
            if rng.random() < 0.3:
                sailing[rng.choice(["cancelled", "extra"])] = [f"2026-06-0{rng.randint(1, 7)}"]
            sailings.append(sailing)
    pairs = dict.fromkeys(tuple(rng.sample(piers, 2)) for _ in range(size // 3))
    return {
        "piers": {pier: {"change": rng.choice([5, 10, 20, 30])} for pier in piers},
        "walks": [{"from": a, "to": b, "minutes": rng.randrange(5, 40, 5)} for a, b in pairs],
        "sailings": sailings,
    }


def write(path, value, indent=None):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(value, indent=indent))


write("workspace/timetable.json", timetable(8, 10), 1)
large = timetable(36, 60)
write("grading/tests/hidden/west.json", large)
loaded, journeys = load("grading/tests/hidden/west.json"), []
for _ in range(25):
    origin, destination = rng.sample(list(large["piers"]), 2)
    when = datetime(2026, 6, 1) + timedelta(minutes=rng.randrange(0, 7 * 1440, 5))
    legs = plan(loaded, origin, destination, when)
    journeys.append(
        [origin, destination, str(when), legs and [str(legs[-1].arrive), len(legs), str(legs[0].depart)]]
    )
write("grading/tests/hidden/journeys.json", journeys)
