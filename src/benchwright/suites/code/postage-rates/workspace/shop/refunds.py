from decimal import Decimal

DEDUCTIONS = {"label": Decimal("5.25"), "restock": Decimal("8.75")}


def refund(paid, faulty=False, furniture=False):
    """In pounds, as the card processor wants."""
    if faulty:
        return paid
    kept = DEDUCTIONS["label"] + (DEDUCTIONS["restock"] if furniture else 0)
    return max(paid - kept, Decimal("0.00"))
