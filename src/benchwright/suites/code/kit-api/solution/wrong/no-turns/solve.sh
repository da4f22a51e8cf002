# Right one request at a time, wrong when they overlap.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('src/server.js')
text = path.read_text()
text = text.replace(
r'''  const inTurn = (work) => (last = last.catch(() => {}).then(work));
''',
r'''  const inTurn = (work) => work();
''')
path.write_text(text)
END
