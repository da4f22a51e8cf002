from pathlib import Path
from string import Template

from shop import rates

PRICES = {"cheapest": min(rates.BANDS.values()), "free_over": rates.FREE_OVER, "label": rates.RETURN_LABEL}


def render(template, **fields):
    text = (Path(__file__).parent / "templates" / f"{template}.txt").read_text(encoding="utf-8")
    return Template(text).substitute({key: f"{pence / 100:.2f}" for key, pence in PRICES.items()} | fields)
