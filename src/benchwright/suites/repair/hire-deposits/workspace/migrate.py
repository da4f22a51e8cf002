import runpy
from pathlib import Path

from database import connect

db = connect()
db.execute("CREATE TABLE IF NOT EXISTS schema_versions (version TEXT, name TEXT)")
(latest,) = db.execute("SELECT max(version) FROM schema_versions").fetchone()

for path in sorted(Path(__file__).with_name("migrations").glob("[0-9]*_*")):
    version = path.name.split("_")[0]
    if int(version) <= int(latest or 0):
        continue
    print("applying", path.name)
    if path.suffix == ".sql":
        db.executescript("BEGIN;" + path.read_text())
    else:
        runpy.run_path(str(path))["upgrade"](db)
    db.execute("INSERT INTO schema_versions VALUES (?, ?)", (version, path.name))
    db.commit()
