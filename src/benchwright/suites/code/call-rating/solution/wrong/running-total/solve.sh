# Keeps one total a month, as if calls came in order.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('rating/rater.py')
text = path.read_text()
text = text.replace(
r'''            left = self._allowances.get(call.customer, 0) - month.until(call.start)
''',
r'''            left = self._allowances.get(call.customer, 0) - month.until(call.start[:8] + "31 23:59:59")
''')
path.write_text(text)
END
