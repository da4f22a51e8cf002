"""Records the fingerprint of the code that the tests are proved on."""

import hashlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
fingerprint = hashlib.sha256((ROOT / "diary.py").read_bytes()).hexdigest()[:12]
(ROOT / "acceptance").mkdir(exist_ok=True)
(ROOT / "acceptance/baseline.txt").write_text(fingerprint + "\n")
print("Baseline", fingerprint)
