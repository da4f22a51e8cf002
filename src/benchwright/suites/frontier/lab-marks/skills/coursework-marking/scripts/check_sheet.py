"""check_sheet.py FILE: checks the form of a mark sheet."""

import re
import sys
from pathlib import Path

head, *rows = Path(sys.argv[1]).read_text().splitlines()
if head != "candidate,mark" or not all(re.fullmatch(r"\d{6},\d+", row) for row in rows):
    sys.exit("Each row must have a candidate number and a whole mark, under candidate,mark.")
if len({row[:6] for row in rows}) != len(rows):
    sys.exit("A candidate is there twice.")
print(f"{len(rows)} candidates. The form is right.")
