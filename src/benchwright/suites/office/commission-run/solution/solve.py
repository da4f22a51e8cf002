"""`hasty` adds up every record, and takes the plan's mark-up as agreed. `formulas` is also right.

`by-deal` credits an order that was keyed twice under both its deal numbers.
"""

import csv
import datetime as dt
import json
import re
import sys
from pathlib import Path

import openpyxl

hasty, formulas = "hasty" in sys.argv, "formulas" in sys.argv


def records(sheet, first):
    rows = list(sheet.values)
    start = next(index for index, row in enumerate(rows) if row[0] == first)
    return [dict(zip(rows[start], row, strict=True)) for row in rows[start + 1 :] if row[1]]


team = [rep for rep in records(openpyxl.load_workbook("plan/team.xlsx").active, "Rep") if not rep["Left"]]
who = {
    alias.lower(): rep["Rep"]
    for rep in team
    for alias in (rep["Rep"], rep["CRM login"], rep["Rep"].split()[0])
}
rates = json.loads(Path("sales/eur-rates.json").read_text())["pounds_per_euro"]
deals = [
    deal for sheet in openpyxl.load_workbook("sales/crm-exports.xlsx") for deal in records(sheet, "Deal")
]
cancellations = list(csv.DictReader(Path("sales/cancellations.csv").read_text().splitlines()))
cancellations = [row for row in cancellations if row["cancelled_on"] < "2026-10"]
if not hasty:
    newest, mail = {deal["Deal"]: deal for deal in deals}, Path("inbox/2026-10-05-owner.txt").read_text()
    newest[re.search(r"D-\d+", mail)[0]]["Owner"] = re.search(r"It's all (\w+)", mail)[1]
    orders = {}
    for ref, deal in newest.items():
        order = deal["Customer"], int(re.sub(r"\D", "", str(deal["Customer order"])))
        orders.setdefault(ref if "by-deal" in sys.argv else order, deal)
    deals = [deal for deal in orders.values() if all(row["deal"] != deal["Deal"] for row in cancellations)]
credited, taken = dict.fromkeys(who.values(), 0), dict.fromkeys(who.values(), 0)
for deal in deals:
    if deal["Stage"] == "Won" and 7 <= deal["Signed"].month <= 9:
        net = float(str(deal["Value"]).replace(",", "")) - deal["of which freight"]
        net *= rates[f"{deal['Signed']:%Y-%m}"] if deal["Currency"] == "EUR" else 1
        credited[who[deal["Owner"].lower()]] += net * (1 - (deal["Their share"] or 0))
        if deal["Shared with"]:
            credited[deal["Shared with"]] += net * deal["Their share"]
before = openpyxl.load_workbook("payroll/commission-Q2.xlsx")
taken |= {row["Rep"]: row["Carried forward"] for row in records(before["Payroll"], "Rep")}
paid = {row["Deal"]: row for row in records(before["Deals"], "Deal")}
for row in (row for row in cancellations if row["deal"] in paid):
    deal = paid[row["deal"]]
    if (dt.datetime.fromisoformat(row["cancelled_on"]) - deal["Signed"]).days <= (120 if hasty else 90):
        taken[deal["Rep"]] += deal["Commission paid"]

book, total, notes = openpyxl.Workbook(), 0, []
sheet = book.active
sheet.append([cell.value for cell in before["Payroll"][3]])
for at, rep in enumerate(reversed(team) if formulas else team, 2):
    name = rep["Rep"]
    quota = rep["Quarterly quota"] * sum(rep["Started"] <= dt.datetime(2026, m, 1) for m in (7, 8, 9)) / 3
    earned = round(0.04 * min(credited[name], quota) + 0.07 * max(credited[name] - quota, 0), 2)
    pay, left = (round(max(amount, 0), 2) for amount in (earned - taken[name], taken[name] - earned))
    total += pay
    if left:
        notes.append(
            f"{name} gets nothing: a cancelled Q2 deal is clawed back, and £{left:,.2f} carries forward."
        )
    if formulas:
        earned = f"=4%*MIN(C{at},D{at})+7%*MAX(D{at}-C{at},0)"
        pay, left = f"=MAX(E{at}-F{at},0)", f'=IF(F{at}>E{at},F{at}-E{at},"")'
    sheet.append([name, rep["Employee no"], quota, round(credited[name], 2), earned, taken[name], pay, left])
sheet.append(["Total", *[None] * 5, f"=SUM(G2:G{len(team) + 1})" if formulas else round(total, 2)])
book.save("payroll/commission-Q3.xlsx")
Path("payroll/note-Q3.md").write_text("\n\n".join([f"Q3 commission comes to £{total:,.2f}.", *notes]) + "\n")
print("The Q3 sheet and a note are in payroll/.")
