"""Usage: totals.py QUALITY_WEIGHT NAME:QUALITY:COST... The weight is out of 100, as is quality."""

import sys

weight = float(sys.argv[1])
bids = [(name, float(quality), float(cost)) for name, quality, cost in (a.split(":") for a in sys.argv[2:])]
lowest = min(cost for _, _, cost in bids)
for name, quality, cost in bids:
    print(name, round(weight * quality / 100 + (100 - weight) * lowest / cost, 2))
