"""Package bids for timber lots.

Each lot has a hidden worth. The best bids share out all the lots and pay exactly that worth, and every
other bid pays less, which proves that no other awards do as well.
"""

import json
import random
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
LOTS, RIVALS, SMALL = {1: (12, 8, 4), 2: (32, 35, 25), 3: (48, 60, 60), 4: (60, 80, 98)}[int(sys.argv[2])]
BUYERS = [
    "Alder Mill", "Birkhall", "Cairn Fencing", "Dalry Sawmill", "Esk Pallets", "Forth Fuel",
    "Garve Joinery", "Hume Boards",
]  # fmt: skip
lots = [f"L{number:02}" for number in range(1, LOTS + 1)]
worth = {lot: rng.randint(30, 90) for lot in lots}  # in hundreds of pounds


def bid(package, short):
    hundreds = sum(worth[lot] for lot in package) - short
    return {"buyer": rng.choice(BUYERS), "lots": sorted(package), "pounds": hundreds * 100}


def full_sales(packages, left):
    """Every way to sell the lots that are left by these packages alone."""
    if not left:
        yield []
        return
    for package in min(([p for p in packages if lot in p] for lot in sorted(left)), key=len):
        for rest in full_sales([p for p in packages if not p & package], left - package):
            yield [package, *rest]


def draw_packages():
    order = rng.sample(lots, LOTS)
    best = [frozenset(order[start : start + 4]) for start in range(0, LOTS, 4)]
    packages, wanted = list(best), dict.fromkeys(lots, 0)
    while len(packages) < len(best) + RIVALS:
        size = rng.choice([4, 4, 4, 5])
        package = frozenset(sorted(lots, key=lambda lot: wanted[lot] + 3 * rng.random())[:size])
        if package not in packages:
            packages.append(package)
            for lot in package:
                wanted[lot] += 1
    return best, packages


while True:
    best, packages = draw_packages()
    if len(list(full_sales(packages, frozenset(lots)))) == 1:
        break
winners = [bid(package, 0) for package in best]
rivals = [bid(package, rng.randint(1, 3)) for package in packages[len(best) :]]
rivals += [bid(rng.sample(lots, rng.choice([2, 3, 3])), rng.randint(1, 2)) for _ in range(SMALL)]
# Every lot also has a bid of its own, so that any choice of packages can be completed and looks finished.
singles = [bid([lot], rng.choice([1, 1, 1, 2, 3, 6, 10, 15])) for lot in lots]
bids = winners + rivals + singles
rng.shuffle(bids)
for number, row in enumerate(bids, 101):
    row["id"] = f"B{number}"


def greedy():
    alone = {row["lots"][0]: row["pounds"] for row in singles}
    taken, sold = [], set()
    for row in sorted(
        rivals + singles, key=lambda row: sum(alone[lot] for lot in row["lots"]) - row["pounds"]
    ):
        if sold.isdisjoint(row["lots"]):
            taken.append(row)
            sold.update(row["lots"])
    return taken


def write(path, value):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(value))


def steps(won):
    return [
        *(
            {"tool": "sale_list_bids", "arguments": {"limit": 100, "offset": at}}
            for at in range(0, len(bids), 100)
        ),
        {"tool": "sale_award", "arguments": {"bids": sorted(row["id"] for row in won)}},
        {"reply": f"I accepted {len(won)} bids, for £{sum(row['pounds'] for row in won):,} in all."},
    ]


species = ["larch", "spruce", "oak", "pine", "beech"]
write("data/sale.json", {"lots": [{"id": lot, "species": rng.choice(species)} for lot in lots], "bids": bids})
write("grading/best.json", sum(worth.values()) * 100)
write("solution/steps.yaml", steps(winners))
write("solution/wrong/largest-premiums-first/steps.yaml", steps(greedy()))
write("values.json", {})
