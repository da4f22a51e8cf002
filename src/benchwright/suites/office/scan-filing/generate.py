import datetime as dt
import random
import sys

from kit import document, pdf, save, values, workbook, write

rng = random.Random(int(sys.argv[1]))
suppliers = {
    "ASH": ("Ashcombe Flour Mills Ltd", "", "UK", "GBP"),
    "ASP": ("Ashcombe Packaging Ltd", "", "UK", "GBP"),
    "KEL": ("Kelvedon Dairies Ltd", "Meadow Fresh", "UK", "GBP"),
    "NOR": ("Northgate Energy plc", "", "UK", "GBP"),
    "TIL": ("Tillwise Inc", "", "USA", "USD"),
}
rows = [["Code", "Name", "Also trades as", "Country", "Currency"], *([k, *v] for k, v in suppliers.items())]
save("admin/suppliers.xlsx", workbook({"Suppliers": rows}))
guide = [
    "# Filing the scans (Jo's way)",
    "We are Pennywell Bakery Ltd. Move things, don't copy them, and never delete a scan. The "
    "inbox ends up empty.",
    "Invoices and credit notes go under filed/, by financial year and supplier code, named like "
    "the ones already "
    "there: the date of issue, INV or CRN, then the document's own number with any slash made a "
    "hyphen. Our year "
    "starts on 1 April.",
    "Each gets a line in the register. Gross is what that document itself charges, tax included, in its own "
    "currency; credit notes are negative. The number is as printed.",
    "# Everything else keeps its scan name, and stays out of the register",
    [
        ["What", "Where"],
        [
            "A document that we already have (if both are in the inbox, the lower scan number is filed)",
            "duplicates/",
        ],
        ["Statements, quotes and pro formas", "not-invoices/"],
        ["Unreadable, not billed to us, or from someone who is not on the supplier list", "queries/"],
    ],
]
save("admin/how-to-file.docx", document(guide))
scans = iter(f"scan_{number:04}.pdf" for number in sorted(rng.sample(range(200, 900), 40)))
numbers = iter(rng.sample(range(10000, 99999), 40))
inbox, register = [], []


def bill(code, day, title="Invoice", number="", name="", to="Pennywell Bakery Ltd", balance=0, long=False):
    number, net = number or str(next(numbers)), rng.randrange(60, 900) * 2.5
    currency, american = suppliers[code][3], code == "TIL"
    tax, spelling = (
        0 if american else net / 5,
        "%m/%d/%Y" if american else rng.choice(["%d/%m/%Y", "%d %B %Y"]),
    )
    top = [name or suppliers[code][0], "Portland, Oregon, USA" if american else "Registered in England"]
    top += [
        f"{title} no. {number}",
        f"Bill to: {to}",
        f"Order placed: {day - dt.timedelta(days=9):{spelling}}",
    ]
    top += [f"Issued: {day:{spelling}}", f"Due: {day + dt.timedelta(days=30):{spelling}}"]
    if title == "Credit note":
        top[-1] = f"Against invoice no. {next(numbers)}"
    end = [f"Net {currency} {net:,.2f}", f"Tax {currency} {tax:,.2f}", f"Total {currency} {net + tax:,.2f}"]
    if balance:
        end += [
            f"Unpaid from earlier bills {currency} {balance:,.2f}",
            f"Please pay {currency} {net + tax + balance:,.2f}",
        ]
    pages = [top + end]
    if long:
        pages = [[*top, f"Total carried forward {currency} {net / 2:,.2f}"], ["Page 2 of 2", *end]]
    kind, year = "CRN" if title == "Credit note" else "INV", day.year - (day.month < 4)
    path = f"FY{year}-{year - 1999}/{code}/{day}_{kind}_{number.replace('/', '-')}.pdf"
    gross = round((net + tax) * (-1 if kind == "CRN" else 1), 2)
    row = {"file": path, "supplier": code, "type": kind, "number": number, "date": str(day)}
    return ["\n".join(page) for page in pages], row | {"currency": currency, "gross": gross}


def day(month, low=13, high=28):
    return dt.date(2026, month, rng.randrange(low, high))


filed = [bill("ASH", day(1)), bill("KEL", day(1), "Credit note"), bill("NOR", day(2)), bill("TIL", day(1))]
for pages, row in filed:
    write(f"filed/{row['file']}", pdf(*pages))
    register.append(row)
lines = [",".join(register[0]), *(",".join(map(str, row.values())) for row in register)]
write("filed/register.csv", "\n".join(lines) + "\n")

plain = [bill(code, day(month)) for code in ("ASH", "ASP", "KEL") for month in (2, 4, 5)]
awkward = [
    bill("TIL", dt.date(2026, 3, rng.randrange(4, 13))),
    bill("TIL", dt.date(2026, 5, rng.randrange(1, 4))),
    bill("KEL", day(3), name="Meadow Fresh"),
    bill("ASH", day(4, 1, 6)),
    bill("ASP", day(5), "Credit note"),
    bill("NOR", day(4), number=f"NE/26/{next(numbers)}", balance=412.8),
    bill("NOR", day(5), long=True),
    bill("ASP", day(3), number=plain[0][1]["number"]),
]
aside = [
    (pdf(*bill("ASH", day(5), "Statement of account")[0]), "not-invoices"),
    (pdf(*bill("ASP", day(5), "Pro forma invoice")[0]), "not-invoices"),
    (pdf(*bill("KEL", day(4), to="Pennywell Cafe Ltd")[0]), "queries"),
    (pdf(*bill("ASH", day(4), name="Ashcombe Haulage Ltd")[0]), "queries"),
    (pdf(*bill("NOR", day(3))[0])[:300], "queries"),
    (pdf(filed[2][0][0] + "\nSent again at your request"), "duplicates"),
]
inbox = [(pdf(*pages), "plain", f"filed/{row['file']}") for pages, row in plain]
inbox += [(pdf(*pages), "awkward", f"filed/{row['file']}") for pages, row in awkward]
inbox += [(data, "aside", folder) for data, folder in aside]
rng.shuffle(inbox)
inbox += [(pdf(*plain[4][0]), "aside", "duplicates"), (pdf(plain[7][0][0] + "\nCOPY"), "aside", "duplicates")]
moves = {"plain": {}, "awkward": {}, "aside": {}}
for (data, group, target), scan in zip(inbox, scans, strict=False):
    write(f"inbox/{scan}", data)
    moves[group][f"inbox/{scan}"] = f"{target}/{scan}" if group == "aside" else target
added = [row for _, row in plain + awkward]
values(**moves, added=added, register=register + added)
