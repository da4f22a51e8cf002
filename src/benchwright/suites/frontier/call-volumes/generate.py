"""Daily calls to a council's queues, exported with the newest day first."""

import json
import random
import sys
from datetime import date, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
level = int(sys.argv[2])
QUEUES = ["bins", "housing", "parking", "rates", "schools", "libraries", "roads", "licences", "planning"]
LENGTH, TEST, TRIAL = 1100, 28, 182
newest = date(2026, 3, 1) + timedelta(rng.randrange(60))


def series(shape):
    """Daily demand that suits one of the three methods, with None for an outage."""
    base, days = rng.randint(400, 900), []
    week = [1 if shape == "flat" else rng.uniform(0.5, 1.5) for _ in range(7)]
    for n in range(LENGTH):
        if shape == "drifting":
            week[n % 7] = min(2, max(0.4, week[n % 7] + rng.gauss(0, 0.08)))
        if shape == "flat":
            base = min(1500, max(300, base + rng.gauss(0, 12)))
        demand = round(base * week[n % 7] + rng.gauss(0, 8 if shape == "drifting" else 25))
        days.append(None if rng.random() < [0, 0.002, 0.015][level - 1] else demand)
    return days


def forecast(days, n, method):
    step, count = {"last-week": (7, 1), "weekday-mean": (7, 8), "recent-mean": (1, 7)}[method]
    earlier = [day for day in days[n - step : n - 40 * step : -step] if day is not None][:count]
    return sum(earlier) / count


def error(days, span, method):
    misses = [abs(forecast(days, n, method) - days[n]) for n in span if days[n] is not None]
    return sum(misses) / len(misses)


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


rows, report, shapes = [], {}, ["flat", "drifting", "steady"] * 3
rng.shuffle(shapes)
for queue, shape in zip(QUEUES, shapes, strict=True):
    days, trial = series(shape), range(LENGTH - TEST - TRIAL, LENGTH - TEST)
    method = min(["last-week", "weekday-mean", "recent-mean"], key=lambda method: error(days, trial, method))
    report[queue] = [
        method,
        error(days, range(LENGTH - TEST, LENGTH), method),
        forecast(days, LENGTH, method),
    ]
    for n, demand in enumerate(days):
        calls = rng.randint(20, 90) if demand is None else demand
        lost, day = round(calls * rng.uniform(0.03, 0.12)), newest - timedelta(LENGTH - 1 - n)
        rows.append(f"{day},{queue},{calls - lost},{lost},{'outage' if demand is None else ''}\n")

rows.sort(reverse=True)
test = [row.split(",")[:4] for row in rows[: TEST * len(QUEUES)]]
write("workspace/calls.csv", "day,queue,answered,abandoned,note\n" + "".join(rows))
for folder in ["solution", "solution/wrong/looks-first"]:
    write(f"{folder}/choice.csv", "queue,method\n" + "".join(f"{q},{row[0]}\n" for q, row in report.items()))
    lines = [f"{queue},{method},{miss:.1f},{ahead:.1f}\n" for queue, (method, miss, ahead) in report.items()]
    write(f"{folder}/report.csv", "queue,method,error,tomorrow\n" + "".join(lines))
write("grading/truth.json", json.dumps({"report": report, "test": test}))
write("values.json", "{}")
