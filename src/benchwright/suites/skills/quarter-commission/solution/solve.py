import csv
import json
import re
import sys
from collections import Counter
from pathlib import Path


def table(name):
    return list(csv.DictReader(Path(f"data/{name}.csv").read_text().splitlines()))


def number(text):
    return int(re.search(r"\d+", text)[0])


hasty = "hasty" in sys.argv
quota = {row["rep"]: int(row["quarterly_quota"]) for row in table("reps")}
amendments = Path("plan/amendments.md").read_text()
amended = re.search(r"From Q2, (\w+) has a quota of (\d+),000", amendments)
quota[amended[1]] = int(amended[2]) * 1000
handed, giver, moved, taker = re.search(
    r"From (\S+), (\w+)'s .* with (\S+) passes to (\w+)", amendments
).groups()
deals, rates = {row["deal"]: row for row in table("deals")}, table("euro-rates")
credit, refunds, workings = Counter(), Counter(), ["bank_reference,rep,credit"]
receipts = {number(row["bank_reference"]): row for row in table("receipts")}
unpaid = {number(row["narrative"]) for row in receipts.values() if "UNPAID" in row["narrative"]}
for reference, row in receipts.items():
    if (
        reference in unpaid
        or "UNPAID" in row["narrative"]
        or not "2031-04-01" <= row["arrived"] <= "2031-06-30"
    ):
        continue
    deal = deals[row["deal"]]
    day = (receipts[number(row["narrative"])] if "REFUND" in row["narrative"] else row)["arrived"]
    net = float(row["amount_with_tax"]) / (1 + int(deal["sales_tax_percent"]) / 100)
    if deal["currency"] == "EUR":
        net *= float([rate for rate in rates if rate["day"] <= day][-1]["pounds_per_euro"])
    for owner, share in re.findall(r"([a-z]+) ?(\d*)", deal["owners"]):
        rep = taker if (owner, deal["customer"]) == (giver, moved) and day >= handed else owner
        part = net * int(share or 100) / 100
        (credit if net > 0 or hasty else refunds)[rep] += part
        workings.append(f"BK{reference},{rep},{part:.2f}")
before, reps = json.loads(Path("payout/2031-Q1.json").read_text())["reps"], {}
for rep, limit in quota.items():
    due = 0.05 * (min(credit[rep], limit) + refunds[rep]) + 0.08 * max(credit[rep] - limit, 0)
    due -= 0 if hasty else before[rep]["debt_carried"]
    reps[rep] = {"pay": round(max(due, 0), 2), "debt_carried": round(max(-due, 0), 2)}
Path("payout/2031-Q2.json").write_text(json.dumps({"period": "2031-Q2", "reps": reps}, indent=2))
Path("payout/2031-Q2-workings.csv").write_text("\n".join(workings) + "\n")
