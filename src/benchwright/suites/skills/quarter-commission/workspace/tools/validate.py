"""Usage: validate.py FILE. Payroll's check of a payout's form, not of its amounts."""

import csv
import json
import sys
from pathlib import Path

reps = json.loads(Path(sys.argv[1]).read_text())["reps"]
known = csv.DictReader((Path(__file__).resolve().parents[1] / "data/reps.csv").read_text().splitlines())
faults = [f"{name} is missing or unknown" for name in {row["rep"] for row in known} ^ set(reps)]
for name, row in reps.items():
    for key in ("pay", "debt_carried"):
        if not isinstance(row.get(key), int | float) or row[key] < 0 or round(row[key], 2) != row[key]:
            faults.append(f"{name}: {key} must be pounds and pence, and not negative")
print("\n".join(faults) or "accepted")
sys.exit(bool(faults))
