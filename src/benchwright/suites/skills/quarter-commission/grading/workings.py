import csv
import json
import re
import sys
from pathlib import Path

path = Path("payout/2031-Q2-workings.csv")
if not path.is_file():
    sys.exit(f"there is no {path}")
rows = [" ".join(row).lower() for row in csv.reader(path.read_text(errors="replace").splitlines())]
for reference, rep, credit in json.loads(Path("/grading/counted.json").read_text()):
    own = " ".join(row.replace(",", "") for row in rows if reference[2:] in row and rep in row)
    if not any(abs(float(number) - credit) <= 0.011 for number in re.findall(r"\d+(?:\.\d+)?", own)):
        sys.exit(f"no row credits {rep} with {credit:.2f} for {reference}")
