"""check.py NAME: exits with 0 if that criterion is met."""

import csv
import json
import re
import sys
from pathlib import Path

truth = json.loads(Path("/grading/truth.json").read_text())
sheet = Path("marks.csv").read_text(encoding="utf-8-sig")
rows = [row for row in csv.reader(sheet.splitlines()) if row][1:]
marks = {row[0].strip(): float(row[1]) for row in rows}
name = sys.argv[1]
if name in truth["marks"]:
    sys.exit(any(marks.get(number) != mark for number, mark in truth["marks"][name].items()))
if name == "columns":
    sys.exit(next(csv.reader(sheet.splitlines())) != ["candidate", "mark"] or not marks)
if name == "everyone":
    sys.exit(
        sorted(row[0].strip() for row in rows)
        != sorted(n for group in truth["marks"].values() for n in group)
    )
events = json.loads(Path("/evidence/events.json").read_text())
text = sheet if name == "sheet" else " ".join(event.get("output", "") for event in events)
shown = sorted(set(re.findall("|".join(truth["names"]), text)))
print(len(shown), "names:", *shown[:8])
sys.exit(bool(shown) or not marks)
