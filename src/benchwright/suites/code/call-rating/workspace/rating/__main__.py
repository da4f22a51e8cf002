import csv
import sys
from pathlib import Path

from rating.model import Call, NoRate, Rate
from rating.rater import Rater


def rate_of(row):
    return Rate(*row[:4], *map(int, row[4:]))


deck, allowances = (list(csv.reader(Path(path).read_text().splitlines()))[1:] for path in sys.argv[1:])
rater = Rater(map(rate_of, deck), {customer: int(seconds) for customer, seconds in allowances})
for kind, *row in csv.reader(sys.stdin):
    if kind == "rate":
        rater.amend(rate_of(row))
        continue
    try:
        cost = rater.rate(Call(*row[:5], int(row[5])))
    except NoRate:
        cost = "no rate"
    print(row[0], row[1], cost, sep=",")
