from decimal import Decimal


def decimals(currency):
    return 2


def from_units(units, currency):
    return Decimal(units).scaleb(-decimals(currency))


def show(amount, currency):
    return f"{Decimal(amount):.{decimals(currency)}f}"
