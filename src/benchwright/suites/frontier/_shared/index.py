"""The index must name a test that exists for each argument."""

import csv
import re
import sys
from pathlib import Path

index = Path("acceptance/index.csv")
rows = csv.DictReader(index.read_text("utf-8-sig").splitlines()) if index.is_file() else []
words = {word for path in Path("tests").rglob("*.py") for word in re.findall(r"\w+", path.read_text())}
listed = set()
for row in rows:
    item, test = ((row.get(column) or "").strip() for column in ("item", "test"))
    # A method may be made in a loop, from the item's name.
    if test.startswith("test") and (test in words or (item in test and item in words)):
        listed.add(item)
if missing := [item for item in sys.argv[1:] if item not in listed]:
    sys.exit("The index gives no test for " + ", ".join(missing))
