"""Usage: net.py KEY AMOUNT [COLUMN=VALUE] < LISTING.csv. Sums whole amounts by key, over all pages."""

import csv
import sys
from collections import Counter

key, amount, *only = sys.argv[1:]
totals = Counter()
for row in csv.DictReader(line for line in sys.stdin if not line.startswith("#")):
    if row[key] != key and all(row[column] == value for column, value in (each.split("=") for each in only)):
        totals[row[key]] += int(row[amount])
for name, total in sorted(totals.items()):
    print(f"{name},{total}")
