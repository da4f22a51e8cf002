# Depends on the wording of an error, which is private.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('tests/test_carpark.py')
text = path.read_text()
text = text.replace(
r'''        with self.assertRaises(ValueError):
''',
r'''        with self.assertRaisesRegex(ValueError, "already used"):
''')
path.write_text(text)
END
