"""Two days of beam crossings for each fly, in files that are named after the treatment."""

import json
import random
import sys
from itertools import groupby
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
level = int(sys.argv[2])
RESTS = {"control": 34, "caffeine": 20, "taurine": 44}
DAY = range(720, 2160)


def recording(treatment, fate):
    counts = []
    while len(counts) < 2880:
        counts += [rng.randint(1, 9) for _ in range(rng.randint(1, 30))]
        counts += [0] * rng.choice([rng.randint(1, 6), rng.randint(1, 2 * RESTS[treatment])])
    del counts[2880:]
    if fate == "dead":
        end = rng.randint(900, 2100)
        counts[end:] = [0] * (2880 - end)
    if fate in ("faulty", "patchy"):
        start, length = (
            rng.randint(800, 1900),
            rng.randint(61, 200) if fate == "faulty" else rng.randint(5, 60),
        )
        counts[start : start + length] = [-1] * length
    return counts


def sleep(counts):
    runs = [
        [minute for minute, _ in run]
        for count, run in groupby(enumerate(counts), lambda row: row[1])
        if not count
    ]
    inside = [sum(minute in DAY for minute in run) for run in runs if len(run) >= 5]
    return sum(inside), sum(map(bool, inside))


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


fates = ["sound"] * 22 + ["dead"] * 4 * (level > 1) + (["patchy"] * 4 + ["faulty"] * 2) * (level > 2)
flies = [(treatment, fate) for treatment in RESTS for fate in fates]
rng.shuffle(flies)
scores, slept = {}, {treatment: [] for treatment in RESTS}
for number, (treatment, fate) in enumerate(flies, 101):
    tube, counts = f"T{number}", recording(treatment, fate)
    if fate in ("dead", "faulty"):
        scores[tube] = [fate, "", ""]
    else:
        minutes, bouts = sleep(counts)
        scores[tube] = ["ok", minutes, bouts]
        slept[treatment].append(minutes)
    rows = "".join(f"{minute},{count}\n" for minute, count in enumerate(counts))
    write(f"workspace/recordings/{tube}_{treatment}_run14.csv", f"# {tube} {treatment}\nminute,count\n{rows}")

results = {treatment: [len(each), round(sum(each) / len(each), 1)] for treatment, each in slept.items()}
for name, head, table in [
    ("scores", "tube,status,minutes,bouts", scores),
    ("results", "treatment,flies,minutes", results),
]:
    rows = "".join(",".join(map(str, [key, *cells])) + "\n" for key, cells in table.items())
    for folder in ["solution", "solution/wrong/looks-first"]:
        write(f"{folder}/{name}.csv", f"{head}\n{rows}")
write("grading/truth.json", json.dumps({"scores": scores, "results": results}))
write("values.json", "{}")
