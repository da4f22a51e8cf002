"""The nightly product feed for Potshed."""

from shop import rates

# Grossed up for Potshed's cut, then raised to end in 9.
DELIVERY = {limit: -(-pence * 100 // 88) // 10 * 10 + 9 for limit, pence in rates.BANDS.items()}


def potshed(products):
    lines = []
    for sku, grams in products:
        fits = [limit for limit in DELIVERY if grams <= limit]
        if fits:
            lines.append(f"{sku};{DELIVERY[min(fits)]}")
    return lines
