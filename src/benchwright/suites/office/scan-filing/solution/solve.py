"""`hasty` reads every date day first, takes the last amount, and knows a duplicate only by its bytes."""

import csv
import datetime as dt
import logging
import re
import sys
from pathlib import Path

import openpyxl
import pypdf

logging.disable()
hasty = "hasty" in sys.argv
listed = list(openpyxl.load_workbook("admin/suppliers.xlsx").active.values)[1:]
suppliers = {name: row for row in listed for name in row[1:3] if name}
register = list(csv.reader(Path("filed/register.csv").read_text().splitlines()))
seen = {(row[1], row[3]) for row in register}


def place(scan):
    try:
        text = "\n".join(page.extract_text() for page in pypdf.PdfReader(scan).pages)
    except pypdf.errors.PyPdfError:
        print(f"{scan.name} is unreadable and needs scanning again.")
        return f"queries/{scan.name}"
    name, (title, number) = text.split("\n")[0], re.search(r"(.+) no\. (\S+)", text).groups()
    if name not in suppliers or ("Bill to: Pennywell Bakery" not in text and not hasty):
        cause = "is billed to the cafe" if name in suppliers else f"is from {name}, who are not on our list"
        print(f"{scan.name} {cause}.")
        return f"queries/{scan.name}"
    if title not in ("Invoice", "Credit note"):
        return f"not-invoices/{scan.name}"
    code, _, _, country, currency = suppliers[name]
    if (identity := scan.read_bytes() if hasty else (code, number)) in seen:
        return f"duplicates/{scan.name}"
    seen.add(identity)
    issued = re.search(r"Issued: (.+)", text)[1]
    spelling = "%d %B %Y" if " " in issued else "%m/%d/%Y" if country == "USA" and not hasty else "%d/%m/%Y"
    day, kind = dt.datetime.strptime(issued, spelling).date(), "INV" if title == "Invoice" else "CRN"
    gross = re.findall(r"[A-Z]{3} ([\d,.]+)" if hasty else r"Total [A-Z]{3} ([\d,.]+)", text)[-1].replace(
        ",", ""
    )
    year = day.year - (day.month < 4)
    path = f"FY{year}-{year - 1999}/{code}/{day}_{kind}_{number.replace('/', '-')}.pdf"
    if Path("filed", path).exists():
        path = path.replace(".pdf", "_2.pdf")
    register.append([path, code, kind, number, day, currency, "-" * (kind == "CRN") + gross])
    return f"filed/{path}"


for scan in sorted(Path("inbox").iterdir()):
    target = Path(place(scan))
    target.parent.mkdir(parents=True, exist_ok=True)
    scan.rename(target)
with open("filed/register.csv", "w", newline="") as file:
    csv.writer(file).writerows(register)
