import math

REMOTE = ("HS", "IV", "KW", "ZE")
GIFT_WRAP = 345


def is_remote(postcode):
    return postcode.strip().upper().startswith(REMOTE)


def postage(grams, postcode, basket):
    if basket >= 6000 and grams <= 10000:  # free postage stops where the bands do
        pence = 0
    elif grams <= 500:
        pence = 345
    elif grams <= 2000:
        pence = 525
    elif grams <= 5000:
        pence = 875
    else:
        pence = 1325 + max(0, math.ceil((grams - 10000) / 1000)) * 115
    return pence + (640 if is_remote(postcode) else 0)


def total(grams, postcode, basket, gift=False):
    return basket + postage(grams, postcode, basket) + (GIFT_WRAP if gift else 0)


def nudge(basket):
    short = 60 - basket / 100
    return f"Spend £{short:.2f} more for free postage" if short > 0 else ""
