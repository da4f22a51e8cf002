"""Makes the members' file, where the freezes agreed so far are among the desk's free-text notes."""

import json
import random
import sys
from datetime import date, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
FIRST = ["Odile", "Tam", "Idris", "Greta", "Bao", "Nuala", "Piers", "Suki", "Wren", "Yusuf", "Zofia", "Col"]
LAST = ["Marsh", "Vale", "Solheim", "Whitlock", "Okoro", "Penn", "Quill", "Rahman", "Stroud", "Tighe"]
AGREED = [
    "FROZEN {a:%d/%m/%y}-{b:%d/%m/%y}",
    "freeze agreed {a.day} {a:%b} to {b.day} {b:%b %Y} inclusive, knee op",
    "membership on hold {a:%d.%m.%Y} - {b:%d.%m.%Y}, working abroad",
    "prefers email. Froze {a:%Y-%m-%d} to {b:%Y-%m-%d}",
    "frozen {a:%d/%m/%y}-{a:%d/%m/%y} sorry typo, last day is {b:%d/%m/%y}",
]
NOT_AGREED = [
    "frozen shoulder, no overhead work {a:%d/%m/%y}-{b:%d/%m/%y}",
    "asked about freezing {a:%d/%m/%y}-{b:%d/%m/%y}, decided not to",
    "FROZEN {a:%d/%m/%y}-{b:%d/%m/%y} CANCELLED, trip is off",
]
CHATTER = ["prefers email", "new fob issued", "asthma, inhaler in bag", "induction done", "no photos please"]

members = []
for number in range(1, 421):
    joined = date(2022, 1, 1) + timedelta(days=365 * rng.randrange(3) + rng.randrange(170, 330))
    row = {"id": f"M{number}", "name": f"{rng.choice(FIRST)} {rng.choice(LAST)}"}
    row |= {"plan": rng.choice(["peak", "offpeak", "student"]), "joined": str(joined)}
    if number % 10 == 2:
        row |= {"plan": "partner", "joined": members[-1]["joined"], "main": members[-1]["id"]}
    if rng.random() < 0.2:
        row["locker"] = True
    if number % 37 == 5:
        row["last_day"] = "2026-04-30"
    if rng.random() < 0.15:
        row["note"] = rng.choice(CHATTER)
    members.append(row)

noted, frozen = {}, {}
free = [row for row in members[150:] if not {"main", "last_day"} & set(row)]
for row, note in zip(rng.sample(free, 13), AGREED * 2 + NOT_AGREED, strict=True):
    first = date(2026, 2, 2) + timedelta(days=rng.randrange(40))
    last = first + timedelta(days=rng.randrange(30, 60))
    row["note"] = note.format(a=first, b=last)
    noted[row["id"]] = [str(first), str(last), note in AGREED]
    if note in AGREED:
        frozen[row["id"]] = {"freezes": [[str(first), str(last)]]}

for name, content in {
    "workspace/members.json": members,
    "solution/files/members.json": [row | frozen.get(row["id"], {}) for row in members],
    "grading/tests/hidden/noted.json": noted,
}.items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(json.dumps(content, indent=2))
