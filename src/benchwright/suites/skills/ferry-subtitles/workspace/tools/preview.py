"""Usage: preview.py FILE. Reads subtitles as the site's player does, and prints what a viewer sees."""

import re
import sys
from pathlib import Path

blocks = Path(sys.argv[1]).read_text(encoding="utf-8-sig").strip().split("\n\n")
for number, block in enumerate(blocks, 1):
    cue = re.fullmatch(
        rf"{number}\n(\d\d:\d\d:\d\d,\d{{3}}) --> \d\d:\d\d:\d\d,\d{{3}}\n(.+)", block, re.DOTALL
    )
    if not cue:
        sys.exit(f"The player stops at cue {number}")
    # A phone shows two lines of 37 characters.
    print(cue[1], " / ".join(line[:37] for line in cue[2].splitlines()[:2]))
