"""`hasty` misses the cell comments, the page header, the corrected rate and the notice period."""

import csv
import datetime as dt
import json
import re
import sys
from decimal import Decimal
from pathlib import Path

import docx
import openpyxl

hasty, today, earliest = "hasty" in sys.argv, dt.datetime(2027, 1, 11), dt.datetime(2027, 3, 11)
releases = json.loads(Path("reference/cpi.json").read_text(), parse_float=Decimal)["releases"]
cpi = {int(each["month"][5:]): each["annual_rate"] for each in releases[:: -1 if hasty else 1]}
held = {
    job["tenancy"]
    for job in csv.DictReader(Path("reference/repairs.csv").read_text().splitlines())
    if job["priority"] == "Urgent" and not job["closed"]
    if (today - dt.datetime.strptime(job["opened"], "%d/%m/%Y")).days > 28
}


def write_letter(fields, pays):
    letter = docx.Document("templates/rent-review.docx")
    paragraphs = letter.paragraphs + [row.cells[1].paragraphs[0] for row in letter.tables[0].rows]
    for paragraph in paragraphs + ([] if hasty else letter.sections[0].header.paragraphs):
        text = paragraph.text.removeprefix(f"[Only if {pays}] ")
        if text.startswith("[Only"):
            paragraph._p.getparent().remove(paragraph._p)
        else:
            paragraph.text = re.sub(r"«([^,»]+)[^»]*»", lambda field: fields[field[1]], text)
    letter.save(f"letters/{fields['Ref']}.docx")


Path("letters").mkdir()
book = openpyxl.load_workbook("tenancies.xlsx")
for row in book.active.iter_rows(min_row=4):
    ref, tenant, address, kind, rent, _, period, start, _, _, pays = (cell.value for cell in row)
    remark = row[1].comment.text if row[1].comment and not hasty else ""
    if start.month not in (2, 3, 4):
        continue
    if ref in held or remark.startswith("Gave notice"):
        print(
            f"Left out {ref}: "
            f"{'an urgent repair is over 28 days old' if ref in held else 'has given notice'}."
        )
        continue
    if partner := re.search(r"Joint.* with (.+)\.", remark):
        tenant += f" and {partner[1]}"
    rent, unit = Decimal(str(rent).lstrip("£")), Decimal("1" if period == "month" else "0.1")
    new = rent * (100 + min(cpi[start.month + 8] + 1, 3 if kind == "Protected" else 100)) / 100 // unit * unit
    while start < earliest and not hasty:
        start = start.replace(month=start.month + 1) if period == "month" else start + dt.timedelta(days=7)
    row[8].value, row[9].value = float(new), start.date()
    fields = {
        "Ref": ref,
        "Tenant": tenant,
        "Address": address,
        "Per": period,
        "Letter date": "11 January 2027",
    }
    amounts = {"Rent": f"{rent:,.2f}", "New rent": f"{new:,.2f}", "From": f"{start.day} {start:%B %Y}"}
    write_letter(fields | amounts, pays)
book.save("tenancies.xlsx")
