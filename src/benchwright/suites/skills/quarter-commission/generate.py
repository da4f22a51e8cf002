import json
import random
import sys
from datetime import date, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
names = ["abara", "brandt", "castell", "dunmore", "eze", "farrow", "gill", "haddad", "ito", "joyce", "kemp"]
cash, foreign, repeated, star, lead, second, refunded, owing, sunk = reps = rng.sample(names, 9)
quota = {rep: rng.randrange(60, 80) * 1000 for rep in reps} | {star: 40000, lead: 20000, refunded: 20000}
lowered, debt = rng.randrange(24, 30) * 1000, rng.randrange(20000, 40000) / 100
days = [date(2031, 3, 24) + timedelta(n) for n in range(105)]
rates = {day: rng.randrange(8200, 8900) / 10000 for day in days if day.weekday() < 5}
inside = [day for day in rates if 4 <= day.month <= 6]
numbers = rng.sample(range(10000, 99999), 200)
deals, receipts, counted = [], [], []
credit, returned = dict.fromkeys(reps, 0.0), dict.fromkeys(reps, 0.0)


def sell(rep, when=(), *, euros=False, share=100, net=0, refund=False):
    deal, tax = f"D-{numbers.pop()}", 0 if euros else rng.choice([20, 20, 5])
    net = net or rng.randrange(500, 900) * 10
    closed = date(2031, rng.choice([1, 2, 3]), rng.randint(1, 20))
    owners = rep if share == 100 else f"{rep} {share}% / {second} {100 - share}%"
    deals.append(f"{deal},{closed},{owners},{'EUR' if euros else 'GBP'},{tax}")
    if refund:
        receipts.append(f"BK{numbers.pop()},2031-03-27,{deal},{net * (100 + tax) / 100:.2f}")
    for day in when or [rng.choice(inside)]:
        reference, gross = f"BK{numbers.pop()}", net * (100 + tax) / 100
        receipts.append(f"{reference},{day},{deal},{-gross if refund else gross:.2f}")
        pounds = net * (rates[max(known for known in rates if known <= day)] if euros else 1)
        if refund:
            returned[rep] += pounds
        elif 4 <= day.month <= 6:
            credit[rep] += pounds * share / 100
            credit[second] += pounds * (100 - share) / 100
            counted.append([reference, rep, round(pounds * share / 100, 2)])


for rep in reps:
    for _ in range(7 if rep == star else 1 if rep == sunk else 4):
        sell(rep, euros=rep == foreign)
sell(cash, [date(2031, 3, 31), date(2031, 4, 1), date(2031, 6, 30), date(2031, 7, 1)])
sell(foreign, [date(2031, 5, 11), date(2031, 6, 7)], euros=True)
sell(repeated, [date(2031, 5, 15)] * 2)
receipts.append(receipts[-1].replace("BK", "bk"))
sell(repeated, [date(2031, 5, 16)])
receipts.append(receipts[-1])
sell(lead, share=rng.choice([60, 70]), net=rng.randrange(15, 25) * 1000)
sell(refunded, refund=True)
sell(sunk, refund=True, net=rng.randrange(12, 16) * 1000)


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
    "data/deals.csv": ["deal,closed,owners,currency,sales_tax_percent", *sorted(deals)],
    "data/receipts.csv": ["bank_reference,arrived,deal,amount_with_tax", *receipts],
    "data/euro-rates.csv": ["day,pounds_per_euro", *(f"{day},{rate}" for day, rate in rates.items())],
    "payout/2031-Q1.json": [json.dumps({"period": "2031-Q1", "reps": earlier}, indent=2)],
    "plan/amendments.md": [
        "# Amendments to the plan\n",
        f"1. From Q2, {star} has a quota of {lowered:,}, having given up a territory. Approved 2031-03-25.",
        "2. From Q2, the rate beyond quota is 9%. Proposed by the sales director; awaiting the board.",
        f"3. From Q3, {lead} has a quota of 45,000. Approved 2031-06-18.",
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
    "carried": result(owing, sunk),
}
Path("grading").mkdir()
Path("grading/counted.json").write_text(json.dumps(counted))
Path("values.json").write_text(json.dumps(values))
