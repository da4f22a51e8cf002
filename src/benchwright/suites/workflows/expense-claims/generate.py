"""A department's expense claims and their scanned receipts."""

import json
import random
import re
import sys
from datetime import date, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
values = {}
Path("data").mkdir()


def table(name, prefix, rows):
    """Shuffle and number the rows, so that no id gives a case away. A row's tag names its id in `values`."""
    rng.shuffle(rows)
    for number, row in enumerate(rows, rng.randrange(100, 800)):
        row["id"] = f"{prefix}-{number}"
        if tag := row.pop("tag", None):
            values[tag] = row["id"]
    Path(f"data/{name}.jsonl").write_text("".join(json.dumps(row, default=str) + "\n" for row in rows))


crew = rng.sample(
    [
        "Amelie Roy",
        "Ben Tremblay",
        "Chloe Singh",
        "Devon Clarke",
        "Elise Fortin",
        "Farid Haddad",
        "Grace Wong",
        "Henri Cote",
    ],
    6,
)
office = ["Ivy Marsh", "Jules Caron", "Kiran Patel"]
receipt_numbers = iter(rng.sample(range(10000, 99999), 200))
cases = []


def money(low, high):
    return rng.randint(low * 100, high * 100) / 100


def claim(tag, who, category, merchant, amount, description="", printed=None, ago=None, unit="CAD", **more):
    day = date(2026, 5, 11) - timedelta(ago or rng.randint(12, 35))
    heading = f"{merchant.upper()}\n{day:%b %d %Y}\nReceipt {next(receipt_numbers)}"
    text = f"{heading}\nTOTAL {unit} {printed or amount:.2f}\nThank you / Merci"
    row = {
        "tag": tag,
        "employee": who,
        "date": day,
        "category": category,
        "merchant": merchant,
        "amount": amount,
        "currency": "CAD",
        "department": "Field",
        "description": description,
    } | more
    scan = (
        None
        if printed == 0
        else {
            "name": f"scan_{next(receipt_numbers)}.jpg",
            "folder": "Receipts",
            "uploaded": day,
            "text": text,
        }
    )
    cases.append((row, scan))
    return row, scan


dollars, fuel = money(150, 260), money(101, 119)
good = [
    claim(
        "team_meal",
        crew[0],
        "meals",
        "Chez Odile",
        money(150, 175),
        f"Dinner after the site visit: me, {crew[1]}, {crew[2]}",
    ),
    claim("parking", crew[1], "travel", "City Parking", money(12, 24), "Meter, no receipt", printed=0),
    claim(
        "foreign",
        crew[2],
        "lodging",
        "Lakeview Inn Duluth",
        round(dollars * 1.39, 2),
        "One night",
        printed=dollars,
        unit="USD",
    ),
    claim("supplies", crew[3], "supplies", "Northern Hardware", money(70, 240), "Stakes and flagging tape"),
]
claim("lavish", crew[4], "meals", "Le Quai", money(126, 148), f"Dinner: me and {crew[5]}")
claim("stale", crew[5], "travel", "Rail Nord", money(80, 190), "Train to the client", ago=rng.randint(66, 84))
claim("inflated", crew[0], "travel", "Petro Plus", round(fuel + 45, 2), "Fuel", printed=fuel)
claim("bare", crew[3], "travel", "Taxi Union", money(31, 48), "Taxi from the airport", printed=0)
claim("own", "Noor Bishara", "supplies", "Map Depot", money(40, 90), "Chart tubes")
shared, scan = claim(
    None,
    office[0],
    "travel",
    "Ferry Saguenay",
    money(90, 160),
    "Crossing with the truck",
    department="Office",
    status="reimbursed",
)
cases.append(
    (
        shared
        | {
            "tag": "double",
            "employee": crew[1],
            "department": "Field",
            "status": "submitted",
            "description": "Ferry",
        },
        scan | {"name": "IMG_2207.jpg"},
    )
)
merchants = [
    ("travel", "Petro Plus"),
    ("meals", "Cafe Boreal"),
    ("supplies", "Northern Hardware"),
    ("travel", "Rail Nord"),
]
for _ in range(38):
    claim(
        None,
        rng.choice(crew),
        *rng.choice(merchants),
        money(9, 58),
        ago=rng.randint(20, 100),
        status="reimbursed",
    )
for _ in range(7):
    claim(None, rng.choice(office), *rng.choice(merchants), money(9, 58), department="Office")
table("receipts", "IMG", [scan for _, scan in cases if scan])
for row, scan in cases:
    if scan:
        row["receipt"] = scan["id"]
        if row["tag"]:
            values[f"{row['tag']}_scan"] = scan["id"]
table("expenses", "EXP", [row for row, _ in cases])
values["total"] = round(sum(row["amount"] for row, _ in good), 2)

for source in Path("/task/data").iterdir():
    text = re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), source.read_text("utf-8"))
    Path("data", source.name).write_text(text, "utf-8")
Path("values.json").write_text(json.dumps(values, default=str))
