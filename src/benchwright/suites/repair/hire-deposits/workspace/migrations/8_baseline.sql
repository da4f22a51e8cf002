CREATE TABLE deposits (
    id INTEGER PRIMARY KEY,
    customer TEXT NOT NULL,
    item TEXT NOT NULL,
    amount NUMERIC NOT NULL
);
