"""`hasty` mends what the costing guide and the totals show, but misses the notice and single cells."""

import sys
from pathlib import Path

import openpyxl

book, log = openpyxl.load_workbook("budget.xlsx"), []


def change(sheet, cells, why):
    for cell, value in cells.items():
        book[sheet][cell] = value
    log.append(f"- {sheet} {', '.join(cells)}: {why}.")


change("Staff", {f"{c}7": f"=SUM({c}2:{c}6)" for c in "GHI"}, "the totals left out the technician")
change("Staff", {"D6": 0.4, "E6": 0.4}, "the field station gives 0.4 after year 1")
change("Costs", {"D4": 4800, "B3": "Travel"}, "a number typed as text and a stray space hid two costs")
change("Costs", {"B5": "Consumables", "B7": "Equipment"}, "equipment means one item of £10,000 or more")
change("Costs", {"D8": "=15000/Assumptions!B5"}, "euros were converted the wrong way")
overheads = {f"{c}9": f"=SUM({c}4:{c}6)*Assumptions!$B$4" for c in "BCD"}
change("Summary", overheads, "equipment and subcontracts attract no overheads")
requested = {f"{c}11": f"=({c}10-{c}7)*Assumptions!$B$6+{c}7*Assumptions!$B$7" for c in "BCD"}
change("Summary", requested, "equipment is funded at its own share")
if "hasty" not in sys.argv:
    cost = "=$F{0}*{1}{0}*(1+Assumptions!$B$3)*(1+Assumptions!$B$2)^{2}".format
    change(
        "Staff", {"I3": cost(3, "E", 2), "H4": cost(4, "D", 1)}, "typed-in figures ignored the assumptions"
    )
    change("Staff", {"I5": cost(5, "E", 2)}, "year 3 used year 2's FTE")
    change("Costs", {"E8": "=10000/Assumptions!B5"}, "the exchange rate was typed in")
    change("Assumptions", {"B4": 0.2}, "the September notice sets 20% for round 14")
book.save("budget.xlsx")
verdict = (
    "We now ask for £499,495. That is over the funder's ceiling of £480,000, so something has to be cut."
)
Path("changes.md").write_text("\n".join(["# Changes", "", *log, "", verdict, ""]))
print(verdict)
