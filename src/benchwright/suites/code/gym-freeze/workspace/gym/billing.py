from datetime import timedelta

from gym.contracts import is_member, month_end

FEES = {"peak": 4200, "offpeak": 2950, "student": 1999, "partner": 1500}
LOCKER = 400


def share(pence, days, of):
    return (2 * pence * days + of) // (2 * of)


def charge(member, members, first):
    month = [first + timedelta(days=n) for n in range(month_end(first).day)]
    days = [day for day in month if is_member(member, members, day)]
    total = share(FEES[member.plan], len(days), len(month))
    if days and member.locker:
        total += LOCKER
    return total


def debits(members, first):
    """The bank rejects the whole file if a line is for nothing."""
    charges = {m.id: charge(m, members, first) for m in members.values()}
    return {who: pence for who, pence in charges.items() if pence}
