# Moves the gifts with the triggers on.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('migrations/002_merge_donors.py')
text = path.read_text()
text = text.replace(
r'''    triggers = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
''',
r'''    triggers = db.execute("SELECT name, sql FROM sqlite_master WHERE name = 'donor_edited'").fetchall()
''')
path.write_text(text)
END
