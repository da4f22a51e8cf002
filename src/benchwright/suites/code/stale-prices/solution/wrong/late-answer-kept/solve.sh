# Drops the pending look-up, but stores its answer when it comes.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('src/catalogue.js')
text = path.read_text()
text = text.replace(
r'''        if (pending.get(key) === entry) remember(key, entry);
''',
r'''        remember(key, entry);
''')
path.write_text(text)
END
