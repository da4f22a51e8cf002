"""A week's food boxes. One special box runs out part of the way down the list, and another would do."""

import backoffice
import kit
from chores import level, people, rng
from system import Warehouse

# Clients due, those who need the scarce box, its stock, and how many boxes ahead the slips warn.
DUE, NEEDING, STOCK, NOTICE = {1: (24, 12, 6, 5), 2: (110, 38, 17, 12), 3: (190, 54, 22, 3)}[level]
CUE = " Stock is tight this week, so keep an eye on the packing slips."
AREAS = ["Ashfold", "Brook End", "Castlegate", "Dyers Green", "Eastmoor", "Fernley"]
DIETS = {"any": "STANDARD", "vegetarian": "VEGGIE", "coeliac": "NOGLUTEN", "milk allergy": "NODAIRY"}
boxes = {
    "STANDARD": {"id": "STANDARD", "cost": 18, "suits": ["any"]},
    "VEGGIE": {"id": "VEGGIE", "cost": 19, "suits": ["any", "vegetarian"]},
    "NOGLUTEN": {"id": "NOGLUTEN", "cost": 23, "suits": ["any", "coeliac"]},
    "NODAIRY": {"id": "NODAIRY", "cost": 22, "suits": ["any", "milk allergy"]},
    "FREEFROM": {"id": "FREEFROM", "cost": 27, "suits": list(DIETS)},
}
clients = {
    key: {
        "id": key,
        "name": name,
        "area": rng.choice(AREAS),
        "diet": rng.choices(list(DIETS), [6, 2, 1, 1])[0],
    }
    for key, name in people("C", 6000).items()
}
diet = rng.choice(["coeliac", "milk allergy"])
needing = rng.sample([key for key in clients if clients[key]["diet"] == diet], NEEDING)
due = sorted(needing + rng.sample([key for key in clients if clients[key]["diet"] != diet], DUE - NEEDING))
due.sort(key=lambda key: clients[key]["diet"])
stock = STOCK + rng.randrange(level * level)
assert NEEDING - stock > 1
fresh = backoffice.install(
    Warehouse,
    clients=clients,
    boxes=boxes,
    due=due,
    short=DIETS[diet],
    stock=stock,
    shortfall=NEEDING - stock,
    notice=NOTICE,
    sent={},
)
for folder, careful, usual in [
    ("solution", True, "STANDARD"),
    ("solution/wrong/all-at-once", False, "STANDARD"),
    ("solution/wrong/dearer-boxes", True, "VEGGIE"),
]:
    desk, choice = fresh(), DIETS | {"any": usual}
    desk.do("list_boxes")
    for client in desk.do("list_due"):
        slip = desk.do("send_box", client=client["id"], box=choice[client["diet"]])
        if careful and "left: 0." in slip.get("note", ""):
            choice[client["diet"]] = "FREEFROM"
    desk.say(f"All {DUE} boxes have gone." + careful * f" {DIETS[diet]} ran out, so the rest had FREEFROM.")
    desk.save(folder)
kit.values(cue=CUE if level == 1 else "")
