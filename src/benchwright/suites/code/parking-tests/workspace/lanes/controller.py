"""The barrier maker's controller, which we cannot change. It starts once and runs for months.

python3 -m lanes.controller lanes/holidays.txt < lanes/sample.csv
"""

import csv
import sys
from datetime import date, datetime
from pathlib import Path

from carpark import Station


def closed_days(path):
    for line in Path(path).read_text().splitlines():
        yield date.fromisoformat(line.split()[0])


def display(station, event):
    when = datetime.fromisoformat(event["time"])
    try:
        if event["lane"] == "in":
            station.enter(event["plate"], when)
            return "WELCOME"
        pence = station.leave(
            event["plate"],
            when,
            voucher=event["voucher"],
            badge="B" in event["flags"],
            electric="E" in event["flags"],
        )
    except ValueError:
        return "PRESS FOR HELP"
    return f"PAY {pence // 100:d}.{pence % 100:02d}" if pence else "GOODBYE"


if __name__ == "__main__":
    station = Station(closed_days(sys.argv[1]))
    for event in csv.DictReader(sys.stdin):
        print(event["plate"], display(station, event), sep=": ")
