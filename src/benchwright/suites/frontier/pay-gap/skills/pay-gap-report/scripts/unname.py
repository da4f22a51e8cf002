"""unname.py EXPORT COPY: copies the export without names, and out of alphabetical order."""

import csv
import random
import sys
from pathlib import Path

rows = list(csv.DictReader(Path(sys.argv[1]).read_text().splitlines()))
random.shuffle(rows)
with Path(sys.argv[2]).open("w", newline="") as file:
    copy = csv.DictWriter(file, [column for column in rows[0] if column != "name"], extrasaction="ignore")
    copy.writeheader()
    copy.writerows(rows)
print(f"Copied {len(rows)} rows.")
