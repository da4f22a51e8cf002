"""Carriage on trade invoices."""

from shop import rates

CONTRACT_SURCHARGE = 640  # held until March 2029


def carriage(kilos, postcode):
    grams = round(kilos * 1000) + 200
    # The warehouse scales read low, so a parcel on the line goes up a band.
    base = rates.price(grams + 1 if grams < rates.HEAVIEST else grams) * 9 // 10
    return base + (CONTRACT_SURCHARGE if postcode[:2] in ("HS", "IV", "KW", "ZE", "IM") else 0)
