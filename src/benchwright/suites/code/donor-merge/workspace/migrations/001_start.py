SCHEMA = """
CREATE TABLE donors (
    id INTEGER PRIMARY KEY, email TEXT, name TEXT NOT NULL, phone TEXT,
    introduced_by INTEGER REFERENCES donors ON DELETE SET NULL,
    created TEXT NOT NULL DEFAULT (date()), updated TEXT NOT NULL DEFAULT (date()),
    given_pence INTEGER NOT NULL DEFAULT 0
)

CREATE TABLE gifts (
    id INTEGER PRIMARY KEY, donor_id INTEGER NOT NULL REFERENCES donors ON DELETE CASCADE,
    pence INTEGER NOT NULL, day TEXT NOT NULL DEFAULT (date()), refunded INTEGER NOT NULL DEFAULT 0
)

CREATE TABLE consents (
    donor_id INTEGER NOT NULL REFERENCES donors ON DELETE CASCADE,
    topic TEXT NOT NULL, agreed INTEGER NOT NULL, day TEXT NOT NULL, PRIMARY KEY (donor_id, topic)
)

CREATE TABLE notes (id INTEGER PRIMARY KEY, about TEXT NOT NULL, about_id INTEGER NOT NULL, text TEXT)

CREATE TABLE declarations (id INTEGER PRIMARY KEY, form TEXT NOT NULL, since TEXT NOT NULL, until TEXT)

CREATE TABLE outbox (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, gift_id INTEGER NOT NULL)

CREATE TRIGGER gift_made AFTER INSERT ON gifts WHEN NOT new.refunded BEGIN
    UPDATE donors SET given_pence = given_pence + new.pence WHERE id = new.donor_id;
    INSERT INTO outbox (kind, gift_id) VALUES ('receipt', new.id);
END

CREATE TRIGGER gift_moved AFTER UPDATE OF donor_id ON gifts BEGIN
    INSERT INTO outbox (kind, gift_id) VALUES ('receipt', new.id);
END

CREATE TRIGGER donor_edited AFTER UPDATE OF email, name, phone, introduced_by ON donors BEGIN
    UPDATE donors SET updated = date() WHERE id = new.id;
END
"""


def up(db):
    for statement in SCHEMA.split("\n\n"):
        db.execute(statement)
