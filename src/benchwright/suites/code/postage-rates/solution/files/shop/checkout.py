from shop import rates

REMOTE = ("HS", "IV", "KW", "ZE")
GIFT_WRAP = 345


def is_remote(postcode):
    return postcode.strip().upper().startswith(REMOTE)


def postage(grams, postcode, basket):
    free = basket >= rates.FREE_OVER and grams <= rates.HEAVIEST
    return (0 if free else rates.price(grams)) + (rates.REMOTE if is_remote(postcode) else 0)


def total(grams, postcode, basket, gift=False):
    return basket + postage(grams, postcode, basket) + (GIFT_WRAP if gift else 0)


def nudge(basket):
    short = rates.FREE_OVER - basket
    return f"Spend £{short / 100:.2f} more for free postage" if short > 0 else ""
