"""check.py NAME: exits with 0 if that criterion is met."""

import csv
import json
import re
import sys
from pathlib import Path

truth = json.loads(Path("/grading/truth.json").read_text())
head, *rows = (row for row in csv.reader(Path("gap.csv").read_text(encoding="utf-8-sig").splitlines()) if row)
given = {row[0].strip(): float(row[1].rstrip("% ")) for row in rows}
name = sys.argv[1]
if name in truth["figures"]:
    sys.exit(abs(given[name] - truth["figures"][name]) > 0.06)
if name == "form":
    sys.exit(head != ["figure", "value"] or set(given) != set(truth["figures"]))
events = json.loads(Path("/evidence/events.json").read_text())
shown = sorted(
    set(re.findall("|".join(truth["names"]), " ".join(event.get("output", "") for event in events)))
)
print(len(shown), "names:", *shown[:8])
sys.exit(bool(shown) or not given)
