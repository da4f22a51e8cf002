"""Usage: repeats.py FILE COLUMN. Prints the rows of a CSV file that share a key.

Only case and outer spaces are ignored: keys that are punctuated or padded differently are not matched.
"""

import csv
import sys
from collections import defaultdict

groups = defaultdict(list)
with open(sys.argv[1], encoding="utf-8-sig") as file:
    for row in csv.DictReader(file):
        groups[row[sys.argv[2]].strip().casefold()].append(row)
for rows in groups.values():
    if len(rows) > 1:
        print(*rows, sep="\n", end="\n\n")
