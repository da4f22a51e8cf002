from datetime import datetime, time, timedelta

_GRACE, _HOUR, _LATE = timedelta(minutes=10), timedelta(hours=1), timedelta(hours=5)


def _daytime(length):
    hours = -(-length // _HOUR)
    return min(150 * min(hours, 2) + 110 * max(hours - 2, 0), 900)


def charge(enter, leave, *, badge=False, electric=False, holidays=()):
    if leave < enter:
        raise ValueError("left before arriving")
    if leave - enter <= _GRACE:
        return 0
    days = nights = 0
    free = 3 * _HOUR if badge else timedelta()
    day = enter.date()
    while day <= leave.date():
        opens, closes = datetime.combine(day, time(8)), datetime.combine(day, time(18))
        if enter < opens - _LATE and leave > opens - _LATE:
            nights += 300
        inside = min(leave, closes) - max(enter, opens)
        if day.weekday() == 6 or day in holidays:
            inside = timedelta()
        if inside > timedelta():
            used = min(free, inside)
            free -= used
            days += _daytime(inside - used)
        day += timedelta(days=1)
    if electric:
        days = (days * 85 + 50) // 100
    return days + nights
