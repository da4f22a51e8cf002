"""Amounts are never edited, so the backup's are right for every deposit that it has."""

import sqlite3

db = sqlite3.connect("data/hire.db")
db.execute("ATTACH 'backups/hire-0600.db' AS backup")
db.execute(
    "UPDATE deposits SET amount = (SELECT amount FROM backup.deposits b WHERE b.id = deposits.id)"
    " WHERE id IN (SELECT id FROM backup.deposits)"
)
db.commit()
