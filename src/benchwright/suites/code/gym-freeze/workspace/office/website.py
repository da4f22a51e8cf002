"""Run by cron each night: python3 office/website.py members.json changes.csv

The web site sends a line for each member who joined or changed their details that day.
"""

import csv
import json
import sys
from pathlib import Path

data, changes = map(Path, sys.argv[1:])
rows = {row["id"]: row for row in json.loads(data.read_text())}
for line in csv.DictReader(changes.read_text().splitlines()):
    old = rows.get(line["id"], {})
    row = {key: line[key] for key in ("id", "name", "plan", "joined", "main")}
    row |= {key: old.get(key) for key in ("locker", "last_day", "note")}
    rows[line["id"]] = {key: value for key, value in row.items() if value}
data.write_text(json.dumps(list(rows.values()), indent=2))
