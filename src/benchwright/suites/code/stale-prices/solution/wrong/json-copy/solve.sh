# Copies through JSON, which turns dates into text.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('src/catalogue.js')
text = path.read_text()
text = text.replace(
r'''    return structuredClone(await entry.value);
''',
r'''    return JSON.parse(JSON.stringify(await entry.value));
''')
path.write_text(text)
END
