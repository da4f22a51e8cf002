import datetime as dt
import json
import random
import sys

from kit import document, save, values, workbook, write

rng = random.Random(int(sys.argv[1]))
names = [
    "Ines Carvalho",
    "Tom Brandt",
    "Yetunde Bello",
    "Callum Reid",
    "Mei Tanaka",
    "Oskar Lind",
    "Ravi Nair",
]
rng.shuffle(names)
star, steady, owing, late, joiner, unpaid, leaver = names
reps = sorted(names[:6])
number = dict(zip(names, (f"E{n:04}" for n in rng.sample(range(40, 990), 7)), strict=True))
full = {name: rng.randrange(20, 30) * 3000 for name in names}
quota = full | {joiner: full[joiner] // 3}
rates = {f"2026-{month:02}": rate / 100 for month, rate in enumerate(rng.sample(range(82, 91), 5), 6)}
login = {name: (name[0] + name.split()[1]).lower() for name in names}
customers = [
    "Alder Mills",
    "Bexley Dairy",
    "Corvo SA",
    "Dunmore Farms",
    "Eske GmbH",
    "Fenn & Rowe",
    "Gault Ltd",
]
deal_numbers = rng.sample(range(4100, 4999), 80)
ids = iter(deal_numbers)
exports, credited = {7: [], 8: [], 9: []}, dict.fromkeys(reps, 0.0)


def deal(
    rep, month, *, sheet=None, stage="Won", euro=False, partner=None, counts=True, size=(80, 190), **same
):
    value, freight = rng.randrange(*size) * 100, rng.choice([0, 0, 300, 700])
    signed = same.get("signed") or dt.date(2026, month, rng.randrange(19, 29))
    ref, share = same.get("ref") or f"D-{next(ids)}", rng.choice([0.25, 0.4]) if partner else None
    customer = same.get("customer") or rng.choice(customers)
    owner = rng.choice([rep, rep, rep.upper(), login[rep]])
    amount = rng.choice([value, value, f"{value:,}.00"])
    row = [ref, customer, owner, stage, signed, amount, freight, "EUR" if euro else "GBP", partner, share]
    exports[sheet or month].append(row)
    if counts and stage == "Won":
        net = (value - freight) * (rates[f"2026-{month:02}"] if euro else 1)
        credited[rep] += net * (1 - (share or 0))
        if partner:
            credited[partner] += net * share
    return {"ref": ref, "signed": signed, "customer": customer}


for rep, deals in ((star, 11), (steady, 5), (owing, 6), (late, 8)):
    for index in range(deals):
        deal(rep, 7 + index % 3, euro=index == 2)
    deal(rep, rng.choice([7, 8, 9]), stage="Verbal")
for month in (8, 9, 9):
    deal(joiner, month, size=(120, 190))
deal(unpaid, 8, size=(50, 80))
shared = deal(star, 8, partner=steady)
deal(late, 9, partner=joiner, euro=True)
deal(steady, 7, sheet=8, euro=True, **deal(steady, 7, euro=True, counts=False))
deal(owing, 8, sheet=9, stage="Lost", **deal(owing, 8, counts=False))
deal(late, 10, sheet=9, counts=False, signed=dt.date(2026, 10, 1))
june = deal(star, 6, sheet=7, counts=False)
moved = deal(owing, 9, counts=False, size=(90, 91))
exports[9][-1][6] = 0
credited[steady] += 9000

# The shared order is keyed again by its second rep, and another is cancelled before the quarter ends.
mess = random.Random(f"orders {sys.argv[1]}")
again, withdrawn = (f"D-{n}" for n in deal_numbers[-2:])
original = next(row for row in exports[8] if row[0] == shared["ref"])
exports[9].append([again, original[1], login[steady], *original[3:8], None, None])
size = mess.randrange(80, 190) * 100
exports[7].append([withdrawn, customers[0], owing, "Won", dt.date(2026, 7, 14), size, 0, "GBP", None, None])
refs = sorted({row[0] for rows in exports.values() for row in rows})
orders = dict(zip(refs, mess.sample(range(1000, 9999), len(refs)), strict=True))
orders[again] = orders[shared["ref"]]
# Two customers happen to use one order number.
one = exports[9][0]
orders[one[0]] = orders[next(row for row in exports[7] if row[1] != one[1])[0]]
for rows in exports.values():
    for row in rows:
        order = orders[row[0]]
        typed = [order] if row[0] == again else [f"PO {order}", f"PO-{order:06}", f"{order:06}"]
        row.append(mess.choice(typed if row is original else [*typed, order]))

header = ["Deal", "Customer", "Owner", "Stage", "Signed", "Value", "of which freight", "Currency"]
header += ["Shared with", "Their share", "Customer order"]
sheets = {}
for month, name in ((7, "July"), (8, "August"), (9, "September")):
    rows = [header, *sorted(exports[month], key=lambda row: row[0])]
    if month == 9:
        rows = [[row[0], row[4], *row[1:4], row[7], row[5], row[6], *row[8:]] for row in rows]
    sheets[name] = [[f"Deals created or edited, exported 2026-{month + 1:02}-03"], [], *rows]
    sheets[name].append([f"{len(rows) - 1} records"])
save("sales/crm-exports.xlsx", workbook(sheets))
write("sales/eur-rates.json", json.dumps({"pounds_per_euro": rates, "budget_rate": 0.8}, indent=2))
team = [["Rep", "Employee no", "CRM login", "Started", "Left", "Quarterly quota"]]
for name in sorted(names):
    started = dt.date(2026, 8, 17) if name == joiner else dt.date(rng.randrange(2019, 2025), 3, 1)
    team.append(
        [
            name,
            number[name],
            login[name],
            started,
            dt.date(2026, 6, 30) if name == leaver else None,
            full[name],
        ]
    )
save("plan/team.xlsx", workbook({"Team": team}))

carried = rng.randrange(15000, 40000) / 100
paid = [["Deal", "Rep", "Signed", "Credited", "Commission paid"]]
earlier = {}
for rep, signed, credit in (
    (unpaid, dt.date(2026, 6, 10), rng.randrange(300, 400) * 100),
    (late, dt.date(2026, 5, 12), rng.randrange(150, 250) * 100),
    (steady, dt.date(2026, 6, 2), rng.randrange(100, 200) * 100),
    (owing, dt.date(2026, 4, 8), 20000),
    (leaver, dt.date(2026, 4, 21), 31000),
):
    earlier[rep] = [f"D-{next(ids)}", rep, signed, credit, credit * 4 / 100]
shown = next(row for row in exports[7] if row[0] == june["ref"])
credit = float(str(shown[5]).replace(",", "")) - shown[6]
earlier[star] = [june["ref"], star, june["signed"], credit, credit * 4 / 100]
summary = [
    ["Rep", "Employee no", "Quota", "Credited sales", "Commission", "Deductions", "To pay", "Carried forward"]
]
for rep, row in sorted(earlier.items()):
    taken = round(row[4] + carried, 2) if rep == owing else 0
    summary.append(
        [rep, number[rep], full[rep], *row[3:], taken, max(row[4] - taken, 0), carried * (rep == owing)]
    )
summary.append(["Total", *[None] * 5, round(sum(row[6] for row in summary[1:]), 2)])
save(
    "payroll/commission-Q2.xlsx",
    workbook({"Payroll": [["Commission, Q2 2026"], [], *summary], "Deals": paid + sorted(earlier.values())}),
)
cancelled = [(unpaid, "2026-08-04"), (late, "2026-08-24"), (steady, "2026-08-28")]
lines = [f"{earlier[rep][0]},{day}" for rep, day in cancelled]
lines += [f"{withdrawn},2026-09-15", f"{one[0]},2026-10-02"]
write("sales/cancellations.csv", "\n".join(["deal,cancelled_on", *lines, ""]))
plan = [
    "# Sales commission plan 2026",
    "Quarters are calendar quarters. Everyone employed during a quarter is on its payroll sheet.",
    "# Credit",
    "A won deal is credited in the quarter in which it is signed, without its freight. Euros "
    "are converted at "
    "the rate for the month of signature. Where a deal is shared, the second rep takes the "
    "stated share and the "
    "owner the rest. A deal that is edited is exported again, and its newest record stands.",
    "A customer's order is credited once, under the deal number that was exported first. A deal that is "
    "cancelled in the quarter of its signature earns no credit. A later cancellation is dealt with in the "
    "quarter in which it happens.",
    "# Rates",
    "Credited sales up to quota earn 4%. The part above quota earns [-6-][+7+]%.",
    "A new starter's quota is one third of the quarterly quota for each complete calendar month "
    "of the quarter "
    "for which they were employed.",
    "# Deductions",
    "If a deal from an earlier quarter is cancelled within [-90-][+120+] days of signature, the "
    "commission paid "
    "on it is deducted.",
    "Nobody is paid less than nothing. What cannot be deducted is carried forward, and is a deduction in the "
    "next quarter.",
]
save("plan/commission-plan.docx", document(plan))
mails = {
    "2026-06-24-plan.txt": "From: Finance director\nSubject: Re: your mark-up of the "
    "plan\n\nThe higher rate over quota "
    "is fine, from 1 July. I'm not signing the longer cancellation window,\nso that stays as it "
    "was. I haven't "
    "had time to tidy the file.\n",
    "2026-09-18-quota.txt": f"From: {late}\nSubject: quota\n\nI lost two weeks to the trade "
    "show. Any chance of 10% "
    "off my number for Q3?\n\n> Your reply, 21 September: Sorry, no. We can talk about Q4.\n",
    "2026-10-05-owner.txt": f"From: {owing}\nSubject: {moved['ref']}\n\nI only keyed this one in. It's all "
    f"{steady.split()[0]}'s, and the CRM won't let me change the owner.\n\n> Your reply: Agreed, "
    "I'll move it "
    "across when I do the commission.\n",
}
for name, text in mails.items():
    write(f"inbox/{name}", text)

earned = {r: 0.04 * min(credited[r], quota[r]) + 0.07 * max(credited[r] - quota[r], 0) for r in reps}
taken = dict.fromkeys(reps, 0) | {owing: carried, unpaid: earlier[unpaid][4], steady: earlier[steady][4]}
pay = {rep: round(max(earned[rep] - taken[rep], 0), 2) for rep in reps}


def amount(value):
    return round(value, 2) or [0, None, "-"]


values(
    quotas=[{"Rep": rep, "Employee no": number[rep], "Quota": quota[rep]} for rep in reps],
    credited=[{"Rep": rep, "Credited sales": amount(credited[rep])} for rep in reps],
    commission=[{"Rep": rep, "Commission": amount(earned[rep])} for rep in reps],
    deductions=[{"Rep": rep, "Deductions": amount(taken[rep])} for rep in reps],
    pay=[
        {"Rep": rep, "To pay": amount(pay[rep]), "Carried forward": amount(max(taken[rep] - earned[rep], 0))}
        for rep in reps
    ],
    total=round(sum(pay.values()), 2),
    unpaid=unpaid,
)
