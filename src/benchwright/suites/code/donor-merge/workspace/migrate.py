import runpy
import sqlite3
import sys
from pathlib import Path


def migrate(path):
    db = sqlite3.connect(path, isolation_level=None)
    db.execute("PRAGMA foreign_keys = ON")
    for script in sorted((Path(__file__).parent / "migrations").glob("[0-9]*.py")):
        number = int(script.name[:3])
        if number > db.execute("PRAGMA user_version").fetchone()[0]:
            db.execute("BEGIN")
            with db:
                runpy.run_path(str(script))["up"](db)
                db.execute(f"PRAGMA user_version = {number}")
    db.close()


if __name__ == "__main__":
    migrate(sys.argv[1])
