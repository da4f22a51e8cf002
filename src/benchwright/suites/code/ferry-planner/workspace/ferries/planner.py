from collections import namedtuple
from datetime import datetime, time

Leg = namedtuple("Leg", "sailing origin depart destination arrive")


def plan(timetable, origin, destination, when):
    """A Leg for each boat taken, in order, or None. Walks are not legs: the screens see the gap."""
    midnight = datetime.combine(when.date(), time())
    found = []
    for sailing in timetable.sailings:
        calls = {call.pier: call for call in sailing.calls}
        if sailing.runs_on(when.date()) and origin in calls and destination in calls:
            depart, arrive = midnight + calls[origin].depart, midnight + calls[destination].arrive
            if when <= depart < arrive:
                found.append(Leg(sailing.id, origin, depart, destination, arrive))
    return [min(found, key=lambda leg: leg.arrive)] if found else None
