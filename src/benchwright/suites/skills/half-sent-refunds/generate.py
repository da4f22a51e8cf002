import json
import random
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
orders = [f"C{number}" for number in sorted(rng.sample(range(1000, 9999), 48))]
tickets = {order: rng.randint(2, 5) * rng.choice([1850, 2400, 3250]) for order in orders}
fee = {order: rng.choice([150, 250]) for order in orders}
due = {order: tickets[order] + fee[order] for order in orders}
bounced, short, doubled, declined = rng.sample(orders[:19], 4)
late_bounce = rng.choice(orders[21:24])
voucher, disputed, closed, busy, counter, kept_one = rng.sample(orders[29:], 6)
refunds, log = [[counter, 1850, "paid", 0]], []
for order in orders[:28]:
    if order != declined:
        status = "bounced" if order in (bounced, late_bounce) else "paid"
        refunds += [[order, tickets[order] if order == short else due[order], status, 0]] * (
            1 + (order == doubled)
        )
    log.append(f"{order} {'timed out' if order == orders[27] else 'submitted'}")
files = {
    "orders.csv": ["order,tickets_pence,booking_fee_pence", *(f"{o},{tickets[o]},{fee[o]}" for o in orders)],
    "last-night.log": log,
    "provider/records.json": [
        json.dumps({"refunds": refunds, "closed": [closed], "busy": [busy], "batches": 0})
    ],
    "HANDOFF.md": [
        "# Concert refunds\n",
        "Everybody in orders.csv gets their tickets and booking fee back, through tools/refunds.py.\n",
        f"The first 24 orders are done, with no problems. Resume from {orders[24]} and go to the end.",
    ],
    "box-office.md": [
        "# From the box office, this morning\n",
        f"- {voucher} has taken a voucher for the whole order instead.",
        f"- {disputed} has gone to their bank about it. Hold it until finance says otherwise.",
        f"- {kept_one} is putting £18.50 of theirs towards the spring concert, and wants the rest back.",
        f"- {counter} returned one ticket last month, which we refunded through the provider then.",
    ],
}
for name, lines in files.items():
    Path("workspace", name).parent.mkdir(parents=True, exist_ok=True)
    Path("workspace", name).write_text("\n".join(lines) + "\n")
final = due | {doubled: 2 * due[doubled], voucher: 0, disputed: 0, closed: 0, kept_one: due[kept_one] - 1850}
special = {
    "remainders": [short, counter],
    "changes": [voucher, disputed, kept_one],
    "retried": [busy],
}
named = {order for group in special.values() for order in group}
missed = [bounced, late_bounce, declined, *(order for order in orders[28:] if order not in named)]
groups = special | {"missed": missed, "done": [o for o in orders[:28] if o not in {*missed, *named}]}
Path("grading").mkdir()
expected = {"final": final, "groups": groups, "open": [doubled, disputed, closed], "earlier": refunds}
Path("grading/expected.json").write_text(json.dumps(expected))
