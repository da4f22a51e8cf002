"""Usage: migrate.py DB. Applies each pending migration in a transaction of its own."""

import sqlite3
import sys
from pathlib import Path

db = sqlite3.connect(f"file:{sys.argv[1]}?mode=rw", uri=True, isolation_level=None)
db.execute("PRAGMA foreign_keys = ON")
for path in sorted(Path(__file__).resolve().parents[1].glob("migrations/[0-9][0-9][0-9]*.sql")):
    number = int(path.name[:3])
    if number > db.execute("PRAGMA user_version").fetchone()[0]:
        try:
            db.executescript(f"BEGIN;\n{path.read_text()}\n;PRAGMA user_version = {number}; COMMIT;")
        except sqlite3.Error as error:
            sys.exit(f"{path.name} was rolled back: {error}")
        print("applied", path.name)
