-- Days are YYYY-MM-DD and money is whole pence. Foreign keys are enforced.
CREATE TABLE customers (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    parent_id INTEGER REFERENCES customers  -- the account that this one belongs to; never circular
);
CREATE TABLE products (
    sku TEXT PRIMARY KEY NOT NULL,
    title TEXT NOT NULL
);
CREATE TABLE prices (
    id INTEGER PRIMARY KEY,
    sku TEXT NOT NULL REFERENCES products,
    customer_id INTEGER REFERENCES customers,  -- NULL for the list price
    from_day TEXT NOT NULL,
    pence INTEGER NOT NULL CHECK (pence >= 0)
);
CREATE UNIQUE INDEX one_price_a_day ON prices (sku, coalesce(customer_id, -1), from_day);
CREATE TABLE orders (
    depot TEXT NOT NULL,
    number INTEGER NOT NULL,
    customer_id INTEGER NOT NULL REFERENCES customers,
    day TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('quote', 'firm', 'held', 'cancelled')),
    PRIMARY KEY (depot, number)
);
CREATE TABLE lines (
    id INTEGER PRIMARY KEY,
    depot TEXT NOT NULL,
    number INTEGER NOT NULL,
    sku TEXT NOT NULL REFERENCES products,
    qty INTEGER NOT NULL CHECK (qty > 0),
    pence INTEGER NOT NULL CHECK (pence >= 0),  -- each
    FOREIGN KEY (depot, number) REFERENCES orders
);
CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY,
    line_id INTEGER NOT NULL REFERENCES lines,
    day TEXT NOT NULL,
    qty INTEGER NOT NULL CHECK (qty > 0)
);
CREATE TABLE payments (
    id INTEGER PRIMARY KEY,
    customer_id INTEGER REFERENCES customers,  -- NULL until we know who sent it
    day TEXT NOT NULL,
    pence INTEGER NOT NULL CHECK (pence > 0)
);
