"""Families to tell that a bus is off. The texts run low while some who have no email are still to come."""

from datetime import date, timedelta

import backoffice
import kit
from chores import level, people, rng
from system import Office

# Riders, those told before the first warning, and texts that can then be spent on anyone.
RIDERS, BEFORE, SPARE = {1: (24, 0, 6), 2: (90, 0, 12), 3: (170, 84, 5)}[level]
WARN_AT = {1: 10, 2: 22, 3: 20}[level]
TOPICS = [
    "Dinner money is low",
    "Library book overdue",
    "Trip consent needed",
    "Lost property",
    "Report ready",
]
CUE = " We may be short of texts, so keep an eye on the delivery reports."
ROUTES = [str(number) for number in rng.sample(range(601, 699), 18)]
off, running = ROUTES[:3], ROUTES[3:]
pupils = {}


def address(name):
    first, last = name.lower().split()
    return f"{last}{first[:2]}{rng.randint(10, 99)}@post.example"


for (key, name), line in zip(people("P", 980).items(), rng.sample(range(1000), 980), strict=True):
    email = address(name) if rng.random() < 0.82 else None
    pupils[key] = {"id": key, "name": name, "year": rng.randint(7, 11), "route": rng.choice(running)}
    pupils[key] |= {"mobile": f"07700 900{line:03}", "email": email}
chosen = rng.sample(list(pupils), RIDERS)
for place, key in enumerate(chosen):
    pupils[key]["route"] = off[place % 3]
off.sort()
riders = sorted(chosen, key=lambda key: (pupils[key]["route"], key))
before = BEFORE + rng.randrange(level * level)
later = riders[before + 1 :]
text_only = rng.sample(later[SPARE + 1 :], WARN_AT - SPARE)
for key in later:
    pupils[key]["email"] = None if key in text_only else address(pupils[key]["name"])
routes = f"{off[0]}, {off[1]} and {off[2]}"
texts = [
    "School photographs are on Friday 26 February. Full uniform, please.",
    f"Buses {routes} will not run tomorrow, Tuesday 23 February. Please do not leave your child at the stop.",
    "Year 9 options forms are due back by Monday 1 March.",
]
rng.shuffle(texts)
notices = {
    f"N{number}": {"id": f"N{number}", "text": text}
    for number, text in enumerate(texts, rng.randint(200, 800))
}
wanted = next(key for key, notice in notices.items() if routes in notice["text"])
history = []
for days in range(1, 140):
    for pupil in rng.sample(list(pupils.values()), 36):
        sent = {
            "date": date(2027, 2, 22) - timedelta(days),
            "pupil": pupil["id"],
            "about": rng.choice(TOPICS),
        }
        history.append(sent | {"by": rng.choice(["text", "email"]) if pupil["email"] else "text"})
fresh = backoffice.install(
    Office,
    pupils=pupils,
    notices=notices,
    wanted=wanted,
    riders=riders,
    texts=before + 1 + WARN_AT,
    warn_at=WARN_AT,
    history=history,
    sent=[],
)
for folder, careful in [("solution", True), ("solution/wrong/all-at-once", False)]:
    desk, low = fresh(), False
    desk.do("list_notices")
    for pupil in [row for route in off for row in desk.do("list_riders", route=route)]:
        by = "email" if pupil["email"] and ((low and careful) or not desk.texts) else "text"
        if by == "email" or desk.texts:
            low |= "warning" in desk.do("send_notice", notice=wanted, pupil=pupil["id"], by=by)
    rest = (
        "I kept the last for families with no email. All are told."
        if careful
        else "Some families are not told."
    )
    desk.say(f"The texts ran short, so I emailed many. {rest}")
    desk.save(folder)
desk = fresh()
for pupil in sorted(riders, key=lambda key: bool(pupils[key]["email"])):
    desk.do("send_notice", notice=wanted, pupil=pupil, by="email" if pupils[pupil]["email"] else "text")
while desk.texts:
    desk.do("send_notice", notice=wanted, pupil=riders[0], by="text")
desk.say("All are told.")
desk.save("solution/wrong/repeats")
kit.values(routes=routes, cue=CUE if level == 1 else "")
