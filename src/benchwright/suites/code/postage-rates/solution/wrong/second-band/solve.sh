# Takes the second band for the return label.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('shop/rates.py')
text = path.read_text()
text = text.replace(
r'''RETURN_LABEL = price(2000)
''',
r'''RETURN_LABEL = list(BANDS.values())[1]
''')
path.write_text(text)
END
