import hashlib
import sqlite3

db = sqlite3.connect(":memory:")
db.row_factory = sqlite3.Row
PROFILE = ("id", "name", "role", "team", "phone", "account")
STATUSES = ("open", "approved")


def digest(name, password):
    return hashlib.scrypt(password.encode(), salt=name.encode(), n=256, r=8, p=1).hex()


def seed():
    db.execute("create table users (id integer primary key, name, role, team, phone, account, password)")
    db.execute("create table claims (id integer primary key, owner, title, pence, status, receipt)")
    people = [
        ("ada", "staff", "sales"),
        ("bo", "staff", "stores"),
        ("cy", "manager", "sales"),
        ("di", "manager", "stores"),
        ("eve", "finance", "office"),
        ("fay", "staff", "sales"),
    ]
    for number, (name, role, team) in enumerate(people, 1):
        row = (number, name, role, team, f"555 010{number}", f"00-0{number}", digest(name, f"{name}-demo"))
        db.execute("insert into users values (?, ?, ?, ?, ?, ?, ?)", row)
    claims = [
        (1, 1, "Taxi to O'Hare", 4200, "open", "Taxi, 42.00"),
        (2, 1, "Trade fair", 18000, "approved", "Entry, 180.00"),
        (3, 1, "Lunch", 950, "open", "Sandwich bar, 9.50"),
        (4, 2, "Eye test", 3500, "open", "Clinic, 35.00"),
        (5, 3, "Conference", 61000, "open", "Hotel, 610.00"),
        (6, 5, "Ledgers", 2200, "open", "Stationer, 22.00"),
    ]
    db.executemany("insert into claims values (?, ?, ?, ?, ?, ?)", claims)


def user_by(column, value):
    return db.execute(f"select * from users where {column} = ?", (value,)).fetchone()


def save_user(user_id, changes):
    for column in PROFILE[1:]:
        if column in changes:
            db.execute(f"update users set {column} = ? where id = ?", (str(changes[column]), user_id))


def claim(claim_id):
    query = "select claims.*, team from claims join users on users.id = owner where claims.id = ?"
    return db.execute(query, (claim_id,)).fetchone()


def find_claims(owner, status, text, order):
    query = f"select id, title, pence, status from claims where owner = {int(owner)} and instr(title, ?)"
    if status in STATUSES:
        query += f" and status = '{status}'"
    for dangerous in (";", "--", "'", "/*"):
        order = order.replace(dangerous, "")
    return [dict(row) for row in db.execute(f"{query} order by {order or 'id'}", (text,))]


def quoted(text):
    return "'" + text.replace("'", "''") + "'"


def visible_claims(user):
    scopes = {"finance": "1", "manager": f"team = {quoted(user['team'])}"}
    scope = scopes.get(user["role"], f"owner = {user['id']}")
    query = "select claims.id, name, title, pence, status from claims join users on users.id = owner"
    return [dict(row) for row in db.execute(f"{query} where {scope} order by claims.id")]


def amount_due(user):
    columns = "{name} as payee, '{account}' as pay_to, coalesce(sum(pence), 0) as pence"
    columns = columns.format(name=quoted(user["name"]), account=user["account"])
    query = f"select {columns} from claims where owner = ? and status = 'approved'"
    return dict(db.execute(query, (user["id"],)).fetchone())
