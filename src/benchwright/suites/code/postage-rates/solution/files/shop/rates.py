"""The courier's rates, from finance's file."""

import json
from pathlib import Path

_RATES = json.loads((Path(__file__).parent.parent / "rates.json").read_text())
BANDS = {band["up_to_g"]: band["pence"] for band in _RATES["bands"]}
HEAVIEST = max(BANDS)
REMOTE, FREE_OVER = _RATES["remote"], _RATES["free_over"]


def price(grams):
    for limit, pence in BANDS.items():
        if grams <= limit:
            return pence
    return BANDS[HEAVIEST] + -(-(grams - HEAVIEST) // 1000) * _RATES["extra_kg"]


RETURN_LABEL = price(2000)
