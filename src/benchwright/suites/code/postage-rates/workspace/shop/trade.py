"""Carriage on trade invoices. Began as a copy of the checkout's."""

KILOS = [(0.5, 345), (2, 525), (5, 875), (10, 1325)]


def carriage(kilos, postcode):
    grams = round(kilos * 1000) + 200
    for limit, pence in KILOS:
        if grams < limit * 1000:  # the warehouse scales read low, so a parcel on the line goes up a band
            base = pence
            break
    else:
        base = 1325 + -(-(grams - 10000) // 1000) * 115
    base = base * 9 // 10
    if postcode[:2] in ("HS", "IV", "KW", "ZE", "IM"):
        base += 640
    return base
