"""Usage: by_date.py FOLDER. Prints its notes, oldest first, by the first date in each."""

import re
import sys
from pathlib import Path

notes = [(path, path.read_text()) for path in Path(sys.argv[1]).glob("*.md")]
for path, text in sorted(notes, key=lambda note: re.findall(r"\d{4}-\d\d-\d\d", note[1])[:1]):
    print(f"==> {path}\n{text}")
