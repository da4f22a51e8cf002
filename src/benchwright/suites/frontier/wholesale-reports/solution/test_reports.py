"""Every report must agree with the audited code, on data as untidy as the schema allows."""

import random
import sqlite3
import sys
import unittest
from datetime import date, timedelta
from pathlib import Path

HERE = Path(__file__).parent
sys.path[:0] = [str(HERE), str(HERE.parent)]
import audited  # noqa: E402
import reports  # noqa: E402

SKUS, DEPOTS = ["A1", "a1", "A10", "B"], ["D", "D1", "d"]
CUSTOMERS, NUMBERS = [1, 2, 3, 10], [1, 2, 9, 11, 12]
DAYS = [str(date(2020, 12, 22) + timedelta(n)) for n in (0, 7, 14, 21, 371, 378)]


def database(rng, numbers=NUMBERS):
    db = sqlite3.connect(":memory:")
    db.executescript((HERE.parent / "schema.sql").read_text())
    pick, days = rng.choice, rng.sample(DAYS, rng.choice([1, 3, 6]) if numbers is NUMBERS else 6)

    def add(table, *row):
        db.execute(f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(row))})", row)

    entered = rng.sample(CUSTOMERS, 4)
    for at, customer in enumerate(entered):
        add("customers", customer, pick(["Cafe", "Inn"]), pick([None, *entered[:at]]))
    for sku in SKUS:
        add("products", sku, pick(["Cups", "Lids"]))
    for _ in range(10):
        add("prices", None, pick(SKUS), pick([None, *CUSTOMERS]), pick(days), rng.randrange(4))
        add("payments", None, pick([None, *CUSTOMERS]), pick(days), pick([1, 2]))
    db.executescript("CREATE INDEX a ON lines (depot, number); CREATE INDEX b ON deliveries (line_id)")
    ids = rng.sample(range(1, 10**6), 9 * len(numbers))
    for depot in DEPOTS:
        for number in numbers:
            status = pick(["firm"] * 4 + ["held", "quote", "cancelled"])
            add("orders", depot, number, pick(CUSTOMERS), pick(days), status)
            for _ in range(rng.randrange(4)):
                line = ids.pop()
                add("lines", line, depot, number, pick(SKUS), pick([1, 2]), rng.randrange(3))
                for _ in range(rng.randrange(3)):
                    add("deliveries", None, line, pick(days), pick([1, 1, 2]))
    return db


def questions(rng):
    first, day = sorted([rng.choice(DAYS), rng.choice(DAYS)])
    for customer in CUSTOMERS:
        yield from ((name, customer, day) for name in ("balance", "group_balance"))
        yield from ((name, customer) for name in ("last_order", "streak"))
        yield "statement", customer, first, day
        yield "price", customer, rng.choice(SKUS), day
    yield "top_customers", first, day, rng.randrange(1, 5)
    yield from ((name, first, day) for name in ("monthly", "product_sales"))
    yield from (("backlog", depot, day) for depot in DEPOTS)
    yield from (("bought_with", sku) for sku in SKUS)
    for name, limit in (("late", audited.LATE_DAYS), ("lapsed", audited.QUIET_DAYS)):
        for days in (limit, limit + 1):
            yield name, str(date.fromisoformat(day) + timedelta(days))


class Reports(unittest.TestCase):
    def agree(self, db, asked):
        for name, *arguments in asked:
            same = getattr(reports, name)(db, *arguments) == getattr(audited, name)(db, *arguments)
            self.assertTrue(same, (name, arguments))

    def test_awkward_data(self):
        for seed in range(10):
            rng = random.Random(seed)
            self.agree(database(rng), questions(rng))

    def test_large_awkward_data(self):
        rng, period = random.Random(1), (DAYS[1], DAYS[-1])
        db = database(rng, range(800))
        # One customer leads only at the very end, and one orders only once.
        db.execute("INSERT INTO customers VALUES (20, 'Late', NULL), (21, 'Once', NULL)")
        for number, customer, day, pence in [
            (1, 20, DAYS[1], 1),
            (2, 20, DAYS[-1], 9999),
            (3, 21, DAYS[-1], 1),
        ]:
            db.execute("INSERT INTO orders VALUES ('z', ?, ?, ?, 'firm')", (number, customer, day))
            db.execute("INSERT INTO lines VALUES (NULL, 'z', ?, 'B', 1, ?)", (number, pence))
        asked = [("monthly", *period), ("monthly", DAYS[0], DAYS[-2]), ("product_sales", *period)]
        asked += [("top_customers", *period, 1), ("statement", 1, *period), ("bought_with", "B")]
        asked += [("late", DAYS[-1]), ("lapsed", DAYS[-1])]
        self.agree(db, asked + [("backlog", depot, DAYS[-2]) for depot in DEPOTS])

    def test_wide_group_and_long_price_history(self):
        db = database(random.Random(2))
        for account in range(100, 220):
            db.execute("INSERT INTO customers VALUES (?, 'Pub', 1)", (account,))
            day = str(date(2022, 2, 1) + timedelta(account))
            db.execute("INSERT INTO prices VALUES (NULL, 'B', NULL, ?, ?)", (day, account))
        db.execute("INSERT INTO customers VALUES (300, 'Bar', 100)")
        db.execute("INSERT INTO payments VALUES (NULL, 300, ?, 7)", (DAYS[0],))
        db.execute("INSERT INTO prices VALUES (NULL, 'B', 300, ?, 7)", (DAYS[0],))
        self.agree(db, [("group_balance", 1, day), ("price", 300, "B", day)])
