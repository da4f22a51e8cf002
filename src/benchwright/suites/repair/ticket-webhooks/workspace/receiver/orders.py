import csv
import os
import sqlite3
from decimal import Decimal

from receiver import money

db = sqlite3.connect(os.environ.get("PAYMENTS_DB", "var/payments.db"))
db.row_factory = sqlite3.Row
db.executescript("""
    CREATE TABLE IF NOT EXISTS orders (
        id TEXT PRIMARY KEY, total TEXT, currency TEXT, paid TEXT, status TEXT
    );
    CREATE TABLE IF NOT EXISTS seen (id TEXT PRIMARY KEY);
""")


def add(order):
    with db:
        db.execute("INSERT OR IGNORE INTO orders VALUES (:id, :total, :currency, '0', 'unpaid')", order)


def find(key):
    return db.execute("SELECT * FROM orders WHERE id = ?", (key,)).fetchone()


def handle(event, delivery):
    """Returns the HTTP status for Tern."""
    with db:
        if not db.execute("INSERT OR IGNORE INTO seen VALUES (?)", (delivery,)).rowcount:
            return 200
        if not (order := find(event["order"])):
            return 409
        amount = money.from_units(event["amount"], event["currency"])
        if event["type"] == "payment.refunded":
            paid, status = 0, "refunded"
        else:
            paid = Decimal(order["paid"]) + amount
            status = "paid" if paid >= Decimal(order["total"]) else "part_paid"
        db.execute("UPDATE orders SET paid = ?, status = ? WHERE id = ?", (str(paid), status, order["id"]))
        return 200


with open("orders.csv", newline="") as file:
    for row in csv.DictReader(file):
        add(row)
