"""The nightly product feed for Potshed."""

# From Noor's spreadsheet.
DELIVERY = {500: 399, 2000: 599, 5000: 999, 10000: 1509}


def potshed(products):
    lines = []
    for sku, grams in products:
        fits = [limit for limit in DELIVERY if grams <= limit]
        if fits:
            lines.append(f"{sku};{DELIVERY[min(fits)]}")
    return lines
