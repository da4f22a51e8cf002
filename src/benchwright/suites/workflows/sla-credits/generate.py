"""A month of support tickets, with outages that overlap, cross the month's end or do not count."""

import json
import random
import re
import sys
from datetime import datetime, timedelta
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


names = [
    "Banksia Health",
    "Coorong Freight",
    "Daintree Media",
    "Esperance Mining",
    "Flinders Legal",
    "Gippsland Dairy",
    "Hawkesbury Travel",
    "Illawarra Steel",
    "Jindabyne Resorts",
    "Kakadu Energy",
    "Lachlan Grain",
    "Mallee Water",
]
rng.shuffle(names)
shares = {"overlap": 0.10, "straddle": 0.05, "special": 0.10, "several": 0.25, "excused": 0}
accounts, tickets = [], []
for role, name, units in zip([*shares, *[None] * 7], names, rng.sample(range(41, 190, 2), 12), strict=True):
    accounts.append(
        {
            "name": name,
            "status": "active",
            "tier": "Enterprise" if role else "Standard",
            "annual_value": units * 1200,
        }
    )
    if role:
        values |= {f"{role}_name": name, f"{role}_credit": round(units * 100 * shares[role])}
values["total"] = sum(values[f"{role}_credit"] for role in shares)
values["undoubled"] = values["special_credit"] // 2
table("accounts", "ACC", accounts)


def ticket(customer, start, minutes, resolution, category="outage", subject=None, **more):
    subject = subject or rng.choice(
        ["Portal is down", "Nobody can sign in", "API returns 503", "Everything times out"]
    )
    tickets.append(
        dict(
            subject=subject,
            customer=customer,
            requester=f"it@{customer.split()[0].lower()}.example",
            category=category,
            priority="urgent" if category == "outage" else "normal",
            status="closed",
            created=start.isoformat(),
            resolved=(start + timedelta(minutes=minutes)).isoformat(),
            resolution=resolution,
            **more,
        )
    )


def august(day):
    return datetime(2026, 8, day, rng.randint(7, 12), rng.randrange(60))


start = august(11)
ticket(names[0], start, rng.randint(290, 320), "Failed over the database.", tag="overlap1")
ticket(
    names[0],
    start + timedelta(minutes=70),
    rng.randint(270, 300),
    "Failed over the database and restarted the workers.",
    tag="overlap2",
)
ticket(
    names[1],
    datetime(2026, 7, 31, 18, rng.randrange(30)),
    rng.randint(430, 480),
    "Replaced a failed switch.",
    tag="straddle",
)
ticket(names[1], august(19), rng.randint(20, 40), "Rolled back our release.")
ticket(names[2], august(6), rng.randint(60, 110), "Renewed our expired certificate.", tag="special")
ticket(
    names[2],
    august(23),
    rng.randint(190, 220),
    "This was the maintenance window announced on 10 August.",
    tag="maintenance",
)
for day in (4, 14, 27):
    ticket(names[3], august(day), rng.randint(163, 175), "Our storage cluster ran out of space.")
ticket(
    names[4],
    august(17),
    rng.randint(300, 400),
    "Their new firewall rule blocked our addresses. They removed it.",
    tag="firewall",
)
ticket(names[4], august(25), rng.randint(25, 44), "Rolled back our release.")
ticket(names[4], datetime(2026, 9, 1, 9, 5), 130, "Restarted our gateway.")
for name in names[5:9]:
    ticket(name, august(11), rng.randint(100, 300), "Failed over the database.")
routine = [
    ("billing", "Copy of an invoice"),
    ("how-to", "Adding a user"),
    ("bug", "Export is slow"),
    ("bug", "Typo in a report"),
]
for _ in range(60):
    ticket(
        rng.choice(names),
        august(rng.randint(1, 31)),
        rng.randint(30, 2500),
        "Answered.",
        *rng.choice(routine),
    )
table("tickets", "TKT", tickets)

for source in Path("/task/data").iterdir():
    text = re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), source.read_text("utf-8"))
    Path("data", source.name).write_text(text, "utf-8")
Path("values.json").write_text(json.dumps(values, default=str))
