"""check_table.py FILE: checks the form of the table."""

import re
import sys
from pathlib import Path

head, *rows = Path(sys.argv[1]).read_text().splitlines()
if (
    head != "figure,value"
    or len(rows) != 7
    or not all(re.fullmatch(r"[a-z-]+,-?\d+\.\d", row) for row in rows)
):
    sys.exit("There must be seven figures, each to one decimal place, under figure,value.")
print("The form is right.")
