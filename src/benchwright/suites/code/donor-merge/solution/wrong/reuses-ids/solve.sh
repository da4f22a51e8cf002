# Lets a new donor take a merged donor's id.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('migrations/002_merge_donors.py')
text = path.read_text()
text = text.replace(
r'''    if kept and kept[max(kept)] != max(kept):
''',
r'''    if not kept:
''')
path.write_text(text)
END
