import json
import random
import shutil
import sqlite3
import sys
from datetime import date, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
GIVEN = "Ada Bram Cleo Dev Esme Femi Gus Hana Ivo Jude Kit Lena Milo Nia Omar Pia Quin Rosa Sami Tess"
FAMILY = "Okoro Lind Marsh Pike Quill Rao Stroud Tan Usher Vance Webb Yates Zaman Abbot Bose Crane Dunn Eze"
NAMES = [f"{a} {b}{c}" for a in GIVEN.split() for b in FAMILY.split() for c in ("", "-Hale", "-Moss", "-Orr")]
PEOPLE, TRIPLES, REPEATED = 1400, 40, 160


def make(path):
    """Writes a database, and returns what it should hold after the merge."""
    db = sqlite3.connect(path)
    db.execute("PRAGMA synchronous = OFF")
    for script in sorted(Path("/task/workspace/migrations").iterdir()):
        db.executescript(script.read_text())
    ids = rng.sample(range(1, 2000), 1999)
    days = [str(date(2012, 1, 1) + timedelta(n)) for n in rng.sample(range(5000), 5000)]
    names = rng.sample(NAMES, PEOPLE + 6)
    people = [(name, name.lower().replace(" ", ".") + "@example.org") for name in names[:PEOPLE]]
    people += [
        (names[200], people[200][1].replace(".", "", 1)),
        (names[201], people[201][1].replace("@", "+kid@")),
    ]
    people += zip(names[PEOPLE:], [None, None, "", "", " ", " "], strict=True)
    members, holds, groups = {}, {}, []
    want = {"details": {}, "consent": {}, "holds": {}}
    for n, (name, email) in enumerate(people):
        group = [ids.pop() for _ in range(3 if n < TRIPLES else 2 if n < REPEATED else 1)]
        spellings = [email, email and email.title(), email and f" {email} "]
        spellings = rng.sample(spellings, len(group)) if len(group) > 1 else [email]
        if n < REPEATED and n % 16 == 7:
            spellings[rng.randrange(len(group))] = email + "\xa0\t\xa0\n"[n // 16 % 4]
        for place, joined in enumerate(sorted(days.pop() for _ in group)):
            blank = (place == 0 and n % 2 == 0) or (place == 2 and n == 2)
            phone = rng.choice([None, ""]) if blank else f"07700 900{rng.randrange(1000):03}"
            news = int(not ((n % 3 == 0 and place == 1) or (n % 7 == 1 and place == 0)))
            on_paper = joined < "2016" and n % 5 == 0
            written = "/".join(joined.split("-")[::-1]) if on_paper else joined
            members[group[place]] = [group[place], name, spellings[place], phone, news, written, None]
            for tool in {n % 9 + 1, rng.randint(1, 200)} if n < 250 else ():
                holds[group[place], tool] = days.pop()
        phones = [members[each][3] for each in [group[0], *group[:0:-1]]]
        want["details"][group[0]] = [name, next(filter(None, phones), "")]
        want["consent"][group[0]] = min(members[each][4] for each in group)
        groups.append(group)
    kept = {each: group[0] for group in groups for each in group}
    members[groups[3][0]][6] = groups[3][1]
    for n in range(300, 420):
        members[groups[n][0]][6] = groups[n - 296][-1]
    loans = [(n, rng.choice(list(members)), rng.randint(1, 200)) for n in range(1, 3000)]
    loans = [(*loan, rng.choice(list(members)) if rng.random() < 0.06 else None) for loan in loans]
    merged = {ids.pop(): groups[n][-1] for n in range(REPEATED - 6, REPEATED + 12)}
    notes = [(n, rng.choice(["member", "tool"]), rng.choice(list(members))) for n in range(1, 600)]
    db.executemany("INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)", members.values())
    db.executemany("INSERT INTO tools VALUES (?, ?)", [(n, f"Item {n}") for n in range(1, 2000)])
    db.executemany("INSERT INTO loans VALUES (?, ?, ?, ?)", loans)
    db.executemany("INSERT INTO merge_log VALUES (?, ?)", merged.items())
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
        "loans": [[n, kept[member], tool, kept.get(sent)] for n, member, tool, sent in loans],
        "notes": [[n, kind, kept[each] if kind == "member" else each] for n, kind, each in notes],
        "sponsors": [[each, None if sponsor == each else sponsor] for each, sponsor in sponsors.items()],
        "logged": [[old, kept[new]] for old, new in (kept | merged).items() if old != new],
    }


Path("workspace").mkdir()
Path("grading").mkdir()
expected = {"live": make("workspace/club.db"), "eastside": make("grading/eastside.db")}
shutil.copy("workspace/club.db", "grading/before.db")
Path("grading/expected.json").write_text(json.dumps(expected))
