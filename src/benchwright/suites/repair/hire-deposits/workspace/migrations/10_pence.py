"""Pounds become whole pence."""

BATCH = 50


def pence(amount):
    return int(float(amount) * 100)


def upgrade(db):
    rows = db.execute("SELECT id, amount FROM deposits ORDER BY id").fetchall()
    for done, (key, amount) in enumerate(rows, 1):
        db.execute("UPDATE deposits SET amount = ? WHERE id = ?", (pence(amount), key))
        if done % BATCH == 0:
            db.commit()
            print("converted up to id", key)
