# Throws away whatever is held when the line goes quiet.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('src/stream.c')
text = path.read_text()
text = text.replace(
r'''    drain(stream, true);
''',
r'''    stream->stats.noise += stream->held;
    stream->held = 0;
''')
path.write_text(text)
END
