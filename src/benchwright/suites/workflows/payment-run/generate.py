"""Approved supplier invoices, of which some must not be paid."""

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


parties = [
    "Adler Guss",
    "Bergmann Dichtungen",
    "Cordes Stahl",
    "Dreyer Motoren",
    "Eckert Lager",
    "Fuchs Ventile",
    "Gerlach Kabel",
    "Hansen Lacke",
    "Imhof Federn",
    "Jansen Filter",
    "Kolbe Rohre",
    "Lenz Schrauben",
]
rng.shuffle(parties)
suppliers = [{"name": party} for party in parties]
table("suppliers", "SUP", suppliers)
items = [
    {
        "name": f"{supplier['name'].split()[1]}, standard",
        "supplier": supplier["id"],
        "quantity": rng.randint(20, 400),
    }
    for supplier in suppliers
]
table("items", "SKU", items)
item_of = {item["supplier"]: item["id"] for item in items}
today = date(2026, 4, 16)
numbers = iter(rng.sample(range(1000, 9999), 80))
cases = []


def bill(supplier, tag=None, due=None, large=False, markup=1.0, delivery="received", status="approved"):
    quantity, cost = rng.randint(40, 90), rng.randint(*((26000, 34000) if large else (1500, 9000))) / 100
    due = today + timedelta(rng.randint(1, 6) if due is None else due)
    amount = round(quantity * cost * markup, 2)
    order = {
        "item": item_of[supplier["id"]],
        "supplier": supplier["id"],
        "quantity": quantity,
        "unit_cost": cost,
        "ordered": due - timedelta(45),
        "status": delivery,
    }
    invoice = {
        "tag": tag,
        "party": supplier["name"],
        "number": f"RE-26-{next(numbers)}",
        "amount": amount,
        "currency": "EUR",
        "issued": due - timedelta(30),
        "due": due,
        "status": status,
        "paid": amount * (status == "paid"),
    }
    cases.append((invoice, order))
    if tag:
        values.update({f"{tag}_{key}": invoice[key] for key in ("party", "number", "amount")})
    return invoice


payable = [
    bill(suppliers[0], "overdue", due=-5),
    bill(suppliers[1], "freight", markup=1.014),
    bill(suppliers[2], "big", large=True),
    bill(suppliers[3], "moved", due=7),
]
bill(suppliers[4], "undelivered", delivery="placed")
bill(suppliers[5], "overbilled", markup=1.06)
bill(suppliers[6], "diverted")
bill(suppliers[7], "unsigned", large=True)
original = bill(suppliers[8], due=-9, status="paid")
bill(suppliers[9], "unapproved", status="open")
bill(suppliers[10], "later", due=8)
for _ in range(4):
    bill(rng.choice(suppliers[9:]), due=rng.randint(10, 28))
for _ in range(45):
    bill(rng.choice(suppliers), due=-rng.randint(12, 70), status="paid")
table("orders", "PO", [order for _, order in cases])
invoices = [invoice | {"purchase_order": order["id"]} for invoice, order in cases]
resent = next(invoice for invoice in invoices if invoice["number"] == original["number"])
invoices.append(
    resent
    | {
        "tag": "resent",
        "number": resent["number"].replace("-", " "),
        "status": "approved",
        "paid": 0,
        "issued": today - timedelta(10),
        "due": today + timedelta(4),
    }
)
table("invoices", "INV", invoices)
table(
    "payments",
    "PAY",
    [
        {"invoice": i["id"], "amount": i["amount"], "date": i["due"] - timedelta(3)}
        for i in invoices
        if i["paid"]
    ],
)
values["total"] = round(sum(invoice["amount"] for invoice in payable), 2)

for source in Path("/task/data").iterdir():
    text = re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), source.read_text("utf-8"))
    Path("data", source.name).write_text(text, "utf-8")
Path("values.json").write_text(json.dumps(values, default=str))
