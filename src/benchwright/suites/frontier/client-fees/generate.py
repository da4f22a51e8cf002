"""A bookkeeper's clients. Three who charge no VAT stay under the threshold in both calendar years, but
pass it by far in the twelve months between."""

from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from chores import SOLUTIONS, finish, level, rng, table

LASTS = "Askew Bowden Chaudhry Dyson Eccles Frith Gorton Haigh Iqbal Jowett Kaminski Lomas Mensah Naylor"
LASTS += " Oakes Pickard Rudge Sugden Thorne Upton Varley Wragg Yardley Ainsley Birtles Coxon"
TRADES = ["Joinery", "Plumbing", "Decorating", "Design", "Roofing", "Photography", "Landscapes", "Electrical"]
BANDS = [(0, 480), (30000, 660), (60000, 900), (120000, 1260), (200000, 1680)]
names = rng.sample([f"{last} {trade}" for last in LASTS.split() for trade in TRADES], 130)
clients = {f"K{n}": name for n, name in enumerate(names, 101)}
over = rng.sample(sorted(clients)[10:-10], 3)
others = rng.sample([code for code in clients if code not in over], 6)


def peak(months):
    return max(sum(months[n : n + 12]) for n in range(13))


def takings(code, registered):
    while True:
        size = rng.uniform(95000, 260000) if registered else rng.uniform(16000, 66000)
        months = [size / 12 * rng.uniform(0.5, 1.5) for _ in range(24)]
        if code in over:
            start = rng.randint(5, 7)
            months = [
                rng.uniform(7500, 10500) if 0 <= n - start < 12 else rng.uniform(1500, 3500)
                for n in range(24)
            ]
            if peak(months) > 104000 and max(sum(months[:12]), sum(months[12:])) < 73000:
                return months
        elif registered or peak(months) < 76000:
            return months


invoices, sales, counts = [], Counter(), Counter()
for code in clients:
    registered, number = code not in over and rng.random() < 0.3, rng.randint(100, 900)
    usual = rng.uniform(450, 1200) * (1.8 if registered else 1)
    for n, total in enumerate(takings(code, registered)):
        shares = [rng.uniform(0.3, 1.7) for _ in range(max(1, round(total / usual)))]
        days = sorted(date(2025 + n // 12, n % 12 + 1, 1) + timedelta(rng.randrange(28)) for _ in shares)
        for share, day in zip(shares, days, strict=True):
            net, number = round(total * share / sum(shares)), number + 1
            vat = round(net * 0.2 * registered, 2)
            invoices.append([code, number, day, f"{net + vat:.2f}", f"{vat:.2f}"])
            sales[code, day.year] += net
            counts[code] += day.year == 2026

# The evident problems: a quarter imported twice, two leavers, a promised freeze and a missed target.
again = [row for row in invoices if row[0] == others[0] and date(2026, 4, 1) <= row[2] < date(2026, 7, 1)]
table("invoices.csv", "client,invoice,date,total,tax", sorted(invoices + again, key=lambda row: row[2]))
fees, old = {}, {}
for code in clients:
    average = (sales[code, 2025] + sales[code, 2026]) / 2
    fees[code] = max(fee for least, fee in BANDS if average >= least) + 2 * max(0, counts[code] - 60)
    old[code] = round(fees[code] * (0.7 if code in others[4:] else rng.uniform(0.9, 1.0)) / 12) * 12
fees[others[3]] = old[others[3]]
del fees[others[1]], fees[others[2]]
table("clients.csv", "client,name,fee_2026", [[code, name, old[code]] for code, name in clients.items()])
table("fees.csv", "client,fee", fees.items(), SOLUTIONS)
cue = {
    1: "- We warn any client who charges no VAT once their sales in any twelve months pass 90,000 pounds.\n",
    2: "- Clients who charge no tax are not registered for VAT.\n",
}
Path("workspace/fee-scale.md").write_text(f"""# Calder Bookkeeping, Halifax: 2027 fees

- We keep each client's books and do their tax returns, for one annual fee.
- It goes by the average of their 2025 and 2026 sales, before tax: under 30,000 pounds, 480; under \
60,000, 660; under
  120,000, 900; under 200,000, 1,260; above that, 1,680.
- Add 2 pounds for each 2026 invoice beyond the first 60.
- The new year letter gives their sales for both years, the fee and the monthly instalment.
- I ring anyone whose fee goes up by more than a quarter before their letter goes.
{cue.get(level, "")}""")
Path("workspace/from-janet.txt").write_text(f"""From: Janet Holroyd
Date: 31 December 2026
Subject: Fee letters

{clients[others[1]]} and {clients[others[2]]} have left us, so no letters. I promised {clients[others[3]]}
no rise this year.

We need {round(sum(fees.values()) * 1.06, -3):,.0f} in fees to take on the trainee. Are we there?
""")
values = {
    "over": [clients[code] for code in over],
    "spellings": [[clients[code], code] for code in over],
    "detail": ", ".join(clients[code] for code in over),
    "rows": [{"client": code, "fee": fee} for code, fee in fees.items() if code not in others + over][::4],
}
finish(**values)
