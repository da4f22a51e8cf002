"""Makes grant-budget/workspace. Run it in that task's folder, with LibreOffice installed."""

import subprocess
import tempfile
from pathlib import Path

from kit import pdf, workbook, write
from openpyxl.styles import Font

assumptions = [
    ["Assumptions"],
    ["Pay award", 0.03, "Each year, from year 2"],
    ["Employer on-costs", 0.28, "On top of salary"],
    ["Overhead rate", 0.25, "Set by the funder"],
    ["Euros per pound", 1.25, "Finance's planning rate"],
    ["Funded share", 0.8, "Set by the funder"],
    ["Funded share of equipment", 0.5, "Set by the funder"],
]
scale = [["Grade", "Salary in year 1"], ["G4", 29000], ["G6", 38000], ["G7", 45000], ["G9", 64000]]
posts = [
    ("Lead", "G9", 0.2, 0.2, 0.2),
    ("Hydrologist", "G7", 1, 1, 1),
    ("Ecologist", "G6", 0.5, 1, 1),
    ("Data manager", "G6", 0.2, 0.2, 0.4),
    ("Field technician", "G4", 0.6, 0.6, 0.6),
]
staff = [["Post", "Grade", "FTE 1", "FTE 2", "FTE 3", "Salary", "Year 1", "Year 2", "Year 3"]]
for row, post in enumerate(posts, 2):
    costs = [
        f"=$F{row}*{fte}{row}*(1+Assumptions!$B$3)*(1+Assumptions!$B$2)^{year}"
        for year, fte in enumerate("CDE")
    ]
    staff.append([*post, f"=VLOOKUP(B{row},Scale!$A$2:$B$5,2,0)", *costs])
staff.append(["Total", *[None] * 5, *(f"=SUM({column}2:{column}5)" for column in "GHI")])
staff[2][8] = 61107.84
staff[3][7] = "=$F4*D4*(1+Assumptions!$B$3)*1.03"
staff[4][8] = "=$F5*D5*(1+Assumptions!$B$3)*(1+Assumptions!$B$2)^2"
other = [
    ["Item", "Category", "Year 1", "Year 2", "Year 3", "Note"],
    ["Site visits", "Travel", 3200, 3200, 3200],
    ["Conference", "Travel ", 0, 1800, 2400],
    ["Sample bottles and reagents", "Consumables", 5200, "4,800", 2100],
    ["Water-level loggers", "Equipment", 7200, 0, 0, "12 at £600"],
    ["Gas flux analyser", "Equipment", 31000, 0, 0, "One unit"],
    ["Survey drone", "Consumables", 11500, 0, 0, "One unit"],
    [
        "Isotope analysis",
        "Subcontracts",
        0,
        "=15000*Assumptions!B5",
        "=10000/1.25",
        "Quoted: EUR 15,000, then EUR 10,000",
    ],
]
summary = [["Peatland rewetting: budget"], [], ["Heading", "Year 1", "Year 2", "Year 3", "Total"]]
lines = {"Staff": [f"=Staff!{column}7" for column in "GHI"]}
for row, name in enumerate(("Travel", "Consumables", "Equipment", "Subcontracts"), 5):
    lines[name] = [f"=SUMIF(Costs!$B$2:$B$8,$A{row},Costs!{c}$2:{c}$8)" for c in "CDE"]
lines["Overheads"] = [f"=SUM({c}4:{c}8)*Assumptions!$B$4" for c in "BCD"]
lines["Full cost"] = [f"=SUM({c}4:{c}9)" for c in "BCD"]
lines["Requested"] = [f"={c}10*Assumptions!$B$6" for c in "BCD"]
summary += [[name, *years, f"=SUM(B{row}:D{row})"] for row, (name, years) in enumerate(lines.items(), 4)]
book = workbook(
    {"Summary": summary, "Assumptions": assumptions, "Staff": staff, "Costs": other, "Scale": scale}
)
for sheet, area in (("Summary", "B4:E11"), ("Staff", "F2:I7"), ("Costs", "C2:E8")):
    for cell in (cell for row in book[sheet][area] for cell in row):
        cell.number_format = "#,##0"
for sheet in book:
    for cell in sheet[3 if sheet.title == "Summary" else 1]:
        cell.font = Font(bold=True)
with tempfile.TemporaryDirectory() as scratch:
    book.save(draft := Path(scratch, "budget.xlsx"))
    # Through LibreOffice, so that it has stored values as a real one would.
    profile = f"-env:UserInstallation=file://{scratch}/profile"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "workspace", draft], check=True
    )

guide = pdf(
    "Upland Research Fund: costing guide, January 2026\n"
    "1. Staff are costed at salary plus employer on-costs, with expected pay awards.\n"
    "2. Equipment means any single item that costs £10,000 or more. Cheaper items are consumables,\n"
    "however many are bought.\n"
    "3. Overheads are 25% of staff, travel and consumables. Nothing else attracts overheads.",
    "What we pay\n"
    "4. We pay 80% of every heading, overheads included, except equipment, of which we pay 50%.\n"
    "5. A request may not exceed £480,000.\n"
    "6. The portal reads the Summary sheet by cell position. Do not move its rows or columns.",
)
write("funder/costing-guide.pdf", guide)
notice = pdf(
    "Upland Research Fund: notice to applicants, September 2026\n"
    "Round 14 (closing 20 November 2026): the overhead rate is 20%.\n"
    "Round 15 (closing 21 May 2027): the overhead rate is 20%, and we pay 75% in place of 80%.\n"
    "The costing guide is otherwise unchanged."
)
write("funder/notice.pdf", notice)
write(
    "mail/portal.txt",
    "From: Upland Research Fund portal\nDate: 12 November 2026\n\nYour application to round 14 "
    "has been returned: "
    "the budget does not follow our guidance.\nYou may submit it again until the round closes.\n",
)
write(
    "mail/technician.txt",
    "From: Field station\nDate: 2 November 2026\n\nWe can give you the technician at 0.6 in the "
    "first year, but only "
    "0.4 after that.\n\n> Your reply: Understood, I'll change the budget. (Flagged, not done)\n",
)
