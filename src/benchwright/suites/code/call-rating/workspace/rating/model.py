from collections import namedtuple

Rate = namedtuple("Rate", "prefix customer since until per_minute step inclusive")
Call = namedtuple("Call", "switch id customer start number seconds")


class NoRate(LookupError):
    """The switch sends the call again later, by when the deck may have been corrected."""


def dialled(number):
    digits = "".join(filter(str.isdigit, number))
    if digits.startswith("00"):
        return digits[2:]
    return "44" + digits[1:] if digits.startswith("0") else digits
