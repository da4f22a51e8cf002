"""September's bank lines and ledger entries, with the awkward ones still open."""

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


parties = [
    "Akaroa Pots",
    "Bayside Bark",
    "Canterbury Seed",
    "Dunstan Freight",
    "Eastgate Fuel",
    "Fernlea Labels",
    "Greytown Tools",
    "Huia Netting",
    "Inland Water",
    "Kaimai Compost",
]
rng.shuffle(parties)
references = iter(rng.sample(range(4000, 9000), 90))
lines, pairs = [], []


def line(source, party, amount, day, reference, tag=None, **more):
    row = dict(
        tag=tag,
        source=source,
        date=date(2026, 9, 1) + timedelta(day - 1),
        party=party.upper() if source == "bank" else party,
        amount=amount,
        currency="NZD",
        reference=reference,
        **more,
    )
    lines.append(row)
    if tag:
        values.update({f"{tag}_{key}": row[key] for key in ("amount", "reference", "date")})
    return row


def entry(party, amount, day, tag=None, **more):
    return line("ledger", party, amount, day, f"K{next(references)}", tag, **more)


def money():
    return rng.randint(12000, 260000) / 100


for _ in range(32):
    party, amount, day = rng.choice(parties), -money(), rng.randint(1, 18)
    entry(party, amount, day, status="reconciled")
    line("bank", party, amount, day + rng.randint(0, 3), "", status="reconciled")
# A standing order: the same amount twice, of which only the first has cleared.
standing = -money()
entry(parties[0], standing, 21, "weekly")
line("bank", parties[0], standing, 23, "", "weekly_bank")
unpresented = [
    entry(parties[0], standing, 28, "waiting1"),
    entry(parties[1], -money(), 29, "waiting2"),
    entry(parties[2], -money(), 30, "waiting3"),
]
line("bank", parties[1], unpresented[1]["amount"], 31, "")
plain = entry(parties[3], -money(), 24, "plain")
line("bank", parties[3], plain["amount"], 28, "", "plain_bank")
once = entry(parties[4], -money(), 22, "once")
line("ledger", parties[4], once["amount"], 24, once["reference"], "again")
line("bank", parties[4], once["amount"], 25, "", "once_bank")
low, high, hundreds = rng.randint(1, 3), rng.randint(6, 9), rng.randint(4, 19) * 100
slip = entry(parties[5], -(hundreds + 10 * low + high + 0.5), 21, "slip")
line("bank", parties[5], -(hundreds + 10 * high + low + 0.5), 22, slip["reference"], "slip_bank")
first, second = money(), money()
entry("Lyttelton Garden Centre", first, 22, "part1")
entry("Sumner Garden Centre", second, 22, "part2")
entry("Sumner Garden Centre", money(), 32, "part3")
line("bank", "Harbourside Holdings", round(first + second, 2), 24, "", "batch")
line("bank", "Southern Bank", -rng.randint(2100, 4900) / 100, 30, "", "fee", description="Account fee")
table("transactions", "TXN", lines)
values["unpresented"] = round(-sum(row["amount"] for row in unpresented), 2)

for source in Path("/task/data").iterdir():
    text = re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), source.read_text("utf-8"))
    Path("data", source.name).write_text(text, "utf-8")
Path("values.json").write_text(json.dumps(values, default=str))
