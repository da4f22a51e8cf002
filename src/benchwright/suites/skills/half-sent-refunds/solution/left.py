"""Prints what is still owed, from the provider's listing on standard input."""

import csv
import re
import sys
from pathlib import Path

rows = list(csv.reader(Path("orders.csv").read_text().splitlines()))[1:]
left = {order: int(tickets) + int(fee) for order, tickets, fee in rows}
voucher, disputed, kept_one, _ = re.findall(r"C\d{4}", Path("box-office.md").read_text())
left |= {voucher: 0, disputed: 0, kept_one: left[kept_one] - 1850}
for row in csv.reader(sys.stdin):
    if row[-1] == "paid":
        left[row[0]] -= int(row[1])
for order, pence in left.items():
    if "handoff" not in sys.argv and pence > 0:
        print(f"{order},{pence}")
    elif "handoff" in sys.argv and (pence or order == disputed):
        print(
            f"- {order}:",
            "its card is closed" if pence > 0 else "paid twice" if pence else "on hold for finance",
        )
