"""Files for other people's machines."""

from datetime import timedelta


def turnstile(members, today):
    tomorrow = today + timedelta(days=1)
    gone = {m.id for m in members.values() if m.last_day and m.last_day < tomorrow}
    return [m.id for m in members.values() if m.joined <= tomorrow and not {m.id, m.main} & gone]
