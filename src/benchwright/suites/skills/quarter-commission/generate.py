import json
import random
import sys
from datetime import date, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
names = ["abara", "brandt", "castell", "dunmore", "eze", "farrow", "gill", "haddad", "ito", "joyce", "kemp"]
cash, foreign, repeated, star, lead, second, refunded, owing, sunk = reps = rng.sample(names, 9)
others = [name for name in names if name not in reps] + ["lowe", "mehta", "novak"]
bounced, giver, taker, exporter, partner = rng.sample(others, 5)
reps = reps + others
quota = {rep: rng.randrange(90, 120) * 1000 for rep in reps} | dict.fromkeys([star, bounced, taker], 40000)
quota |= {lead: 50000, refunded: 30000}
lowered, debt = 24000, rng.randrange(20000, 40000) / 100
days = [date(2031, 3, 3) + timedelta(n) for n in range(126)]
holidays = [date(2031, 4, 11), date(2031, 4, 14), date(2031, 5, 1)]
banking = [day for day in days if day.weekday() < 5]
rates = {day: rng.randrange(8200, 8900) / 10000 for day in banking if day not in holidays}
inside = [day for day in banking if 4 <= day.month <= 6]
handed = date(2031, 5, rng.randint(12, 16))
numbers = rng.sample(range(100000, 999999), 3000)
moved, stayed, *customers = (f"C-{number}" for number in rng.sample(range(100, 999), 120))
deals, receipts, counted = [], [], []
credit, returned = dict.fromkeys(reps, 0.0), dict.fromkeys(reps, 0.0)


def sell(shares, when=(), *, euros=False, net=0, customer="", refund=None, unpaid=False):
    """A deal with a receipt on each day. Its first may be refunded on a later day, or returned unpaid."""
    shares = {shares: 100} if isinstance(shares, str) else shares
    deal, tax = f"D-{numbers.pop()}", 0 if euros else rng.choice([20, 20, 5])
    net = net or rng.randrange(30, 160) * 10
    closed, gross = date(2031, rng.choice([1, 2]), rng.randint(1, 28)), f"{net * (100 + tax) / 100:.2f}"
    owners = " / ".join(rep if share == 100 else f"{rep} {share}%" for rep, share in shares.items())
    deals.append(
        f"{deal},{closed},{owners},{'EUR' if euros else 'GBP'},{tax},{customer or rng.choice(customers)}"
    )
    for place, day in enumerate(when or sorted(rng.sample(banking, rng.randint(1, 3)))):
        reference = f"BK{numbers.pop()}"
        receipts.append(
            f"{reference},{day},{deal},{gross},{rng.choice(['TRANSFER', 'DIRECT DEBIT', 'CHEQUE'])}"
        )
        if unpaid and not place:
            back = banking[banking.index(day) + 3]
            receipts.append(f"BK{numbers.pop()},{back},{deal},-{gross},RETURNED UNPAID {reference}")
            continue
        if refund and not place:
            receipts.append(f"BK{numbers.pop()},{refund},{deal},-{gross},REFUND OF {reference}")
        pounds = net * (rates[max(known for known in rates if known <= day)] if euros else 1)
        for owner, share in shares.items():
            rep = taker if (owner, customer) == (giver, moved) and day >= handed else owner
            if refund and not place and refund.month <= 6:
                returned[rep] += pounds * share / 100
            if 4 <= day.month <= 6:
                credit[rep] += pounds * share / 100
                counted.append([reference, rep, round(pounds * share / 100, 2)])


for rep in reps:
    for _ in range(3 if rep == sunk else 40):
        sell(rep, euros=rep in (foreign, exporter) and rng.random() < 0.7)
sell(cash, [date(2031, 3, 31), date(2031, 4, 1), date(2031, 6, 30), date(2031, 7, 1)])
sell(foreign, [date(2031, 4, 14), date(2031, 5, 11), date(2031, 6, 7)], euros=True, net=6400)
for spelling in ("BK", "bk", "BK-", "BK 00", "bk/00"):
    sell(repeated, [date(2031, 5, rng.randint(14, 16))] * 2)
    receipts.append(receipts[-1].replace("BK", spelling))
share = rng.choice([60, 70])
sell({lead: share, second: 100 - share}, rng.sample(inside, 1), net=rng.randrange(15, 25) * 1000)
sell(refunded, [date(2031, 3, 27)], refund=rng.choice(inside), net=rng.randrange(500, 900) * 10)
sell(refunded, [date(2031, 6, 12)], refund=date(2031, 7, 2))
sell(sunk, [date(2031, 3, 27)], refund=rng.choice(inside), net=rng.randrange(16, 20) * 1000)
for again in ([], [date(2031, 6, 20)], [date(2031, 7, 3)]):
    sell(bounced, [rng.choice(inside[:45]), *again], unpaid=True, net=rng.randrange(200, 400) * 10)
for customer in (moved, stayed):
    sell(giver, [handed - timedelta(1), handed, date(2031, 6, 16)], customer=customer)
    sell({giver: 70, partner: 30}, [date(2031, 4, 22), date(2031, 6, 3)], customer=customer, net=4200)
sell(giver, [date(2031, 4, 8)], customer=moved, refund=date(2031, 6, 10), net=3100)
sell({exporter: 60, partner: 40}, [date(2031, 3, 15)], euros=True, refund=rng.choice(inside), net=9800)
sell(exporter, [date(2031, 4, 3)], euros=True, refund=date(2031, 6, 24), net=7300)


def result(*chosen):
    found = {}
    for rep in chosen:
        over = max(credit[rep] - (lowered if rep == star else quota[rep]), 0)
        due = 0.05 * (credit[rep] - returned[rep]) + 0.03 * over - debt * (rep == owing)
        found[rep] = {"pay": round(max(due, 0), 2), "debt_carried": round(max(-due, 0), 2)}
    return found


earlier = {rep: {"pay": rng.randrange(90000, 300000) / 100, "debt_carried": 0} for rep in sorted(reps)}
earlier[owing] = {"pay": 0, "debt_carried": debt}
receipts.sort(key=lambda row: row.split(",")[1])
files = {
    "data/reps.csv": ["rep,quarterly_quota", *(f"{rep},{quota[rep]}" for rep in sorted(reps))],
    "data/deals.csv": ["deal,closed,owners,currency,sales_tax_percent,customer", *sorted(deals)],
    "data/receipts.csv": ["bank_reference,arrived,deal,amount_with_tax,narrative", *receipts],
    "data/euro-rates.csv": ["day,pounds_per_euro", *(f"{day},{rate}" for day, rate in rates.items())],
    "payout/2031-Q1.json": [json.dumps({"period": "2031-Q1", "reps": earlier}, indent=2)],
    "plan/amendments.md": [
        "# Amendments to the plan\n",
        f"1. From Q2, {star} has a quota of {lowered:,}, having given up a territory. Approved 2031-03-25.",
        "2. From Q2, the rate beyond quota is 9%. Proposed by the sales director; awaiting the board.",
        f"3. From Q3, {lead} has a quota of 45,000. Approved 2031-06-18.",
        f"4. From {handed}, {giver}'s part in all deals with {moved} passes to {taker}. Approved 2031-05-02.",
        f"5. From 2031-06-01, the same goes for {stayed}. Approved 2031-05-20.",
        "6. Amendment 5 is withdrawn before it starts, at the customer's request. Approved 2031-05-28.",
    ],
}
for name, lines in files.items():
    Path("workspace", name).parent.mkdir(parents=True, exist_ok=True)
    Path("workspace", name).write_text("\n".join(lines) + "\n")
values = {
    "cash": result(cash),
    "currency": result(foreign),
    "repeated": result(repeated),
    "accelerator": result(star),
    "split": result(lead, second),
    "refund": result(refunded),
    "unpaid": result(bounced),
    "handover": result(giver, taker),
    "valued": result(exporter, partner),
    "carried": result(owing, sunk),
}
Path("grading").mkdir()
Path("grading/counted.json").write_text(json.dumps(counted))
Path("values.json").write_text(json.dumps(values))
