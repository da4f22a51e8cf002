"""Run SQL files against the database in HIRE_DB."""

import os
import sqlite3
import sys
from pathlib import Path

db = sqlite3.connect(os.environ["HIRE_DB"])
for name in sys.argv[1:]:
    db.executescript(Path(name).read_text())
db.close()
