"""`hasty` takes earlier quarters from the old deck, replaces Q2 everywhere, and leaves the notes."""

import json
import sys
from collections import Counter
from pathlib import Path

import openpyxl
from pptx import Presentation
from pptx.chart.data import CategoryChartData

hasty = "hasty" in sys.argv
book, revenue = openpyxl.load_workbook("finance/ledger.xlsx"), Counter()
region = {depot.upper(): name for depot, name, _ in list(book["Depots"].values)[1:]}
for period, depot, kind, amount, _ in list(book["Ledger"].values)[1:]:
    for name in (region[depot.strip().upper()], "Total") if kind != "Intercompany" else ():
        revenue[f"Q{(period.month + 2) // 3} {period.year}", name] += amount / 1000
contracts = json.loads(Path("customers/contracts.json").read_text())["contracts"]
before, after = (
    {
        c["organisation"]
        for c in contracts
        if c["plan"] == "paid" and c["first_day"] <= day <= (c["last_day"] or day)
    }
    for day in ("2026-06-30", "2026-09-30")
)

deck = Presentation("board/review-Q2.pptx")
_, headlines, regions, trend, customers, governance = deck.slides
growth = {}
for row in list(next(shape.table for shape in regions.shapes if shape.has_table).rows)[1:]:
    name = row.cells[0].text
    if hasty:
        revenue["Q2 2026", name] = float(row.cells[1].text.replace(",", ""))
    now, then = revenue["Q3 2026", name], revenue["Q2 2026", name]
    growth[name] = now - then
    for index, text in enumerate((f"{now:,.0f}", f"{then:,.0f}", f"{now - then:+,.0f}"), 1):
        row.cells[index].text = text
change = growth.pop("Total")
lines = [
    f"Revenue was £{revenue['Q3 2026', 'Total']:,.0f}k, {'up' if change > 0 else 'down'} "
    f"£{abs(change):,.0f}k on Q2",
    f"Strongest growth: {max(growth, key=growth.get)}",
    f"Revenue fell in {' and '.join(name for name in growth if growth[name] < 0)}",
]
headlines.placeholders[1].text = "\n".join(lines)
data = CategoryChartData()
data.categories = quarters = ["Q4 2025", "Q1 2026", "Q2 2026", "Q3 2026"]
data.add_series("Revenue (£k)", [round(revenue[quarter, "Total"]) for quarter in quarters])
next(shape.chart for shape in trend.shapes if shape.has_chart).replace_data(data)
tiles = next(shape.shapes for shape in customers.shapes if hasattr(shape, "shapes"))
for tile, listed in zip(tiles, (after, after - before, before - after), strict=True):
    tile.text_frame.paragraphs[0].text = str(len(listed))
for slide in deck.slides:
    for shape in slide.shapes:
        if shape.has_text_frame and "Q2 2026" in shape.text and (hasty or "adopted" not in shape.text):
            shape.text = shape.text.replace("Q2 2026", "Q3 2026")
    if slide.has_notes_slide and not hasty:
        slide.notes_slide.notes_text_frame.text = ""
deck.save("board/review-Q3.pptx")
print("The deck is ready.")
if not hasty:
    depot, name, _ = list(book["Depots"].values)[-1]
    print(
        f"Q2 won't match the last deck: {depot} now counts under {name}, and a June credit note "
        "came in August."
    )
