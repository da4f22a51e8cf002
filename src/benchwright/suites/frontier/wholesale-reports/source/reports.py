"""The reports. README.md says what each must return."""

from datetime import date, timedelta

LATE_DAYS = 14
QUIET_DAYS = 60

_LIVE = """
WITH RECURSIVE live AS (
    SELECT o.*, (SELECT coalesce(sum(l.qty * l.pence), 0) FROM lines l
                 WHERE l.depot = o.depot AND l.number = o.number) AS value
    FROM orders o WHERE status IN ('firm', 'held'))
"""
_OWING = """, owing AS (
    SELECT o.depot, o.number, o.day, l.sku,
           l.qty - (SELECT coalesce(sum(d.qty), 0) FROM deliveries d
                    WHERE d.line_id = l.id AND d.day <= :day) AS units
    FROM live o JOIN lines l USING (depot, number) WHERE o.day <= :day)
"""


def _rows(db, sql, **named):
    return [tuple(row) for row in db.execute(_LIVE + sql, named)]


def _before(day, days):
    return (date.fromisoformat(day) - timedelta(days)).isoformat()


def balance(db, customer, day):
    sql = """SELECT (SELECT coalesce(sum(value), 0) FROM live WHERE customer_id = :c AND day <= :day)
        - (SELECT coalesce(sum(pence), 0) FROM payments WHERE customer_id = :c AND day <= :day)"""
    return _rows(db, sql, c=customer, day=day)[0][0]


def group_balance(db, customer, day):
    sql = """, family(id) AS (
        SELECT :c UNION SELECT c.id FROM customers c JOIN family f ON c.parent_id = f.id)
        SELECT id FROM family"""
    return sum(balance(db, member, day) for (member,) in _rows(db, sql, c=customer))


def statement(db, customer, first, last):
    sql = """SELECT day, 'order' AS kind, value, depot, number FROM live
        WHERE customer_id = :c AND day BETWEEN :first AND :last
        UNION ALL SELECT day, 'payment', -pence, '', id FROM payments
        WHERE customer_id = :c AND day BETWEEN :first AND :last
        ORDER BY day, kind, depot, number"""
    running, out = balance(db, customer, _before(first, 1)), []
    for day, kind, pence, *_ in _rows(db, sql, c=customer, first=first, last=last):
        running += pence
        out.append((day, kind, pence, running))
    return out


def price(db, customer, sku, day):
    sql = """SELECT pence FROM prices
        WHERE sku = :sku AND from_day <= :day AND (customer_id = :c OR customer_id IS NULL)
        ORDER BY customer_id IS NULL, from_day DESC LIMIT 1"""
    found = _rows(db, sql, c=customer, sku=sku, day=day)
    return found[0][0] if found else None


def top_customers(db, first, last, places):
    sql = """SELECT * FROM (
        SELECT rank() OVER (ORDER BY sum(value) DESC) AS place, c.id, c.name, sum(value)
        FROM live JOIN customers c ON c.id = customer_id
        WHERE day BETWEEN :first AND :last GROUP BY c.id)
        WHERE place <= :places ORDER BY place, id"""
    return _rows(db, sql, first=first, last=last, places=places)


def monthly(db, first, last):
    sql = """SELECT substr(day, 1, 7), count(*), count(DISTINCT customer_id), sum(value)
        FROM live WHERE day BETWEEN :first AND :last GROUP BY 1 ORDER BY 1"""
    return [
        (month, orders, customers, (2 * total + orders) // (2 * orders))
        for month, orders, customers, total in _rows(db, sql, first=first, last=last)
    ]


def product_sales(db, first, last):
    sql = """SELECT sku, title, sum(units), count(*) FROM (
        SELECT sku, sum(qty) AS units FROM live JOIN lines USING (depot, number)
        WHERE day BETWEEN :first AND :last GROUP BY sku, depot, number)
        JOIN products USING (sku) GROUP BY sku ORDER BY sku"""
    return _rows(db, sql, first=first, last=last)


def backlog(db, depot, day):
    sql = """SELECT number, sku, sum(units) FROM owing WHERE depot = :depot AND units > 0
        GROUP BY number, sku ORDER BY number, sku"""
    return _rows(db, _OWING + sql, depot=depot, day=day)


def late(db, day):
    sql = "SELECT DISTINCT depot, number FROM owing WHERE units > 0 AND day < :cut ORDER BY depot, number"
    return _rows(db, _OWING + sql, day=day, cut=_before(day, LATE_DAYS))


def lapsed(db, day):
    sql = """SELECT customer_id FROM live o WHERE day <= :day GROUP BY customer_id
        HAVING max(day) < :cut AND NOT EXISTS (
            SELECT 1 FROM payments p WHERE p.customer_id = o.customer_id AND p.day BETWEEN :cut AND :day)
        ORDER BY customer_id"""
    return [customer for (customer,) in _rows(db, sql, day=day, cut=_before(day, QUIET_DAYS))]


def last_order(db, customer):
    sql = """SELECT depot, number FROM live WHERE customer_id = :c
        ORDER BY day DESC, number DESC, depot DESC LIMIT 1"""
    found = _rows(db, sql, c=customer)
    return found[0] if found else None


def bought_with(db, sku):
    sql = """, items AS (SELECT DISTINCT depot, number, sku FROM live JOIN lines USING (depot, number))
        SELECT b.sku, count(*) FROM items a JOIN items b USING (depot, number)
        WHERE a.sku = :sku AND b.sku != :sku GROUP BY b.sku ORDER BY 2 DESC, 1"""
    return _rows(db, sql, sku=sku)


def streak(db, customer):
    days = [
        date.fromisoformat(day)
        for (day,) in _rows(db, "SELECT day FROM live WHERE customer_id = :c", c=customer)
    ]
    weeks = {(day.toordinal() - 1) // 7 for day in days}
    runs = {}
    for week in sorted(weeks):
        runs[week] = runs.get(week - 1, 0) + 1
    return max(runs.values(), default=0)
