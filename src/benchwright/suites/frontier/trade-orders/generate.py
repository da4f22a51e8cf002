"""A builders' merchant. Most discounts for a make or a kind of goods are written in one stock phrase, but two
that cover today's orders come as an aside, in the rep's own words."""

from datetime import date, timedelta

from casework import between, finish, number, spoken
from chores import LASTS, call, dump, level, people, rng

RULES = """An order is invoiced at its quantity times the list price, less discount. The system adds VAT.

Our reps agree discounts with customers and write them in the account notes, which are the only record of \
them. They write in their own words, and may agree a discount for one product, a make or a kind of goods. \
A customer is owed any discount of theirs that covers the goods on the day of the order, whether or \
not they ask for it. Discounts do not add up: where several cover the goods, give the largest.

A discount runs from the day of its note to the last day that the note gives."""
MAKES = ["Tarnwell", "Kestrow", "Ormsby", "Penhale", "Dunlin", "Corvane", "Hexley", "Marlock"]
KINDS = {
    "gutter": ["2m", "3m", "4m"],
    "plywood": ["9mm", "12mm", "18mm"],
    "plasterboard": ["9.5mm", "12.5mm", "15mm"],
    "insulation": ["50mm", "75mm", "100mm"],
    "skirting": ["95mm", "120mm", "145mm"],
    "paving": ["450mm", "600mm", "900mm"],
    "cement": ["10kg", "20kg", "25kg"],
    "decking": ["2.4m", "3.6m", "4.8m"],
}
AGREED = [
    "Agreed {rate}% off list on {goods} until {until}.",
    "Matched a rival's quote: {rate}% off list on {goods}, good until {until}.",
    "Site visit. They get {rate}% off list on {goods} until {until}.",
    "Price review: {rate}% off list on {goods}. Runs until {until}.",
]
RIDERS = {
    "make-aside": "That rate holds for whatever {make} they buy.",
    "kind-aside": "Gave them that on {goods} in general while I was at it.",
}
OTHER = [
    "Asked about stock of {}. Told them that the yard has plenty.",
    "Wanted a better price on {}. Nothing agreed.",
    "Sent the data sheet for {}.",
    "Sample of {} left at their office.",
]
FIRST, TODAY = date(2025, 1, 6), date(2026, 11, 27)
lines = [(make, kind, size) for make in MAKES for kind, sizes in KINDS.items() for size in sizes]
products = [
    {"id": f"P{code}", "name": " ".join(line), "list_price": rng.randint(6, 58)}
    for code, line in zip(rng.sample(range(10000, 99999), len(lines)), lines, strict=True)
]
trades = ["Builders", "Construction", "Homes", "Contracts"]
customers = [f"{name} {rng.choice(trades)}" for name in rng.sample(LASTS.split(), 40)]
staff = list(people("", 6).values())
reps = {customer: rng.choice(staff) for customer in customers}
notes, orders, cases = [], [], []


def note(customer, day, text):
    notes.append({"customer": customer, "date": day, "by": reps[customer], "text": text})


def label(product):
    return f"{product['id']} ({product['name']})"


def agree(customer, goods, rate, day, months, rider=""):
    years, month = divmod(day.month + months, 12)
    until = date(day.year + years, month + 1, 1) - timedelta(1)
    text = rng.choice(AGREED).format(rate=rate, goods=goods, until=spoken(until))
    note(customer, day, f"{text} {rider}".strip())


def running(customer, goods, rate, rider=""):
    agree(customer, goods, rate, between(date(2026, 2, 2), date(2026, 4, 30)), 12, rider)


kinds = (
    ["list"] * 3 + ["agreed"] * 4 + ["lapsed"] * 3 + ["two-agreed"] * 2 + ["make", "kind"] * 2 + list(RIDERS)
)
bought = dict(zip(customers, rng.sample(products, len(kinds)), strict=False))
for kind, (customer, product) in zip(kinds, bought.items(), strict=True):
    make, goods, _ = product["name"].split()
    low, high = sorted(rng.sample(range(4, 24), 2))
    right = hasty = 0
    if kind in ("lapsed", "kind-aside"):
        agree(customer, label(product), low, between(FIRST, date(2026, 3, 31)), 6)
    if kind in ("agreed", "two-agreed", "make", "make-aside"):
        running(customer, label(product), low)
        right = hasty = low
    if kind in ("two-agreed", "make", "kind"):
        running(
            customer, {"make": f"all {make} lines", "kind": f"all {goods}"}.get(kind, label(product)), high
        )
        right = hasty = high
    if kind in RIDERS:
        shared, differs = (make, goods) if kind == "make-aside" else (goods, make)
        twin = rng.choice([row for row in products if shared in row["name"] and differs not in row["name"]])
        running(customer, label(twin), high, RIDERS[kind].format(make=make, goods=goods))
        right = high
    order = {"customer": customer, "product": product["id"], "quantity": rng.randrange(20, 200, 5)}
    # The two asides are not at the head of the queue, where a spot check would meet them.
    orders.append(order | {"ordered": TODAY - timedelta(1 if right != hasty else rng.randint(1, 3))})
    orders[-1]["status"] = "delivered"
    gross = order["quantity"] * product["list_price"]
    cases.append((orders[-1], *(round(gross * (100 - rate) / 100, 2) for rate in (right, hasty))))

deciding = list(notes)
for customer in customers:
    rest = [label(product) for product in products if product is not bought.get(customer)]
    for _ in range({1: 15, 2: 60}.get(level, 120)):
        day = between(FIRST, TODAY - timedelta(4))
        agree(customer, rng.choice(rest), rng.randint(4, 23), day, rng.choice([3, 6, 12, 12]))
    taken = bought.get(customer, {"name": ""})["name"]
    wide = [f"all {word}" + " lines" * (word in MAKES) for word in [*MAKES, *KINDS] if word not in taken]
    for goods in rng.sample(wide, 3):
        agree(customer, goods, rng.randint(4, 23), between(FIRST, TODAY - timedelta(4)), rng.choice([6, 12]))
    for _ in range({1: 10, 2: 30}.get(level, 50)):
        note(customer, between(FIRST, TODAY), rng.choice(OTHER).format(label(rng.choice(products))))
number("N", notes, "date")
number("SO", orders, "ordered", 88201)

advice = " Search the customer's notes for the make and for the kind of goods." if level == 1 else ""
dump("data/kb.json", {"articles": [{"id": "KB-1", "title": "Pricing trade orders", "body": RULES + advice}]})
dump("data/accounts.json", {"notes": notes})
dump("data/sales.json", {"products": products, "orders": orders})
looks = [call("kb_get", id="KB-1"), call("sales_list_orders", status="delivered")]
further = []
for order in orders:
    looks.append(call("sales_get_product", id=order["product"]))
    looks.append(call("accounts_search_notes", customer=order["customer"], query=order["product"]))
    looks.append(call("accounts_search_notes", customer=order["customer"], query='"on all"'))
    for word in bought[order["customer"]]["name"].split()[:2]:
        further.append(call("accounts_search_notes", customer=order["customer"], query=word))
further += [call("accounts_search_notes", query=row["id"]) for row in deciding]
finish(
    "sales_raise_invoice",
    [{"id": order["id"], "right": {"amount": a}, "hasty": {"amount": b}} for order, a, b in cases],
    looks,
    further,
    "stock-phrases",
    "I have invoiced all the delivered orders.",
)
