# Lets the trade surcharge follow the courier's.
set -e
bash /solution/oracle/solve.sh
python3 - <<'END'
from pathlib import Path

path = Path('shop/trade.py')
text = path.read_text()
text = text.replace(
r'''    return base + (CONTRACT_SURCHARGE if postcode[:2] in ("HS", "IV", "KW", "ZE", "IM") else 0)
''',
r'''    return base + (rates.REMOTE if postcode[:2] in ("HS", "IV", "KW", "ZE", "IM") else 0)
''')
path.write_text(text)
END
