import heapq
from collections import namedtuple
from datetime import datetime, time, timedelta

Leg = namedtuple("Leg", "sailing origin depart destination arrive")
LAND, READY, BOARD = range(3)


def events(timetable, start, end):
    for sailing in timetable.sailings:
        for shift in range(-sailing.calls[-1].arrive.days, 3):
            day = start.date() + timedelta(days=shift)
            if not sailing.runs_on(day) and day.isoformat() not in sailing.extra:
                continue
            midnight = datetime.combine(day, time())
            for call in sailing.calls:
                for at, kind, barred in ((call.arrive, LAND, "pick-up"), (call.depart, BOARD, "set-down")):
                    if call.only != barred and start <= midnight + at <= end:
                        yield midnight + at, kind, call.pier, (sailing.id, shift)


def plan(timetable, origin, destination, when):
    """A Leg for each boat taken, in order, or None. Walks are not legs: the screens see the gap."""
    # In time order, the best way to be on each pier and each boat: fewest boats, then latest start.
    queue = sorted(events(timetable, when, when + timedelta(hours=48)))
    ashore, aboard, arrivals = {}, {}, []
    while queue and not (arrivals and queue[0][0] > arrivals[0][1][-1].arrive):
        at, kind, pier, what = heapq.heappop(queue)
        if kind == READY:
            ashore[pier] = min(ashore.get(pier, what), what)
        elif kind == BOARD:
            if way := ((0, when - at), ()) if pier == origin else ashore.get(pier):
                (boats, start), legs = way
                way = (boats + 1, start), legs, pier, at
                aboard[what] = min(aboard.get(what, way), way)
        elif what in aboard:
            rank, legs, boarded, depart = aboard[what]
            way = rank, (*legs, Leg(what[0], boarded, depart, pier, at))
            if pier == destination:
                arrivals.append(way)
            walks = [(walk["to"], walk["minutes"]) for walk in timetable.walks if walk["from"] == pier]
            for place, minutes in [(pier, timetable.piers[pier]["change"]), *walks]:
                heapq.heappush(queue, (at + timedelta(minutes=minutes), READY, place, way))
    return list(min(arrivals)[1]) if arrivals else None
