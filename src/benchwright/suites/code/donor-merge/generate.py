"""Makes the extract, and a database that stands for the live one. The notes' word for a donor varies too."""

import random
import sqlite3
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
schema = {}
exec((Path(__file__).parent / "workspace/migrations/001_start.py").read_text(), schema)
WORD = rng.choice(["supporter", "person", "contact", "member", "giver", "friend", "party", "individual"])
for name in (
    "workspace/supporters.py",
    "solution/files/supporters.py",
    "solution/files/migrations/002_merge_donors.py",
):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text((Path(__file__).parent / name).read_text().replace("'donor'", f"'{WORD}'"))
FIRST = ["Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gita", "Hugh", "Ines", "Joss"]
LAST = ["Ashby", "Brandt", "Coyle", "Dacre", "Eze", "Frost", "Gill", "Haddad"]


def days(count):
    return [
        f"{2018 + n // 336}-{n // 28 % 12 + 1:02}-{n % 28 + 1:02}" for n in rng.sample(range(1300), count)
    ]


def database(path, people, pasted):
    records = []
    for first, last in rng.sample([(a, b) for a in FIRST for b in LAST], people):
        email = f"{first}.{last}@example.org".lower()
        spellings = rng.sample([email, email.title(), f" {email}", f"{email.upper()} "], rng.randint(1, 4))
        spellings += rng.choice([[], [], [email.replace("@", "+home@")], [""], [None], [" "]])
        spellings += [f"{email}\xa0"] if pasted and len(records) % 7 == 0 else []
        records += [
            (spelling, rng.choice([f"{first} {last}", f"{first[0]}. {last}"]), email)
            for spelling in spellings
        ]
    rng.shuffle(records)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    db, ids = sqlite3.connect(path), range(1, len(records) + 1)
    schema["up"](db)
    # The events team's tool made this table, so no migration mentions it.
    db.execute("CREATE TABLE event_tickets (id INTEGER PRIMARY KEY, event TEXT, donor_id INTEGER)")
    for who, (email, name, person), created, updated in zip(
        ids, records, days(len(ids)), days(len(ids)), strict=True
    ):
        phone = rng.choice([None, "", f"01632 960{rng.randrange(1000):03}"])
        selves = [n for n in ids if records[n - 1][2] == person and n != who]
        introducer = rng.choice([None, None, rng.choice([n for n in ids if n != who]), *selves[:1]])
        row = who, email, name, phone, introducer, created, str(int(updated[:4]) + 4) + updated[4:]
        db.execute("INSERT INTO donors VALUES (?, ?, ?, ?, ?, ?, ?, 0)", row)
        for day in days(rng.randint(0, 3)):
            gift = who, rng.choice([500, 1000, 2500]), day, rng.random() < 0.15
            db.execute("INSERT INTO gifts (donor_id, pence, day, refunded) VALUES (?, ?, ?, ?)", gift)
        for topic in rng.sample(["appeals", "events", "news"], rng.randint(0, 3)):
            db.execute(
                "INSERT INTO consents VALUES (?, ?, ?, ?)",
                (who, topic, rng.random() < 0.6, f"202{rng.randint(3, 5)}-05-25"),
            )
        note = (
            rng.choice([WORD, WORD.title(), "gift"]),
            who,
            rng.choice(["Rang to thank", "Query", "Prefers post"]),
        )
        db.execute("INSERT INTO notes (about, about_id, text) VALUES (?, ?, ?)", note)
        if rng.random() < 0.4:
            form = rng.choice([f"D{who:05}", f"2018/{who}/{rng.randint(1, 2)}"])
            period = "2018-01-01", rng.choice([None, None, "2020-04-06"])
            db.execute("INSERT INTO declarations (form, since, until) VALUES (?, ?, ?)", (form, *period))
        if rng.random() < 0.3:
            ticket = rng.choice(["River walk", "Spring supper"]), who
            db.execute("INSERT INTO event_tickets (event, donor_id) VALUES (?, ?)", ticket)
    db.execute("DELETE FROM outbox WHERE id > 3")
    db.execute("PRAGMA user_version = 1")
    db.commit()
    db.close()


database("workspace/sample.db", 70, pasted=True)
# A test adds pasted addresses to a copy, so that missing them costs one criterion and not all.
database("grading/tests/hidden/live.db", 60, pasted=False)
