import sqlite3
from datetime import date, timedelta
from pathlib import Path

from rewrites import HERE, gate, module, rng

module("reports.py", LATE_DAYS=rng.randrange(7, 29), QUIET_DAYS=rng.randrange(35, 91))
gate()

GOODS = ["Napkins", "Rapeseed oil", "Flour", "Foil", "Tumblers", "Detergent", "Coffee", "Chips"]
products = [(f"P{n:03}", f"{GOODS[n % 8]}, case of {6 * (1 + n // 8)}") for n in range(64)]
months = [f"{year}-{month:02}-01" for year in range(2017, 2027) for month in range(1, 13)]
prices = {sku: rng.randrange(400, 6000) for sku, _ in products}
tables = {
    "customers": [(n, f"Training account {n}", 1 if 1 < n <= 300 else None) for n in range(1, 901)],
    "products": products,
    "prices": [(None, sku, None, day, prices[sku] + n) for sku in prices for n, day in enumerate(months)],
    "orders": [],
    "lines": [],
    "deliveries": [],
    "payments": [],
}
for number, offset in enumerate(sorted(rng.randrange(700) for _ in range(6000)), 1):
    day, customer, value = date(2025, 1, 1) + timedelta(offset), rng.randint(1, 900), 0
    depot = rng.choice(["Leeds", "York"])
    tables["orders"].append((depot, number, customer, str(day), "firm"))
    for sku in rng.sample(sorted(prices), rng.randint(1, 3)):
        line, qty = len(tables["lines"]) + 1, rng.randint(1, 12)
        tables["lines"].append((line, depot, number, sku, qty, prices[sku]))
        tables["deliveries"].append((None, line, str(day), qty))
        value += qty * prices[sku]
    tables["payments"].append((None, customer, str(day + timedelta(28)), value))

Path("workspace/samples").mkdir()
with sqlite3.connect("workspace/samples/training.sqlite") as db:
    db.executescript((HERE / "workspace/schema.sql").read_text())
    for table, rows in tables.items():
        db.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)
