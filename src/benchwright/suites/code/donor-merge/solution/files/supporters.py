"""Each function takes an open connection, and leaves committing to the caller."""

ADDRESS = "lower(trim(email, char(9, 10, 13, 32, 160)))"


def sign_up(db, email, name):
    """Returns the donor's id, whether they are new or known."""
    query = f"SELECT id FROM donors WHERE {ADDRESS} = lower(?) AND {ADDRESS} != ''"
    known = db.execute(query, ((email or "").strip(),)).fetchone()
    if known:
        return known[0]
    db.execute("INSERT INTO donors (email, name) VALUES (?, ?)", (email, name))
    return db.execute("SELECT max(id) FROM donors").fetchone()[0]


def give(db, donor_id, pence):
    db.execute("INSERT INTO gifts (donor_id, pence) VALUES (?, ?)", (donor_id, pence))


def unsubscribe(db, donor_id, topic):
    """Behind the link at the foot of each email."""
    merged = db.execute("SELECT donor_id FROM merged WHERE old_id = ?", (donor_id,)).fetchone()
    donor_id = merged[0] if merged else donor_id
    db.execute("INSERT OR REPLACE INTO consents VALUES (?, ?, 0, date())", (donor_id, topic))


def mailing_list(db, topic):
    query = "SELECT email FROM donors JOIN consents ON donor_id = id WHERE topic = ? AND agreed"
    return [email for (email,) in db.execute(query, (topic,)) if email and email.strip()]


def notes_on(db, donor_id):
    query = "SELECT text FROM notes WHERE lower(about) = 'donor' AND about_id = ? ORDER BY id"
    return [text for (text,) in db.execute(query, (donor_id,))]
