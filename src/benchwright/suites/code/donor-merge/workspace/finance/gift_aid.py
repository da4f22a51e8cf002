"""The quarterly Gift Aid claim, a fifth of our income."""


def signer(form):
    """The number printed on the form: D00042 today, and 2019/42/1 (year, donor, sheet) on paper."""
    return int(form.split("/")[1] if "/" in form else form[1:])


def claimable(db):
    """The ids of the gifts that a declaration covers."""
    query = "SELECT id FROM gifts WHERE donor_id = ? AND NOT refunded AND day >= ? AND day < ?"
    gifts = set()
    for form, since, until in db.execute("SELECT form, since, until FROM declarations").fetchall():
        gifts.update(gift for (gift,) in db.execute(query, (signer(form), since, until or "9999-12-31")))
    return sorted(gifts)
