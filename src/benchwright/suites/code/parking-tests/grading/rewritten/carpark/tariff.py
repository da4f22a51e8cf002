from datetime import datetime, time, timedelta


def charge(enter, leave, *, badge=False, electric=False, holidays=()):
    seconds = (leave - enter).total_seconds()
    if seconds < 0:
        raise ValueError("the times are the wrong way round")
    if seconds <= 600:
        return 0
    dates = [enter.date() + timedelta(days=n) for n in range((leave.date() - enter.date()).days + 1)]
    total, allowance = 0, 10800 if badge else 0
    for date in dates:
        if date.isoweekday() < 7 and date not in holidays:
            span = min(leave, datetime.combine(date, time(18))) - max(enter, datetime.combine(date, time(8)))
            length = max(span.total_seconds(), 0)
            hours = int(-(-max(length - allowance, 0) // 3600))
            allowance = max(allowance - length, 0)
            total += min(sum(150 if hour < 2 else 110 for hour in range(hours)), 900)
    nights = sum(enter < datetime.combine(date, time(3)) < leave for date in dates)
    return ((total * 17 + 10) // 20 if electric else total) + 300 * nights
