# Arrives as early, but does not leave as late as it could.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('ferries/planner.py')
text = path.read_text()
text = text.replace(
r'''            if way := ((0, when - at), ()) if pier == origin else ashore.get(pier):
''',
r'''            if way := ((0, at - when), ()) if pier == origin else ashore.get(pier):
''')
path.write_text(text)
END
