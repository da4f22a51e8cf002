from collections import Counter
from datetime import timedelta

from gym import Refused

SHORTEST, ALLOWANCE = 14, 90


def is_frozen(member, members, day):
    holder = members[member.main] if member.main else member
    return any(first <= day <= last for first, last in holder.freezes)


def membership_year(member, day):
    return day.year - ((day.month, day.day) < (member.joined.month, member.joined.day))


def book(member, first, last, today):
    if member.main:
        raise Refused("partners are frozen with their main member")
    if member.last_day:
        raise Refused(f"{member.id} has given notice")
    if first < max(today, member.joined):
        raise Refused("a freeze cannot start in the past, or before joining")
    if (last - first).days + 1 < SHORTEST:
        raise Refused(f"a freeze is at least {SHORTEST} days")
    if any(first <= end and start <= last for start, end in member.freezes):
        raise Refused("that overlaps another freeze")
    freezes = [*member.freezes, (first, last)]
    days = [start + timedelta(days=n) for start, end in freezes for n in range((end - start).days + 1)]
    if max(Counter(membership_year(member, day) for day in days).values()) > ALLOWANCE:
        raise Refused(f"that is over {ALLOWANCE} days in a membership year")
    member.freezes = sorted(freezes)
