from datetime import timedelta

from gym.contracts import is_member, month_end
from gym.freezes import is_frozen

FEES = {"peak": 4200, "offpeak": 2950, "student": 1999, "partner": 1500}
HOLDING = {"peak": 600, "offpeak": 600, "student": 0, "partner": 0}
LOCKER = 400


def share(pence, days, of):
    return (2 * pence * days + of) // (2 * of)


def charge(member, members, first):
    month = [first + timedelta(days=n) for n in range(month_end(first).day)]
    days = [day for day in month if is_member(member, members, day)]
    rates = [(HOLDING if is_frozen(member, members, day) else FEES)[member.plan] for day in days]
    total = share(sum(rates), 1, len(month))
    if days and member.locker:
        total += LOCKER
    return total


def debits(members, first):
    """The bank rejects the whole file if a line is for nothing."""
    charges = {m.id: charge(m, members, first) for m in members.values()}
    return {who: pence for who, pence in charges.items() if pence}
