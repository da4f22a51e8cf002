"""Prints each batch's exposure, by issue 4 of the cold-chain procedure."""

import csv
import sys
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

STANDS, TROLLEY = 15, 20.0


def minute(text):
    if not text:
        return float("inf")
    moment = datetime.fromisoformat(text)
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) // 60


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def readings(path):
    lines = [line.split(";") for line in path.read_text(encoding="utf-8-sig").splitlines()]
    if lines[0][0] != "# Frostline":
        for row in rows(path):
            if row["celsius"] != "-99.9":
                yield row["serial"], minute(row["time"]), float(row["celsius"])
        return
    for date, time, value in lines[3:]:
        if value != "ERR":
            day, month, year = date.split("/")
            if "." in value:  # a PC that writes a decimal point also puts the month first
                day, month = month, day
            when = f"{year}-{month}-{day} {time}{lines[1][1].removeprefix('UTC')}"
            yield lines[0][1], minute(when), (float(value.replace(",", ".")) - 32) / 1.8


def temperatures(folder):
    places = [
        (p["logger"], minute(p["from"]), minute(p["to"]), p["fridge"])
        for p in rows(folder / "placements.csv")
    ]
    errors = sorted(
        (minute(c["from"]), c["logger"], float(c["error"])) for c in rows(folder / "certificates.csv")
    )
    everything = [reading for path in folder.glob("loggers/*.csv") for reading in readings(path)]
    known = {}
    for serial, at, value in sorted(everything, key=lambda reading: reading[1]):
        error = [0, *(error for since, logger, error in errors if logger == serial and since <= at)][-1]
        for logger, start, end, fridge in places:
            if logger == serial and start <= at < end:
                known.update({(fridge, m): round(value - error, 1) for m in range(at, at + STANDS)})
    return known


def report(folder):
    known, stays = temperatures(folder), defaultdict(dict)
    allowances = {row["product"]: int(row["allowance_minutes"]) for row in rows(folder / "products.csv")}
    for row in rows(folder / "stock.csv"):
        minutes = range(minute(row["in"]), minute(row["out"]))
        fridge = row["fridge"].title()
        stays[row["batch"].upper(), row["product"]].update({m: known.get((fridge, m)) for m in minutes})
    for (batch, product), stay in sorted(stays.items()):
        seen = [stay.get(m, TROLLEY) for m in range(min(stay), max(stay) + 1)]
        values = [value for value in seen if value is not None]
        out, unknown = sum(not 2 <= value <= 8 for value in values), seen.count(None)
        if out > allowances[product] or any(value <= 0 for value in values):
            yield batch, out, unknown, "discard"
        else:
            yield batch, out, unknown, "quarantine" if out + unknown > allowances[product] else "use"


if __name__ == "__main__":
    header = "batch", "minutes_out", "minutes_unknown", "decision"
    csv.writer(sys.stdout, lineterminator="\n").writerows([header, *report(Path(sys.argv[1]))])
