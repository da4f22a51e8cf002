# One more boat each round, keeping at each pier the ways that no other beats on both readiness and start.
cat > ferries/planner.py <<'END'
from collections import defaultdict, namedtuple
from datetime import datetime, time, timedelta

Leg = namedtuple("Leg", "sailing origin depart destination arrive")


def plan(timetable, origin, destination, when):
    days = [when.date() + timedelta(days=n) for n in range(-3, 3)]
    runs = [(s, datetime.combine(d, time())) for d in days for s in timetable.sailings if s.runs_on(d) or str(d) in s.extra]
    limit, best, seen, fresh = when + timedelta(hours=48), None, defaultdict(list), {origin: [(when, [])]}
    while fresh:
        reached = defaultdict(list)
        for sailing, midnight in runs:
            riding = None
            for call in sailing.calls:
                arrive, depart = midnight + call.arrive, midnight + call.depart
                if arrive > limit:
                    break
                if riding and call.only != "pick-up":
                    start, legs, pier, left = riding
                    legs = [*legs, Leg(sailing.id, pier, left, call.pier, arrive)]
                    if call.pier == destination:
                        found = (arrive, len(legs), when - start, legs)
                        best, limit = min(best or found, found), arrive
                    onward = [(w["to"], w["minutes"]) for w in timetable.walks if w["from"] == call.pier]
                    for place, minutes in [*onward, (call.pier, timetable.piers[call.pier]["change"])]:
                        ready = arrive + timedelta(minutes=minutes)
                        if not any(r <= ready and s >= start for r, s in seen[place]):
                            seen[place].append((ready, start))
                            reached[place].append((ready, legs))
                for ready, legs in fresh.get(call.pier, ()) if call.only != "set-down" else ():
                    start = legs[0].depart if legs else depart
                    if ready <= depart and (not riding or start > riding[0]):
                        riding = start, legs, call.pier, depart
        fresh = reached
    return best and best[3]
END
