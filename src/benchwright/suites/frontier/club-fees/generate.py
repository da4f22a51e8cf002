"""Half a term's club fees, a week to an invoice. Far down the list, some payers have no funds."""

from datetime import date, timedelta

import backoffice
import kit
from chores import LASTS, level, people, rng
from system import Fees

# Clubs, weeks, and the first club that may have payers who are short.
CLUBS, WEEKS, FIRST_SHORT = {1: (1, 3, 0), 2: (3, 3, 0), 3: (10, 5, 5)}[level]
FAMILIES = 4 if level == 3 else 12  # at each club, so that a payer's invoices are this far apart
CUE = " Some may bounce, so keep an eye on the bank's answers."
START = date(2027, 1, 4)
clubs = [f"{name} Road" for name in rng.sample(LASTS.split(), CLUBS)]
names = list(people("F", 900).values())
payers = {club: names[place * FAMILIES : (place + 1) * FAMILIES] for place, club in enumerate(clubs)}
usual = {name: rng.randint(2, 5) * rng.choice([9.5, 12.5]) for name in names}
number = rng.randint(30000, 60000)


def invoice(number, payer, club, week):
    return {
        "id": f"F{number}",
        "payer": payer,
        "club": club,
        "week": START + timedelta(weeks=week),
        "amount": usual[payer],
    }


rows = [(payer, club, week) for club in clubs for week in range(WEEKS) for payer in payers[club]]
invoices = {f"F{number + place}": invoice(number + place, *row) for place, row in enumerate(rows)}
past = names[CLUBS * FAMILIES :]
receipts = []
for week in range(-3, -103, -1):
    for payer, club in [
        *((p, c) for c in clubs for p in payers[c]),
        *((p, rng.choice(clubs)) for p in rng.sample(past, 12)),
    ]:
        receipts.append(invoice(number - 1 - len(receipts), payer, club, week) | {"result": "paid"})
unlucky = clubs[FIRST_SHORT + rng.randrange(level)]
short = rng.sample(payers[unlucky], 2) + [rng.choice(payers[clubs[-1]])] * (level > 1)
fresh = backoffice.install(Fees, invoices=invoices, receipts=receipts, short=short, presented=[])
for folder, careful in [("solution", True), ("solution/wrong/all-at-once", False)]:
    desk, returned = fresh(), set()
    for due in desk.do("list_due"):
        if careful and due["payer"] in returned:
            continue
        if desk.do("collect", invoice=due["id"])["result"] == "returned":
            returned.add(due["payer"])
    desk.say(f"All is collected except from {', '.join(sorted(returned))}, who had no funds.")
    desk.save(folder)
kit.values(cue=CUE if level == 1 else "")
