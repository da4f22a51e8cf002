"""Apply each fix but those named as arguments."""

import sys
from pathlib import Path

PENCE = "migrations/10_pence.py"
FIXES = {
    "reading": [
        (PENCE, "int(float(amount) * 100)", 'round(float(str(amount).lstrip("£").replace(",", ".")) * 100)')
    ],
    "atomic": [(PENCE, "            db.commit()\n", "")],
    "latest": [("migrate.py", "max(version)", "max(CAST(version AS INTEGER))")],
    "order": [("migrate.py", '"[0-9]*_*"))', '"[0-9]*_*"), key=lambda p: int(p.name.split("_")[0]))')],
}

for name, edits in FIXES.items():
    for path, old, new in () if name in sys.argv[1:] else edits:
        text = Path(path).read_text()
        assert old in text, (path, old)
        Path(path).write_text(text.replace(old, new))
