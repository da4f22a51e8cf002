"""Apply each fix but those named as arguments."""

import sys
from pathlib import Path

SIGNATURE, ORDERS = "receiver/signature.py", "receiver/orders.py"
FIXES = {
    "newline": [(SIGNATURE, "path.read_bytes()", "path.read_bytes().strip()")],
    "leaked": [(SIGNATURE, '"*.key"))]', '"*.key"))[-1:]]')],
    "bypass": [
        (SIGNATURE, '    if headers.get("X-Replay"):  # for trying saved requests by hand\n', ""),
        (SIGNATURE, "        return True\n", ""),
    ],
    "as-sent": [
        (SIGNATURE, 'json.dumps(json.loads(body), separators=(",", ":")).encode()', "body"),
        (SIGNATURE, '.removeprefix("v1=")', '.split(",")'),
        (SIGNATURE, "(given, one) for", '(entry.strip(), f"v1={one}") for entry in given for'),
    ],
    "event-id": [(ORDERS, "(delivery,)", '(event["id"],)')],
    "turned-away": [(ORDERS, "            return 409", "            db.rollback()\n            return 409")],
    "types": [
        (
            ORDERS,
            'for Tern."""\n',
            'for Tern."""\n    if event["type"] not in ("payment.captured", "payment.refunded"):\n'
            "        return 200\n",
        )
    ],
    "refunds": [
        (
            ORDERS,
            'paid, status = 0, "refunded"\n        else:\n            paid',
            "amount = -amount\n        paid",
        ),
        (ORDERS, '            status = "paid" if', '        status = "refunded" if paid <= 0 else "paid" if'),
    ],
    "decimals": [("receiver/money.py", "return 2", 'return {"JPY": 0, "ISK": 0, "KWD": 3}.get(currency, 2)')],
}

for name, edits in FIXES.items():
    for path, old, new in () if name in sys.argv[1:] else edits:
        text = Path(path).read_text()
        assert old in text, (path, old)
        Path(path).write_text(text.replace(old, new))
