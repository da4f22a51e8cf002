# Merges the copies and loses the difference between them.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('shop/trade.py')
text = path.read_text()
text = text.replace(
r'''    base = rates.price(grams + 1 if grams < rates.HEAVIEST else grams) * 9 // 10
''',
r'''    base = rates.price(grams) * 9 // 10
''')
path.write_text(text)
END
