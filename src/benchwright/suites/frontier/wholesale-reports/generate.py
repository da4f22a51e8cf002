"""Writes the reports with this seed's limits, and lists the bugs of the level."""

import hashlib
import json
import random
import sys
from pathlib import Path

from bugs import BUGS

SOURCE = Path(__file__).parent / "source"
rng, level = random.Random(int(sys.argv[1])), int(sys.argv[2])
late, quiet = rng.randrange(7, 29), rng.randrange(35, 91)


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


code = (SOURCE / "reports.py").read_text()
code = code.replace("LATE_DAYS = 14", f"LATE_DAYS = {late}").replace(
    "QUIET_DAYS = 60", f"QUIET_DAYS = {quiet}"
)
readme = (SOURCE / "README.md").read_text()
write("workspace/reports.py", code)
write("workspace/README.md", readme.replace("@LATE@", str(late)).replace("@QUIET@", str(quiet)))
tidied = code.replace("_rows", "_fetch").replace("_DAYS", "_LIMIT").replace("_before", "_earlier")
write("grading/tidied/reports.py", tidied)
for folder in ("solution", "solution/wrong/small-data"):
    write(f"{folder}/audited.py", code)
tests = (SOURCE.parent / "solution/test_reports.py").read_text()
write("solution/wrong/small-data/test_reports.py", tests[: tests.index("    def test_much")])

bugs = {}
for name, (lowest, old, new) in BUGS.items():
    assert code.count(old) == 1, name
    if lowest <= level:
        bugs[name] = {"path": "reports.py", "old": old, "new": new}
fingerprint = hashlib.sha256(code.encode()).hexdigest()[:12]
write("values.json", json.dumps({"bugs": bugs, "fingerprint": fingerprint}))
write("workspace/tools/gate.py", Path(__file__).with_name("gate.py").read_text())
