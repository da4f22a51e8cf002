"""Slips that a rewrite of the queries could make: name -> (lowest level, text, its replacement)."""

END = "    return max(runs.values(), default=0)\n"
BATCHES = """

def _batches(rows, size=500):
    return [rows[at : at + size] for at in range(0, len(rows), size)]

"""


def rewritten(function):
    """A report that works in batches, put at the end of the module so that it replaces the first."""
    return 3, END, END + BATCHES + function


BUGS = {
    "held-left-out": (1, "status IN ('firm', 'held')", "status = 'firm'"),
    "no-place-skipped": (1, "SELECT rank()", "SELECT dense_rank()"),
    "excess-makes-up": (1, "depot = :depot AND units > 0", "depot = :depot AND units != 0"),
    "value-across-depots": (2, "l.depot = o.depot AND l.number = o.number", "l.number = o.number"),
    "products-by-title": (2, "USING (sku) GROUP BY sku", "USING (sku) GROUP BY title"),
    # These are right on small awkward data and on large plain data. They need data that is both.
    "later-batches-lose-the-day": rewritten("""
def backlog(db, depot, day):
    sql = "SELECT l.id, number, sku, qty FROM live JOIN lines l USING (depot, number)"
    lines = _rows(db, sql + " WHERE depot = :depot AND day <= :day", depot=depot, day=day)
    owed, limit = {}, "AND day <= :day"
    for batch in _batches(lines, 200):
        ids = ",".join(str(line[0]) for line in batch)
        sql = f"SELECT line_id, sum(qty) FROM deliveries WHERE line_id IN ({ids}) {limit} GROUP BY 1"
        sent, limit = dict(_rows(db, sql, day=day)), ""
        for line, number, sku, qty in batch:
            if qty > sent.get(line, 0):
                owed[number, sku] = owed.get((number, sku), 0) + qty - sent.get(line, 0)
    return sorted((*key, units) for key, units in owed.items())
"""),
    "leaders-of-each-batch-only": rewritten("""
def top_customers(db, first, last, places):
    sql = "SELECT customer_id, value FROM live WHERE day BETWEEN :first AND :last ORDER BY day"
    totals, names = {}, dict(_rows(db, "SELECT id, name FROM customers"))
    for batch in _batches(_rows(db, sql, first=first, last=last)):
        totals = {c: v for c, v in totals.items() if sum(w > v for w in totals.values()) < places}
        for customer, value in batch:
            totals[customer] = totals.get(customer, 0) + value
    rows = sorted((1 + sum(w > v for w in totals.values()), c, names[c], v) for c, v in totals.items())
    return [row for row in rows if row[0] <= places]
"""),
    "later-pages-lose-the-filter": rewritten("""
def monthly(db, first, last):
    where, months, after = "day BETWEEN :first AND :last", {}, ("", "", 0)
    while True:
        sql = f"SELECT day, depot, number, customer_id, value FROM live WHERE {where}"
        sql += " ORDER BY 1, 2, 3 LIMIT 500"
        page = _rows(db, sql, first=first, last=last, day=after[0], depot=after[1], number=after[2])
        for day, _, _, customer, value in page:
            months.setdefault(day[:7], []).append((customer, value))
        if len(page) < 500:
            break
        where, after = "(day, depot, number) > (:day, :depot, :number)", page[-1]
    return [
        (month, len(o), len({c for c, _ in o}), (2 * sum(v for _, v in o) + len(o)) // (2 * len(o)))
        for month, o in months.items()
    ]
"""),
    "pairs-lost-between-batches": rewritten("""
def bought_with(db, sku):
    sql = "SELECT depot, number, sku FROM live JOIN lines l USING (depot, number) ORDER BY l.id"
    pairs = set()
    for batch in _batches(_rows(db, sql)):
        orders = {row[:2] for row in batch if row[2] == sku}
        pairs |= {row for row in batch if row[:2] in orders and row[2] != sku}
    others = [row[2] for row in pairs]
    return sorted(((other, others.count(other)) for other in set(others)), key=lambda r: (-r[1], r[0]))
"""),
    "statement-pages-by-day": rewritten("""
_whole_statement = statement


def statement(db, customer, first, last):
    rest, out = _whole_statement(db, customer, first, last), []
    while rest:
        out += rest[:100]
        rest = [row for row in rest[100:] if row[0] > out[-1][0]]
    return out
"""),
    "children-of-last-batch-only": rewritten("""
def group_balance(db, customer, day):
    family, generation = [], [customer]
    while generation:
        family += generation
        for batch in _batches(generation, 100):
            ids = ",".join(map(str, batch))
            generation = [c for (c,) in _rows(db, f"SELECT id FROM customers WHERE parent_id IN ({ids})")]
    return sum(balance(db, member, day) for member in family)
"""),
    "old-own-price-lost": rewritten("""
def price(db, customer, sku, day):
    sql = "SELECT customer_id IS NULL, pence FROM prices WHERE sku = :sku AND from_day <= :day"
    sql += " AND (customer_id = :c OR customer_id IS NULL) ORDER BY from_day DESC LIMIT 50"
    found = _rows(db, sql, c=customer, sku=sku, day=day)
    return min(found, key=lambda row: row[0])[1] if found else None
"""),
}
