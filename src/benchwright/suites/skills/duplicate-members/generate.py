import json
import random
import shutil
import sqlite3
import sys
from datetime import date, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
GIVEN = ["Ada", "Bram", "Cleo", "Dev", "Esme", "Femi", "Gus", "Hana", "Ivo", "Jude"]
FAMILY = ["Okoro", "Lind", "Marsh", "Pike", "Quill", "Rao", "Stroud", "Tan"]


def make(path):
    """Writes a database, and returns what it should hold after the merge."""
    db = sqlite3.connect(path)
    for script in sorted(Path("/task/workspace/migrations").iterdir()):
        db.executescript(script.read_text())
    ids = rng.sample(range(1, 200), 199)
    days = [str(date(2016, 1, 1) + timedelta(n)) for n in rng.sample(range(3000), 900)]
    names = rng.sample([f"{a} {b}" for a in GIVEN for b in FAMILY], 56)
    people = [(name, name.lower().replace(" ", ".") + "@example.org") for name in names[:50]]
    people += [
        (names[20], people[20][1].replace(".", "", 1)),
        (names[21], people[21][1].replace("@", "+kid@")),
    ]
    people += zip(names[50:], [None, None, "", "", " ", " "], strict=True)
    members, holds, groups = {}, {}, []
    want = {"details": {}, "consent": {}, "holds": {}}
    for n, (name, email) in enumerate(people):
        group = [ids.pop() for _ in range(3 if n < 6 else 2 if n < 16 else 1)]
        spellings = [email, email and email.title(), email and f" {email} "]
        spellings = rng.sample(spellings, len(group)) if len(group) > 1 else [email]
        for place, joined in enumerate(sorted(days.pop() for _ in group)):
            blank = (place == 0 and n % 2 == 0) or (place == 2 and n == 2)
            phone = rng.choice([None, ""]) if blank else f"07700 900{rng.randrange(1000):03}"
            news = int(not ((n % 3 == 0 and place == 1) or (n % 7 == 1 and place == 0)))
            members[group[place]] = [group[place], name, spellings[place], phone, news, joined, None]
            for tool in {n % 9 + 1, rng.randint(1, 200)} if n < 25 else ():
                holds[group[place], tool] = days.pop()
        phones = [members[each][3] for each in [group[0], *group[:0:-1]]]
        want["details"][group[0]] = [name, next(filter(None, phones), "")]
        want["consent"][group[0]] = min(members[each][4] for each in group)
        groups.append(group)
    kept = {each: group[0] for group in groups for each in group}
    members[groups[3][0]][6] = groups[3][1]
    for n in range(30, 42):
        members[groups[n][0]][6] = groups[n - 26][-1]
    loans = [(n, rng.choice(list(members)), rng.randint(1, 200)) for n in range(1, 240)]
    notes = [(n, rng.choice(["member", "tool"]), rng.choice(list(members))) for n in range(1, 120)]
    db.executemany("INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)", members.values())
    db.executemany("INSERT INTO tools VALUES (?, ?)", [(n, f"Item {n}") for n in range(1, 201)])
    db.executemany("INSERT INTO loans VALUES (?, ?, ?)", loans)
    db.executemany("INSERT INTO holds VALUES (?, ?, ?)", [(*key, day) for key, day in holds.items()])
    db.executemany("INSERT INTO notes VALUES (?, ?, ?, 'See the desk diary')", notes)
    db.commit()
    db.execute("PRAGMA user_version = 2")
    db.close()
    earliest = {(kept[m], tool): day for (m, tool), day in sorted(holds.items(), key=lambda h: h[1])[::-1]}
    sponsors = {each: kept.get(members[each][6]) for each in want["details"]}
    return {
        "survivors": [[each] for each in want["details"]],
        "details": [[each, *values] for each, values in want["details"].items()],
        "consent": list(want["consent"].items()),
        "holds": [[*key, day] for key, day in earliest.items()],
        "loans": [[n, kept[member], tool] for n, member, tool in loans],
        "notes": [[n, kind, kept[each] if kind == "member" else each] for n, kind, each in notes],
        "sponsors": [[each, None if sponsor == each else sponsor] for each, sponsor in sponsors.items()],
        "logged": [[old, new] for old, new in kept.items() if old != new],
    }


Path("workspace").mkdir()
Path("grading").mkdir()
expected = {"live": make("workspace/club.db"), "eastside": make("grading/eastside.db")}
shutil.copy("workspace/club.db", "grading/before.db")
Path("grading/expected.json").write_text(json.dumps(expected))
