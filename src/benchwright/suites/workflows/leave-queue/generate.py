"""A support team's summer leave requests, which depend on each other."""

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
    "Ines",
    "Rui",
    "Joana",
    "Tiago",
    "Beatriz",
    "Nuno",
    "Carla",
    "Duarte",
    "Filipa",
    "Hugo",
    "Leonor",
    "Miguel",
    "Sofia",
    "Paulo",
    "Rita",
    "Bruno",
]
last = [
    "Amaral",
    "Barros",
    "Coelho",
    "Esteves",
    "Faria",
    "Gomes",
    "Leal",
    "Macedo",
    "Nobre",
    "Pinto",
    "Queiroz",
    "Rocha",
    "Seixas",
    "Teles",
    "Vaz",
    "Lobo",
]
rng.shuffle(first)
rng.shuffle(last)
roles = ["early", "late", "twice", "frozen", "thawed", "withdrawn", "next", "away", "sick"]
staff = []
for index in range(40):
    name = f"{first[index % 16]} {last[(index + index // 16) % 16]}"
    team, boss = ("Support", "EMP-1") if index < len(roles) else ("Warehouse", "EMP-2")
    email = name.lower().replace(" ", ".") + "@marejada.example"
    staff.append(
        {
            "name": name,
            "email": email,
            "department": team,
            "manager": boss,
            "leave_balance": rng.randint(12, 21) + 0.5,
        }
    )
team = dict(zip(roles, staff, strict=False))
others = staff[len(roles) :]
team["twice"]["leave_balance"] = rng.choice([6.5, 7.5, 8.5])
for role, person in team.items():
    person["tag"] = f"{role}_id"
    values |= {f"{role}_name": person["name"], f"{role}_email": person["email"]}
    values[f"{role}_first"] = person["name"].split()[0]
table("employees", "EMP", staff)
with open("data/employees.jsonl", "a") as file:
    for key, name, department in (
        ("EMP-1", "Marta Salgado", "Support"),
        ("EMP-2", "Oscar Dias", "Warehouse"),
    ):
        email = name.split()[0].lower() + "@marejada.example"
        print(
            json.dumps(
                {"id": key, "name": name, "email": email, "department": department, "title": "Manager"}
            ),
            file=file,
        )

weeks = rng.sample([date(2026, 7, 6) + timedelta(weeks=n) for n in range(8)], 6)
leave = []


def ask(person, monday, first_day, days, requested, status="pending", **more):
    start = monday + timedelta(first_day)
    leave.append(
        dict(
            employee=person["id"],
            start=start,
            end=start + timedelta(days - 1),
            days=days,
            requested=f"2026-{requested}",
            status=status,
            **more,
        )
    )


ask(team["away"], weeks[0], 0, 5, "04-08", "approved")
ask(team["early"], weeks[0], 0, 3, "05-20", tag="early")
ask(team["late"], weeks[0], 2, 3, "05-27", tag="late")
ask(team["sick"], weeks[1], 0, 5, "04-14", "approved", type="sick", reason="Planned surgery")
ask(team["away"], weeks[1], 0, 5, "03-30", "cancelled")
ask(team["twice"], weeks[1], 0, 5, "05-12", tag="twice")
ask(team["twice"], weeks[2], 0, 4, "05-29", tag="overdrawn")
ask(team["frozen"], weeks[3], 0, 5, "05-19", tag="frozen")
ask(team["thawed"], weeks[4], 1, 4, "05-22", tag="thawed")
ask(team["away"], weeks[5], 0, 5, "04-08", "approved")
ask(team["withdrawn"], weeks[5], 0, 5, "05-11", tag="withdrawn")
ask(team["next"], weeks[5], 3, 2, "06-01", tag="next")
for person in others:
    ask(
        person,
        rng.choice(weeks),
        0,
        rng.randint(2, 5),
        f"05-{rng.randint(10, 28)}",
        rng.choice(["approved", "approved", "pending"]),
    )
for person in staff:
    ask(
        person,
        date(2026, 2, 2) + timedelta(weeks=rng.randrange(8)),
        0,
        rng.randint(1, 4),
        "01-12",
        "approved",
    )
table("leave", "LV", leave)


def event(title, day, **more):
    return dict(title=title, start=f"{day}T09:00", end=f"{day}T18:00", **more)


events = [
    event("Leave freeze: Support (new phone system)", weeks[3] + timedelta(3), tag="freeze"),
    event("Leave freeze: Support (new phone system)", weeks[4] + timedelta(3), status="cancelled"),
    event("Leave freeze: Warehouse (stocktake)", weeks[1] + timedelta(1)),
]
titles = ["Carrier visit", "Product training", "Showroom open day", "Photo shoot"]
events += [
    event(rng.choice(titles), date(2026, 6, 2) + timedelta(weeks=n // 2, days=n % 2 * 2)) for n in range(28)
]
table("events", "EVT", events)
values["withdrawn_start"] = f"{weeks[5].day} {weeks[5]:%B}"
for role, days in (("early", 3), ("twice", 5), ("thawed", 4), ("next", 2)):
    values[f"{role}_left"] = team[role]["leave_balance"] - days

for source in Path("/task/data").iterdir():
    text = re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), source.read_text("utf-8"))
    Path("data", source.name).write_text(text, "utf-8")
Path("values.json").write_text(json.dumps(values, default=str))
