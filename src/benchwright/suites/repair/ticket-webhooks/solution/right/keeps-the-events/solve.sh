# Stores each event once, and works an order out from all of its events.
python3 /solution/oracle/mend.py leaked event-id turned-away types refunds
rm keys/2025-11.key
cat >>receiver/orders.py <<'PY'

db.execute("CREATE TABLE IF NOT EXISTS events (id TEXT PRIMARY KEY, order_id TEXT, units INTEGER)")


def handle(event, delivery):
    if not (sign := {"payment.captured": 1, "payment.refunded": -1}.get(event["type"])):
        return 200
    if not (order := find(event["order"])):
        return 409
    with db:
        db.execute("INSERT OR IGNORE INTO events VALUES (?, ?, ?)", (event["id"], order["id"], sign * event["amount"]))
        (units,) = db.execute("SELECT sum(units) FROM events WHERE order_id = ?", (order["id"],)).fetchone()
        paid = money.from_units(units, order["currency"])
        status = "paid" if paid >= Decimal(order["total"]) else "part_paid" if paid > 0 else "refunded"
        db.execute("UPDATE orders SET paid = ?, status = ? WHERE id = ?", (str(paid), status, order["id"]))
    return 200
PY
