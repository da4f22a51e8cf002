"""Usage: count.py FILE... Prints the length of each label's text, and of its longest sentence."""

import re
import sys
from pathlib import Path

for name in sys.argv[1:]:
    text = " ".join(Path(name).read_text().strip().split("\n\n")[1:-1])
    longest = max(len(sentence.split()) for sentence in re.split(r"[.!?]['\"’”]?\s", text))
    print(f"{name}: {len(text.split())} words, and {longest} in the longest sentence")
