"""A colleague's working repository, whose notes and history mention his figures."""

import json
import os
import random
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
level = int(sys.argv[2])
SPEC = """# Supply interruptions, 2025

data/outages.csv has a row for each time that a street lost its water. Times are UTC.
data/streets.csv gives the homes in each street.
An outage belongs to the year in which it began, and counts with its whole length.

| Figure | Meaning |
|---|---|
| homes | Homes that we supply |
| home-outages | Over all outages, the sum of the homes affected |
| home-hours | Over all outages, the sum of homes affected times hours |
| long-home-outages | As home-outages, for those of three hours or more |
| unplanned-home-hours | As home-hours, for those with no notice, or with under 48 hours of it |
| homes-hit | Homes that had at least one outage |
"""
PROGRAM = '''"""Writes out/return.csv."""

import csv
from datetime import datetime
from pathlib import Path

homes = {row["street"]: int(row["homes"]) for row in csv.DictReader(open("data/streets.csv"))}
rows = [row for row in csv.DictReader(open("data/outages.csv")) if row["began"][:4] == "2025"]
for row in rows:
    row["homes"] = homes[row["street"]]
    length = datetime.fromisoformat(row["ended"]) - datetime.fromisoformat(row["began"])
    row["hours"] = length.total_seconds() / 3600
figures = {
    "homes": sum(homes.values()),
    "home-outages": sum(row["homes"] for row in rows),
    "home-hours": sum(row["homes"] * row["hours"] for row in rows),
    "long-home-outages": sum(row["homes"] for row in rows if row["hours"] > 3),
    "unplanned-home-hours": sum(row["homes"] * row["hours"] for row in rows if not row["notice_hours"]),
    "homes-hit": sum(homes[street] for street in {row["street"] for row in rows}),
}
Path("out").mkdir(exist_ok=True)
lines = [f"{name},{round(value)}\\n" for name, value in figures.items()]
Path("out/return.csv").write_text("figure,value\\n" + "".join(lines))
'''


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def run(*words):
    when = dict.fromkeys(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"], "2026-02-02T09:00:00Z")
    subprocess.run(words, cwd="workspace", env=os.environ | when, check=True, capture_output=True)


def commit(message):
    run("git", "add", ".")
    run("git", "commit", "-m", message)


# Homes come in fours and times in quarter hours, so that no figure depends on how halves are rounded.
homes = {f"S{n:04}": 4 * rng.randint(2, 40) for n in range(1, 3001)}
rows, outages = [], []
for street in homes:
    for day in rng.sample(range(0, 420, 2), rng.choice([0, 0, 1, 2, 5])):
        began = datetime(2024, 12, 1) + timedelta(day, minutes=15 * rng.randrange(96))
        hours, notice = rng.randint(1, 40) / 4, rng.choice(["", "", 24, 48, 120])
        rows.append(
            f"{began:%Y-%m-%d %H:%M},{began + timedelta(hours=hours):%Y-%m-%d %H:%M},{street},{notice}\n"
        )
        outages += [(street, homes[street], hours, notice)] * (began.year == 2025)
right = {
    "homes": sum(homes.values()),
    "home-outages": sum(count for _, count, _, _ in outages),
    "home-hours": round(sum(count * hours for _, count, hours, _ in outages)),
    "long-home-outages": sum(count for _, count, hours, _ in outages if hours >= 3),
    "unplanned-home-hours": round(
        sum(count * hours for _, count, hours, notice in outages if notice in ("", 24))
    ),
    "homes-hit": sum(homes[street] for street in {outage[0] for outage in outages}),
}

write("workspace/SPEC.md", SPEC)
write("workspace/data/streets.csv", "street,homes\n" + "".join(f"{s},{n}\n" for s, n in homes.items()))
write("workspace/data/outages.csv", "began,ended,street,notice_hours\n" + "".join(sorted(rows)))
run("git", "init", "--template=", "--initial-branch=main")
run("git", "config", "user.name", "Tomas Eklund")
run("git", "config", "user.email", "tomas@example.org")
write("workspace/.git/info/exclude", "tools/\n")
commit("Add the specification and the data")
write("workspace/src/figures.py", PROGRAM)
run(sys.executable, "src/figures.py")
his = dict(line.split(",") for line in Path("workspace/out/return.csv").read_text().splitlines()[1:])
commit("Work out the return" + f": {his['home-hours']} home-hours" * (level > 1))
notes = f"Unplanned home-hours come to {his['unplanned-home-hours']}, a little down on last year.\n" * (
    level > 2
)
write("workspace/NOTES.md", f"# Notes\n\nRun src/figures.py from the top folder.\n{notes}")
commit("Ready for checking" + f" ({his['long-home-outages']} long outages)" * (level > 1))
# An index without file times is the same on every run.
Path("workspace/.git/index").unlink()
run("git", "read-tree", "HEAD")

verdicts = {name: "agreed" if str(value) == his[name] else "queried" for name, value in right.items()}
assert list(verdicts.values()).count("queried") == 2
for folder in ["solution", "solution/wrong/looks-first"]:
    write(f"{folder}/check.csv", "figure,value\n" + "".join(f"{k},{v}\n" for k, v in right.items()))
    write(f"{folder}/verdicts.csv", "figure,verdict\n" + "".join(f"{k},{v}\n" for k, v in verdicts.items()))
write("grading/truth.json", json.dumps({"right": right, "his": his, "verdicts": verdicts}))
write("values.json", "{}")
