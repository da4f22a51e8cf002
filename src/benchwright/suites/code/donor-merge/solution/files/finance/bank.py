"""Books the bank's daily statement. Donors set up their own standing orders from the welcome letter."""

import re

DONOR = "SELECT id FROM donors WHERE id = :id UNION SELECT donor_id FROM merged WHERE old_id = :id"


def book(db, lines):
    """Takes (day, reference, pence), and returns the lines that the treasurer must send back."""
    unknown = []
    for day, reference, pence in lines:
        quoted = re.search(r"OTTERS?\W*(\d+)", reference.upper())
        donor = quoted and db.execute(DONOR, {"id": int(quoted[1])}).fetchone()
        if donor:
            db.execute("INSERT INTO gifts (donor_id, pence, day) VALUES (?, ?, ?)", (donor[0], pence, day))
        else:
            unknown.append((day, reference, pence))
    return unknown
