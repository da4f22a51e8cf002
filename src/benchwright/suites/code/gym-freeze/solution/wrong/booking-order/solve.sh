# Takes freezes in the order of booking.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('gym/freezes.py')
text = path.read_text()
text = text.replace(
r'''    member.freezes = sorted(freezes)
''',
r'''    member.freezes = freezes
''')
path.write_text(text)
END
