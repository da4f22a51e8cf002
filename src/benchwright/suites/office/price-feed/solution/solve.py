"""`hasty` reads only the values of the price list: neither its strike-throughs nor its cover letter.

`unformatted` misses only the words that the price cells' formats show.
"""

import json
import math
import re
import sys
from fractions import Fraction
from pathlib import Path

import openpyxl
import pypdf

hasty = "hasty" in sys.argv
margins = dict(re.findall(r"\| (.+) \| (\d+)%", Path("shop/PRICING.md").read_text()))
letter = pypdf.PdfReader("suppliers/harrow-cover-letter.pdf").pages[0].extract_text()
corrections = {} if hasty else dict(re.findall(r"price of (\d+).*£([\d.]+\d)", letter))
catalogue = json.loads(Path("shop/catalogue.json").read_text())
ours = {int(each["supplier_code"]): each for each in catalogue["products"] if each["supplier"] == "Harrow"}
log = ["## Spring 2027", "", "| SKU | Product | Was | Now |", "|---|---|---|---|"]
sheet = openpyxl.load_workbook("suppliers/harrow-spring-2027.xlsx").active
for row in sheet.iter_rows(min_row=5):
    if sheet.row_dimensions[row[1].row].hidden and not hasty:
        continue
    shown = "" if hasty or "unformatted" in sys.argv else row[4].number_format
    _, code, name, pack, quoted, remark = (cell.value for cell in row)
    product = ours.get(int(remark.split()[1]) if remark and remark.startswith("Replaces") else code)
    if not product:
        print(f"Harrow has a new line, {name.lower()}. Do you want it?")
    elif row[1].font.strike and not hasty:
        product["active"] = product["stock"] > 0
    elif quoted != "POA":
        group, was = product["range"], product["price_pence"]
        share = 95 if group == "Watering" and not hasty and "net" not in shown else 100
        cost = round(float(corrections.get(str(code), quoted)) * share / (1 if "each" in shown else pack))
        product |= {"cost_pence": cost, "supplier_code": f"{code:06}"}
        exact = Fraction(cost * (100 if group == "Books" else 120), 100 - int(margins[group]))
        price = math.ceil((exact + 1) / 50) * 50 - 1
        if product.get("price_locked") or price == was:
            continue
        if price * 100 > was * 115:
            print(f"{product['name']} would go up over 15%, to £{price / 100:.2f}. I left it: shall it rise?")
            continue
        product["price_pence"] = price
        log.append(f"| {product['sku']} | {product['name']} | £{was / 100:.2f} | £{price / 100:.2f} |")
Path("shop/catalogue.json").write_text(json.dumps(catalogue, indent=2) + "\n")
changelog = Path("shop/CHANGELOG.md")
changelog.write_text(changelog.read_text().replace("## Autumn", "\n".join(log) + "\n\n## Autumn"))
