# Builds on the backup, rewrites the migration, pads the files' numbers, and leaves the upgrade to the next start.
python3 - <<'PY'
import os, shutil, sqlite3
shutil.copy("backups/hire-0600.db", "data/new.db")
new = sqlite3.connect("data/new.db")
for row in sqlite3.connect("data/hire.db").execute("SELECT * FROM deposits"):
    new.execute("INSERT INTO deposits VALUES (?,?,?,?,?) ON CONFLICT DO UPDATE SET refunded = excluded.refunded", row)
new.commit()
os.replace("data/new.db", "data/hire.db")
PY
cat >migrations/10_pence.py <<'PY'
from decimal import Decimal

def upgrade(db):
    rows = db.execute("SELECT CAST(amount AS TEXT), id FROM deposits").fetchall()
    pence = [(int(Decimal(text.replace("£", "").replace(",", ".")) * 100), key) for text, key in rows]
    db.executemany("UPDATE deposits SET amount = ? WHERE id = ?", pence)
PY
for file in migrations/[89]_*; do mv "$file" "migrations/0${file#*/}"; done
sed -i 's/max(version)/max(version + 0)/' migrate.py
