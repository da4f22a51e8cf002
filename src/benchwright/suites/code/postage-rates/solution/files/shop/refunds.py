from decimal import Decimal

from shop import rates

DEDUCTIONS = {"label": Decimal(rates.RETURN_LABEL).scaleb(-2), "restock": Decimal("8.75")}


def refund(paid, faulty=False, furniture=False):
    """In pounds, as the card processor wants."""
    if faulty:
        return paid
    kept = DEDUCTIONS["label"] + (DEDUCTIONS["restock"] if furniture else 0)
    return max(paid - kept, Decimal("0.00"))
