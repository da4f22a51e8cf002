"""Three weeks on the packing line's clock."""

import json
import random
import re
import sys
from datetime import date, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
values = {}
Path("data").mkdir()


def table(name, prefix, rows):
    """Shuffle and number the rows, so that no id gives a case away. A row's tag names its id in `values`."""
    rng.shuffle(rows)
    for number, row in enumerate(rows, rng.randrange(100, 800)):
        row["id"] = f"{prefix}-{number}"
        if tag := row.pop("tag", None):
            values[tag] = row["id"]
    Path(f"data/{name}.jsonl").write_text("".join(json.dumps(row, default=str) + "\n" for row in rows))


names = rng.sample(
    [
        "Adam Kowal",
        "Beata Zajac",
        "Cezary Dudek",
        "Dorota Pawlak",
        "Filip Baran",
        "Grazyna Sowa",
        "Igor Wilk",
        "Jolanta Kruk",
        "Kamil Bak",
        "Lidia Gajda",
    ],
    8,
)
roles = ["forgot", "doubled", "rested", "self", "contractor", "other1", "other2", "other3"]
staff = [
    {
        "tag": role,
        "name": name,
        "email": name.lower().replace(" ", ".") + "@sosna-meble.example",
        "department": "Sawmill" if "other" in role else "Packing",
        "employment": "contractor" if role == "contractor" else "full_time",
        "salary": 168 * rate,
        "currency": "PLN",
        "notes": "Salary is monthly.",
    }
    for role, name, rate in zip(roles, names, rng.sample(range(32, 54, 2), 8), strict=True)
]
table("employees", "EMP", list(staff))
monday, holiday = date(2026, 5, 25), date(2026, 6, 4)
clock = []
values["total"] = 0
for role, person in zip(roles, staff, strict=True):
    worked = {monday + timedelta(n): rng.choice([8, 8, 8.5, 9, 10]) for n in range(-3, 22) if n % 7 < 5}
    worked[date(2026, 5, 30)] = rng.randint(4, 6)
    worked[holiday] = rng.randint(5, 7)
    if role in ("self", "rested"):
        del worked[holiday]
    if role == "rested":
        del worked[date(2026, 6, 11)]
        worked[date(2026, 6, 13)] = 6
        clock.append({"employee": person["id"], "date": "2026-06-11", "status": "leave", "hours": 8})
    if role == "forgot":
        worked[date(2026, 6, 9)] = 10
    for day, hours in worked.items():
        row = {
            "employee": person["id"],
            "date": day,
            "hours": 16 if (role, str(day)) == ("forgot", "2026-06-09") else hours,
        }
        clock += [dict(row) for _ in range(2 if (role, str(day)) == ("doubled", "2026-05-28") else 1)]
    if role in roles[:4]:
        weeks = [
            sum(h for day, h in worked.items() if (day - monday).days // 7 == week and day != holiday)
            for week in range(3)
        ]
        rate = person["salary"] / 168
        pay = rate * (1.5 * sum(max(hours - 40, 0) for hours in weeks) + 2 * worked.get(holiday, 0))
        values |= {f"{role}_name": person["name"], f"{role}_email": person["email"], f"{role}_pay": pay}
        values["total"] += pay
        if role == "forgot":
            values["uncorrected"] = pay + 6 * 1.5 * rate
table("attendance", "ATT", clock)

for source in Path("/task/data").iterdir():
    text = re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), source.read_text("utf-8"))
    Path("data", source.name).write_text(text, "utf-8")
Path("values.json").write_text(json.dumps(values, default=str))
