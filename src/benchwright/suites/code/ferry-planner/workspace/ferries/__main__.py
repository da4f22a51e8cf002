import sys
from datetime import datetime

from ferries import planner, timetable

origin, destination, when = sys.argv[1:]
legs = planner.plan(timetable.load("timetable.json"), origin, destination, datetime.fromisoformat(when))
for leg in legs or []:
    print(f"{leg.depart:%a %H:%M} {leg.origin} -> {leg.arrive:%a %H:%M} {leg.destination} ({leg.sailing})")
if not legs:
    print("No journey")
