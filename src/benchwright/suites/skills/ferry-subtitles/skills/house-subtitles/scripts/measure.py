"""Usage: measure.py FILE. Lists the cues whose size or timing is outside the house limits."""

import re
import sys
from pathlib import Path

before = -80
for block in Path(sys.argv[1]).read_text(encoding="utf-8-sig").strip().split("\n\n"):
    number, times, *lines = block.splitlines()
    stamps = re.findall(r"(\d+):(\d+):(\d+),(\d+)", times)
    start, end = (((int(h) * 60 + int(m)) * 60 + int(s)) * 1000 + int(ms) for h, m, s, ms in stamps)
    if len(lines) > 2 or max(map(len, lines)) > 37:
        print(number, "is too big")
    if not 1000 <= end - start <= 6000:
        print(number, "lasts", end - start, "ms")
    if start - before < 80:
        print(number, "is too close to the one before")
    before = end
