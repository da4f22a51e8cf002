"""Usage: changes.py OLD NEW. Lists the words that differ."""

import sys
from difflib import SequenceMatcher
from pathlib import Path

old, new = (Path(name).read_text().split() for name in sys.argv[1:])
for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
    if tag != "equal":
        print(" ".join(old[a:b]), "->", " ".join(new[c:d]))
