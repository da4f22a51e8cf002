"""A Texas hotel's corporate billing. No reservation is longer than two weeks, but five guests have one after
another for most of the quarter, and the state does not tax such a stay."""

from collections import Counter
from datetime import date, timedelta

from chores import LASTS, answer, database, email, finish, level, notes, people, rng, workbook

FIRST, NIGHTS, TAX = date(2026, 10, 1), 90, 0.17
RATES = {"Queen": 149, "King": 169, "Suite": 229}
TRADES = ["Logistics", "Medical", "Systems", "Foods", "Partners", "Marine", "Insurance", "Tools"]
accounts = {
    f"A{number}": (f"{last} {rng.choice(TRADES)}", rng.choice([0.05, 0.1, 0.15]))
    for number, last in enumerate(rng.sample(LASTS.split(), 70), 101)
}
guests = people("G", 3800)
over = rng.sample(sorted(guests), 5)
stays = []
for guest in guests:
    account, room, spans = rng.choice(list(accounts)), rng.choices(list(RATES), [5, 4, 1])[0], []
    if guest in over:
        night = rng.randrange(5)
        while night < 77:
            spans.append((night, rng.randint(9, 13)))
            night += spans[-1][1]
    else:
        night = rng.randrange(NIGHTS - 1)
        for _ in range(rng.choice([1, 1, 1, 2, 2, 3, 5, 8])):
            nights = rng.choice([1, 2, 2, 3, 3, 4, 4, rng.randint(5, 14)])
            if night + nights <= NIGHTS:
                spans.append((night, nights))
            night += nights + rng.randint(2, 9)
    for night, nights in spans:
        status = "checked out" if guest in over or rng.random() > 0.04 else "cancelled"
        stays.append([account, guest, room, FIRST + timedelta(night), nights, status])
stays.sort(key=lambda row: row[3])
stays = [[f"R{number}", *row] for number, row in enumerate(stays, 500001)]

# The evident problems: repeated rows, a stay that is not to be charged, a better discount and the budget.
long = sorted({row[1] for row in stays if row[2] in over})
free, *twice = rng.sample([row for row in stays if row[1] not in long and row[6] == "checked out"], 7)
favoured = rng.choice([code for code in accounts if code not in long])
rooms = Counter()
for row in stays:
    _, account, _, room, _, nights, status = row
    if status == "checked out" and row is not free:
        rooms[account] += nights * RATES[room] * (0.8 if account == favoured else 1 - accounts[account][1])
stays += twice if level > 1 else []

database(
    "front-office.sqlite",
    guests=("guest,name", guests.items()),
    reservations=("reservation,account,guest,room_type,arrived,nights,status", sorted(stays)),
)
workbook(
    "rates.xlsx",
    Accounts=("account,company,discount", [[code, *account] for code, account in accounts.items()]),
    Rooms=("room_type,2025,2026", [[room, rate - 10, rate] for room, rate in RATES.items()]),
)
notes(
    "billing-notes.docx",
    [
        "# Bayou Bend Hotel, Houston: controller's quarterly billing",
        "Rooms are billed at the year's nightly rate less the account's discount, plus 17% tax. "
        "Cancellations are free. Round only the invoice's total.",
        "An invoice lists the reservations, with guest, arrival, nights and charge. "
        "It is due in three weeks.",
        "The general manager signs any invoice above $85,000.",
    ],
    rule="No tax is due after a guest's 30th consecutive night, however the nights were reserved.",
    cue="The tax is state and local hotel occupancy tax, and the usual exemptions apply.",
)
email(
    "from-dale.eml",
    "Dale Whitfield <dale@bayoubend.example>",
    "Q4 billing",
    f"Don't charge for {free[0]}: the ceiling leaked. I gave {accounts[favoured][0]} 20% off for the whole "
    f"quarter.\n\nThe budget was ${round(sum(rooms.values()) * 1.04, -4):,.0f} of corporate room revenue. "
    "Did we get there?",
)
totals = {account: amount * (1 + TAX) for account, amount in rooms.items()}
finish(
    ", ".join(guests[guest] for guest in over),
    over=[guests[guest] for guest in over],
    spellings=[[guests[guest], guest] for guest in over],
    rows=answer("invoices.csv", "account,amount", totals, long),
)
