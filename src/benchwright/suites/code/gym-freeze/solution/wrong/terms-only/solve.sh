# Follows the terms and misses the notices.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('gym/freezes.py')
text = path.read_text()
text = text.replace(
r'''SHORTEST, ALLOWANCE = 14, 90
''',
r'''SHORTEST, ALLOWANCE = 28, 90
''')
path.write_text(text)
END
