"""Fill in the blanked part of a journal line from the handheld's history."""

import csv
import json
from pathlib import Path

with open("handheld-history.csv") as file:
    history = {row["scan"]: row for row in csv.DictReader(file)}
for path in Path("data/journal").iterdir():
    text = path.read_text()
    for line in (line for line in text.split("\n") if "\0" in line):
        scan = json.loads(line[9:].rstrip("\0, ") + "}")
        row = history[scan["scan"]]
        scan |= {"sku": row["sku"], "change": int(row["pieces"]) * (1 if row["direction"] == "in" else -1)}
        path.write_text(text.replace(line, line[:9] + json.dumps(scan)))
