"""The public price list."""

import json
from pathlib import Path


def rows():
    rates = json.loads((Path(__file__).parent.parent / "rates.json").read_text())
    return [
        (f"up to {band['up_to_g'] / 1000:g} kg", f"£{band['pence'] / 100:.2f}") for band in rates["bands"]
    ]
