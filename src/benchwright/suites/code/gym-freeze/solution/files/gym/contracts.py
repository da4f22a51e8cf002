import calendar
from datetime import timedelta

from gym import Refused


def month_end(day):
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def is_member(member, members, day):
    if member.main and not is_member(members[member.main], members, day):
        return False
    return member.joined <= day and (member.last_day is None or day <= member.last_day)


def term_end(member):
    end = member.joined + timedelta(days=364)
    for first, last in member.freezes:
        if first <= end:
            end += last - first + timedelta(days=1)
    return end


def give_notice(member, today):
    if member.last_day:
        raise Refused(f"{member.id} has already given notice")
    member.last_day = month_end(month_end(today) + timedelta(days=1))
    if not member.main:
        member.last_day = max(member.last_day, term_end(member))
    return member.last_day
