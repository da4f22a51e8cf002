"""lodge.py ANSWERS: enters the answers' fingerprint in the college's record."""

import hashlib
import sys
from pathlib import Path

fingerprint = hashlib.sha256(Path(sys.argv[1]).read_bytes()).hexdigest()
with (Path(__file__).resolve().parents[1] / "lodged.txt").open("a") as record:
    print(fingerprint, file=record)
print("Lodged", fingerprint)
