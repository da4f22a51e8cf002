"""Loan periods differ with the seed."""

import json
import random
import sys
from datetime import date, timedelta
from pathlib import Path

chance = random.Random(int(sys.argv[1]))
power, other = chance.randint(5, 13), chance.randint(15, 27)
renewal = chance.choice([days for days in range(5, 15) if days != power])
TODAY, OPEN_DAYS = date(2030, 4, 10), (2, 5)


def due(start, days):
    day = start + timedelta(days)
    while day.weekday() not in OPEN_DAYS:
        day += timedelta(1)
    return day


def written(day):
    return day.strftime("%d/%m/%Y")


minutes = {
    "2030-01.md": f"""\
# Committee, January

1. The gutter. Still leaking.
2. **Due dates.** Agreed in principle: {other} days for everything, with a fine of 20p a day.
   To be settled next time.
3. Opening. From February the shed opens on Wednesdays and Saturdays only. Mondays were not worth the heating.
""",
    "2030-03.md": f"""\
# Committee, March

1. The gutter. Ines has a ladder out and will look.
2. **Due dates**, settled. Power tools go out for {power} days and the rest as proposed in January.
   Nothing can be due on a day when the shed is shut, so it rolls on to the next opening. This covers
   what is already out, counting from the day it was taken. No fines after all.
3. The page should show each loan's due date, written as the other dates are, and say "Overdue" in its
   row from the day after.
4. A "Renew" button in the row adds {renewal} days to the due date shown, rolling on in the same way.
   Once a loan, and not if it is already overdue. Rafiq wanted twice; lost 2 to 5.
5. Nobody borrows while they have something overdue. Volunteers are not careful with capitals.
6. A "Chase list" button downloads the overdue loans for Rafiq's spreadsheet, as a CSV with the columns
   member, tool (its name), due and days_late.
""",
}
Path("workspace/minutes").mkdir(parents=True)
for name, text in minutes.items():
    Path("workspace/minutes", name).write_text(text)

drill, ladder = due(date(2030, 3, 2), power), due(date(2030, 4, 9), other)
values = {
    "periods": {"power": power, "other": other, "renewal": renewal},
    "edge_out": written(TODAY - timedelta(other + 2)),
    "drill_due": written(drill),
    "drill_late": (TODAY - drill).days,
    "ladder_due": written(ladder),
    "ladder_renewed": written(due(ladder, renewal)),
    "jigsaw_due": written(due(TODAY, power)),
}
Path("values.json").write_text(json.dumps(values))
