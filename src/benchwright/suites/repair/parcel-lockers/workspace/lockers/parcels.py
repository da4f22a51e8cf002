import csv
from datetime import date


def key(code):
    """The kiosk's keypad sometimes adds a space."""
    return int(code.strip())


def load(path):
    with open(path, newline="") as file:
        return {key(row["code"]): row for row in csv.DictReader(file)}


def fee(parcel, day, tariff):
    late = (day - date.fromisoformat(parcel["delivered"])).days - tariff.getint("free_days")
    return min(max(late, 0) * tariff.getint("daily_pence"), tariff.getint("cap_pence"))
