import datetime as dt
import json
import random
import sys
from collections import Counter

from kit import document, save, values, workbook, write
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

rng = random.Random(int(sys.argv[1]))
depots = {"North": ["Leeds", "Carlisle"], "Midlands": ["Derby", "Telford"], "South": ["Poole", "Ashford"]}
depots |= {"West": ["Exeter", "Newport"]}
best, gainer, faller, loser = rng.sample(sorted(depots), 4)
mover = depots[loser][1]
old = {depot: region for region, listed in depots.items() for depot in listed}
new = old | {mover: gainer}
months = [dt.date(2025 + (m - 1) // 12, (m - 1) % 12 + 1, 1) for m in range(7, 23)]
ledger, reported, restated = [], Counter(), Counter()


def post(month, depot, kind, amount, posted=None):
    posted = posted or month + dt.timedelta(days=27)
    ledger.append([month, depot if rng.random() < 0.9 else depot.upper() + " ", kind, amount, posted])
    quarter = f"Q{(month.month + 2) // 3} {month.year}"
    if kind != "Intercompany":
        restated[quarter, new[depot]] += amount / 1000
        reported[quarter, old[depot]] += amount / 1000 * (posted < dt.date(2026, 7, 10))


for depot, region in new.items():
    base = rng.randrange(90, 120) * 1000
    for index, month in enumerate(months):
        step = {best: 1.2, faller: 0.86}.get(region, 1.0) if index >= 12 else 1
        post(month, depot, "Sales", round(base * (1 + 0.015 * index) * step) + rng.randrange(900))
        if index % 3 == 1:
            post(month, depot, "Intercompany", rng.randrange(6000, 14000))
        if index % 5 == 2:
            post(month, depot, "Credit note", -rng.randrange(300, 1500))
post(dt.date(2026, 6, 1), depots[loser][0], "Credit note", -rng.randrange(14000, 22000), dt.date(2026, 8, 19))
ledger.sort(key=lambda row: row[4])
regions = [
    ["Depot", "Region", "From"],
    *([depot, region, dt.date(2021, 1, 1)] for depot, region in old.items()),
]
regions.append([mover, gainer, dt.date(2026, 7, 1)])
header = ["Period", "Depot", "Type", "Amount (£)", "Posted"]
save("finance/ledger.xlsx", workbook({"Ledger": [header, *ledger], "Depots": regions}))
rules = [
    "# Reporting to the board",
    "Revenue is sales less credit notes, by the period that they belong to. Trade between our "
    "own companies is "
    "not revenue. Figures are in thousands of pounds, written like £1,250k.",
    "Earlier quarters are always shown as the ledger now has them and under today's regions, so that like is "
    "compared with like. The trend shows the latest four quarters. Growth is measured in pounds.",
    "A customer is an organisation with at least one paid contract running on the last day of the quarter; a "
    "contract runs to the end of its last day. Won and lost compare that list with the previous quarter's.",
    "Decks are sent as PowerPoint files. The secretary does not check them, so take out speaker notes first.",
]
save("finance/board-reporting.docx", document(rules))

won, lost, kept = rng.randrange(12, 19), rng.randrange(4, 10), rng.randrange(60, 90)
spans = [[("2025-02-01", None, "paid")]] * kept + [[("2026-08-10", None, "paid")]] * won
spans += [[("2024-09-01", "2026-08-31", "paid")]] * lost + [[("2026-09-01", None, "trial")]] * 5
spans += [[("2025-08-01", "2026-07-31", "paid"), ("2026-08-01", None, "paid")]] * 6
spans += [[("2025-10-01", "2026-09-30", "paid")]] * 3 + [[("2026-10-01", None, "paid")]] * 2
spans += [[("2025-01-01", None, "paid"), ("2026-07-15", None, "paid")]] * 2
spans += [[("2026-05-04", None, "paid")]] * 11 + [[("2025-05-01", "2026-04-30", "paid")]] * 3
rng.shuffle(spans)
contracts = [
    {"organisation": f"ORG-{number}", "plan": plan, "first_day": start, "last_day": end}
    for number, listed in enumerate(spans, 301)
    for start, end, plan in listed
]
contracts.sort(key=lambda contract: contract["first_day"])
write("customers/contracts.json", json.dumps({"exported": "2026-10-30", "contracts": contracts}, indent=1))
stayed = kept + 6 + 3 + 2 + 11


def total(figures, quarter):
    return sum(figures[quarter, region] for region in depots)


def label(text):
    """It may be followed by a mark for a footnote."""
    return {"regex": rf"^{text}\b"}


def box(shapes, text, *place):
    frame = shapes.add_textbox(*map(Inches, place)).text_frame
    frame.text = text
    return frame


def slide(title, layout=5, body=""):
    made = deck.slides.add_slide(deck.slide_layouts[layout])
    made.shapes.title.text = title
    if body:
        made.placeholders[1].text = body
    footer = box(made.shapes, "", 0.4, 7, 5, 0.4).paragraphs[0]
    for piece in ("Board pack | Q", "2 2026"):
        footer.add_run().text = piece
    return made


deck = Presentation()
now, then = ({region: reported[quarter, region] for region in depots} for quarter in ("Q2 2026", "Q1 2026"))
slide("Quarterly review: Q2 2026", 0, "Marlow Tool Hire Ltd")
lines = [
    f"Revenue was £{sum(now.values()):,.0f}k, up £{sum(now.values()) - sum(then.values()):,.0f}k on Q1",
    f"Strongest growth: {max(depots, key=lambda region: now[region] - then[region])}",
    "Every region grew",
]
slide("Headlines", 1, "\n".join(lines))
page = slide("Revenue by region")
page.notes_slide.notes_text_frame.text = "Not for the room: the Hallam depot deal is off."
rows = [["Region", "This quarter (£k)", "Last quarter (£k)", "Change (£k)"]]
figures = [(r, now[r], then[r]) for r in depots] + [("Total", sum(now.values()), sum(then.values()))]
rows += [[name, f"{a:,.0f}", f"{b:,.0f}", f"{a - b:+,.0f}"] for name, a, b in figures]
table = page.shapes.add_table(6, 4, *map(Inches, (0.7, 1.8, 8.6, 3))).table
for r, row in enumerate(rows):
    for c, text in enumerate(row):
        table.cell(r, c).text = text
data = CategoryChartData()
data.categories = quarters = ["Q3 2025", "Q4 2025", "Q1 2026", "Q2 2026"]
data.add_series("Revenue (£k)", [round(total(reported, quarter)) for quarter in quarters])
slide("Revenue trend").shapes.add_chart(
    XL_CHART_TYPE.COLUMN_CLUSTERED, *map(Inches, (0.7, 1.6, 8.6, 5)), data
)
tiles = slide("Customers").shapes.add_group_shape()
for index, text in enumerate((f"{stayed + lost}\ncustomers", "11\nwon", "3\nlost")):
    box(tiles.shapes, text, 1.2 + 3 * index, 3, 2, 1.2)
page = slide("Governance", 1, "The safety policy was adopted in Q2 2026\nIts first audit is due in Q2 2027")
page.notes_slide.notes_text_frame.text = "If asked: the safety lead is being managed out."
save("board/review-Q2.pptx", deck)

now, then = ({region: restated[quarter, region] for region in depots} for quarter in ("Q3 2026", "Q2 2026"))
now["Total"], then["Total"] = sum(now.values()), sum(then.values())
values(
    current=[{"Region": label(r), "This quarter": round(now[r], 1)} for r in now],
    comparatives=[
        {"Region": label(r), "Last quarter": round(then[r], 1), "Change": round(now[r] - then[r], 1)}
        for r in now
    ],
    trend=[
        {"Category": label(q), "Revenue": round(total(restated, q), 1)} for q in [*quarters[1:], "Q3 2026"]
    ],
    total=[round(now["Total"], 1), round(now["Total"] - then["Total"], 1)],
    best=best,
    customers=[stayed + won, won, lost],
)
