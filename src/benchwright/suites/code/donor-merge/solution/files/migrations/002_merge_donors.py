"""Merges donors who share an address, as docs/data-policy.md says, and keeps them from splitting again."""

from collections import defaultdict

ADDRESS = "lower(trim(email, char(9, 10, 13, 32, 160)))"  # pasted addresses end in a no-break space


def up(db):
    rows = db.execute(f"SELECT id, {ADDRESS} FROM donors ORDER BY created, id").fetchall()
    first = {}
    kept = {who: first.setdefault(email, who) if email else who for who, email in rows}
    db.execute(
        "CREATE TABLE merged (old_id INTEGER PRIMARY KEY,"
        " donor_id INTEGER NOT NULL REFERENCES donors ON DELETE CASCADE)"
    )
    db.executemany("INSERT INTO merged VALUES (?, ?)", [pair for pair in kept.items() if pair[0] != pair[1]])

    # These would send receipts and overwrite the dates of updates.
    triggers = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
    for name, _ in triggers:
        db.execute(f"DROP TRIGGER {name}")
    merge_details(db, kept)
    consents = db.execute("SELECT * FROM consents ORDER BY day, agreed DESC").fetchall()
    db.executemany(
        "INSERT OR REPLACE INTO consents VALUES (?, ?, ?, ?)", [(kept[who], *rest) for who, *rest in consents]
    )
    for old, new in db.execute("SELECT * FROM merged").fetchall():
        db.execute("UPDATE gifts SET donor_id = ? WHERE donor_id = ?", (new, old))
        db.execute("UPDATE notes SET about_id = ? WHERE about_id = ? AND lower(about) = 'donor'", (new, old))
        db.execute("UPDATE event_tickets SET donor_id = ? WHERE donor_id = ?", (new, old))
        db.execute("DELETE FROM donors WHERE id = ?", (old,))
    for _, sql in triggers:
        db.execute(sql)
    db.execute(f"CREATE UNIQUE INDEX one_address ON donors ({ADDRESS}) WHERE {ADDRESS} != ''")
    # SQLite hands out the highest id plus one, which could now be an id in an old link.
    if kept and kept[max(kept)] != max(kept):
        db.execute(
            """CREATE TRIGGER fresh_id AFTER INSERT ON donors
            WHEN new.id <= (SELECT max(old_id) FROM merged) BEGIN
            UPDATE donors SET id = (SELECT max(old_id) + 1 FROM merged) WHERE id = new.id; END"""
        )


def merge_details(db, kept):
    details, given = defaultdict(dict), defaultdict(int)
    query = "SELECT id, name, phone, introduced_by, updated, given_pence FROM donors ORDER BY updated"
    for who, name, phone, introducer, updated, pence in db.execute(query).fetchall():
        introducer = None if kept.get(introducer) == kept[who] else kept.get(introducer)
        values = {"name": name, "phone": phone, "introduced_by": introducer, "updated": updated}
        details[kept[who]] |= {column: value for column, value in values.items() if value}
        given[kept[who]] += pence
    for who, values in details.items():
        values = {"introduced_by": None, **values, "given_pence": given[who]}
        settings = ", ".join(f"{column} = ?" for column in values)
        db.execute(f"UPDATE donors SET {settings} WHERE id = ?", (*values.values(), who))
