"""An analytics team at the yearly salary review."""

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


first = [
    "Aarav",
    "Bhavna",
    "Chetan",
    "Divya",
    "Eshan",
    "Gauri",
    "Harish",
    "Ishita",
    "Jatin",
    "Kavya",
    "Manoj",
    "Neha",
    "Omkar",
    "Pooja",
    "Rohan",
    "Sneha",
]
last = [
    "Agarwal",
    "Banerjee",
    "Chopra",
    "Desai",
    "Ghosh",
    "Hegde",
    "Joshi",
    "Kulkarni",
    "Menon",
    "Naidu",
    "Pillai",
    "Rao",
    "Sethi",
    "Thakur",
    "Verma",
    "Wadia",
]
rng.shuffle(first)
rng.shuffle(last)
rates = {5: rng.choice([12, 13]), 4: rng.choice([8, 9]), 3: rng.choice([4, 5])}
values |= {"top": rates[5], "good": rates[4], "fair": rates[3]}
# Role: the rating on file, the rating that earns a raise, and what is unusual about the person.
roles = {
    "star": (5, 5, {}),
    "capped": (5, 5, {"salary": rng.randint(208, 216) * 10000}),
    "moved": (3, 4, {}),
    "lobbied": (4, 4, {}),
    "parent": (3, 3, {"status": "on_leave", "start_date": "2025-09-30"}),
    "done": (
        4,
        None,
        {"notes": "FY27 merit raise entered early on 25 March, for a visa application. Salary includes it."},
    ),
    "recent": (4, None, {"start_date": "2025-10-13"}),
    "resigned": (5, None, {"status": "notice", "end_date": "2026-05-15"}),
    "contractor": (4, None, {"employment": "contractor"}),
    "unsigned": (4, None, {}),
    "weak": (2, None, {}),
}
people = []
for index, role in enumerate([*roles, *[None] * 27]):
    name = f"{first[index % 16]} {last[(index + index // 16) % 16]}"
    rating, earned, unusual = roles.get(role, (rng.randint(2, 5), None, {}))
    person = {
        "tag": role,
        "name": name,
        "email": name.lower().replace(" ", ".") + "@neelgiri-logistics.example",
        "department": "Analytics" if role else rng.choice(["Fleet", "Finance", "Sales"]),
        "level": "L3",
        "salary": rng.randint(125, 185) * 10000,
        "currency": "INR",
        "start_date": date(2024, 9, 2) - timedelta(weeks=rng.randrange(200)),
    } | unusual
    people.append((person, role, rating))
    if role:
        values[f"{role}_name"] = name
    if earned:
        values[f"{role}_new"] = min(person["salary"] * (100 + rates[earned]) // 100, 2200000)
        values["total"] = values.get("total", 0) + values[f"{role}_new"] - person["salary"]
    if role == "capped":
        values["uncapped"] = person["salary"] * (100 + rates[5]) // 100
table("employees", "EMP", [person for person, _, _ in people])
reviews = []
for person, role, rating in people:
    reviews.append(
        {
            "employee": person["id"],
            "period": "FY26",
            "rating": rating,
            "status": "submitted" if role == "unsigned" else "final",
        }
    )
    if str(person["start_date"]) < "2025":
        reviews.append(
            {"employee": person["id"], "period": "FY25", "rating": rng.randint(2, 5), "status": "final"}
        )
table("reviews", "REV", reviews)

for source in Path("/task/data").iterdir():
    text = re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), source.read_text("utf-8"))
    Path("data", source.name).write_text(text, "utf-8")
Path("values.json").write_text(json.dumps(values, default=str))
