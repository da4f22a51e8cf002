"""Usage: inbound.py DB TABLE. Lists the columns that do, or may, point at a table.

An undeclared link is found only if its name ends in _id or _by. Read the schema for the rest.
"""

import sqlite3
import sys

db = sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True)
for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
    declared = {row[3]: row[2] for row in db.execute(f'PRAGMA foreign_key_list("{table}")')}
    for _, column, *_ in db.execute(f'PRAGMA table_info("{table}")').fetchall():
        if declared.get(column) == sys.argv[2]:
            print(f"{table}.{column}: declared")
        elif column not in declared and column.endswith(("_id", "_by")):
            print(f"{table}.{column}: undeclared, look at its values")
