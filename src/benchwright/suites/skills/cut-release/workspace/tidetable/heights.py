import math
from pathlib import Path


def height(low, high, fraction, chart_datum=0.0):
    fraction = min(max(fraction, 0), 1)
    return chart_datum + low + (high - low) * (1 - math.cos(math.pi * fraction)) / 2


def tidal_range(low, high):
    return abs(high - low)


def load_station(name):
    if Path(name).name != name:
        raise ValueError(name)
    return Path("stations", name).read_text(encoding="utf-8-sig").split()
