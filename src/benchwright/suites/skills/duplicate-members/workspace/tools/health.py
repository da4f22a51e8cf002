"""Usage: health.py DB. Checks the file and its declared foreign keys."""

import sqlite3
import sys

db = sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True)
broken = db.execute("PRAGMA foreign_key_check").fetchall()
print(db.execute("PRAGMA integrity_check").fetchone()[0], "with", len(broken), "broken links")
sys.exit(bool(broken))
