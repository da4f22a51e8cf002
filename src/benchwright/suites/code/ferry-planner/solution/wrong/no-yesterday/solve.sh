# Misses yesterday's sailings that run past midnight.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('ferries/planner.py')
text = path.read_text()
text = text.replace(
r'''        for shift in range(-sailing.calls[-1].arrive.days, 3):
''',
r'''        for shift in range(3):
''')
path.write_text(text)
END
