"""Files for other people's machines."""

from datetime import timedelta

from gym.door import may_enter


def turnstile(members, today):
    return [m.id for m in members.values() if may_enter(m, members, today + timedelta(days=1))]
