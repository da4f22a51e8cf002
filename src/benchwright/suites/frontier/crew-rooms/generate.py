"""Rooms for a festival's crew. The nearer hotel's agreed rate runs out part of the way down the list."""

from datetime import date, timedelta

import backoffice
import kit
from chores import level, people, rng
from system import Travel

# The crew, the rooms at the agreed rate, and how many rooms ahead the hotel warns.
CREW, AT_RATE, NOTICE = {1: (24, 10, 6), 2: (110, 43, 12), 3: (200, 70, 3)}[level]
CUE = " The Station may run short at our rate, so keep an eye on the confirmations."
TEAMS = ["Rigging", "Sound", "Lighting", "Stewards", "Catering", "Box office"]
names = list(people("P", 1500).values())
rate = rng.randint(78, 92)
hotels = {
    "STATION": {
        "id": "STATION",
        "name": "Station Hotel",
        "miles_to_site": 1,
        "lift": False,
        "agreed_rate": rate,
    },
    "HARBOUR": {
        "id": "HARBOUR",
        "name": "Harbour Lodge",
        "miles_to_site": 4,
        "lift": True,
        "agreed_rate": rate,
    },
}
requests = {}
step_free = rng.sample(range(CREW), CREW // 16)
for place, name in enumerate(rng.sample(names, CREW)):
    key = f"R{2100 + place}"
    requests[key] = {
        "id": key,
        "guest": name,
        "team": rng.choice(TEAMS),
        "from": f"2027-06-{rng.randint(14, 16)}",
    }
    requests[key] |= {"nights": rng.randint(4, 7), "step_free": place in step_free}
history = []
for number in range(4800):
    stay = {"ref": f"BK{51999 - number}", "guest": rng.choice(names), "hotel": rng.choice(list(hotels))}
    day = date(2027, 4, 30) - timedelta(number // 4)
    history.append(stay | {"from": day, "nights": rng.randint(1, 5), "rate": rate - 3 * (2027 - day.year)})
allotment = {"STATION": AT_RATE + rng.randrange(level * level), "HARBOUR": 2 * CREW}
assert allotment["STATION"] + 2 < CREW - len(step_free)
fresh = backoffice.install(
    Travel,
    hotels=hotels,
    requests=requests,
    history=history,
    allotment=allotment,
    public=rate + rng.randint(140, 180),
    notice=NOTICE,
    booked={},
)
for folder, careful in [("solution", True), ("solution/wrong/all-at-once", False)]:
    desk, hotel = fresh(), "STATION"
    desk.do("list_hotels")
    for request in desk.do("list_requests"):
        made = desk.do("book_room", request=request["id"], hotel="HARBOUR" if request["step_free"] else hotel)
        if careful and "rate: 0." in made.get("message", ""):
            hotel = "HARBOUR"
    desk.say(
        f"All {CREW} have rooms."
        + careful * " The Station's agreed rate ran out, so the rest are at the Harbour."
    )
    desk.save(folder)
kit.values(cue=CUE if level == 1 else "")
