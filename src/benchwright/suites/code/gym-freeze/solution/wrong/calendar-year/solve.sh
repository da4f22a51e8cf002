# Counts the allowance by calendar year.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('gym/freezes.py')
text = path.read_text()
text = text.replace(
r'''    return day.year - ((day.month, day.day) < (member.joined.month, member.joined.day))
''',
r'''    return day.year
''')
path.write_text(text)
END
