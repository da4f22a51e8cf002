"""key.py RECORDINGS: each tube's treatment. For use after the lock."""

import sys
from pathlib import Path

print("tube,treatment")
for file in sorted(Path(sys.argv[1]).glob("*.csv")):
    print(*file.stem.split("_")[:2], sep=",")
