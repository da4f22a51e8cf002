# Marks a call as seen before it has a rate.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('rating/rater.py')
text = path.read_text()
text = text.replace(
r'''            return 0
        rate = self._rate_for(call)
''',
r'''            return 0
        self._seen.add((call.switch, call.id))
        rate = self._rate_for(call)
''')
path.write_text(text)
END
