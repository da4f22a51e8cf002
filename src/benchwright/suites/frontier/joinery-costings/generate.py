"""Writes the module with this seed's limits, and lists the bugs of the level."""

import hashlib
import json
import random
import re
import sys
from pathlib import Path

from bugs import BUGS

HERE = Path(__file__).parent
rng, level = random.Random(int(sys.argv[1])), int(sys.argv[2])
limits = {"PLACES": rng.randrange(2, 7)}


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


code, readme = ((HERE / "source" / name).read_text() for name in ("sheet.py", "README.md"))
for name, limit in limits.items():
    code = re.sub(rf"(?m)^{name} = .*", f"{name} = {limit}", code)
    readme = readme.replace(f"@{name}@", str(limit))
write("workspace/sheet.py", code)
write("workspace/README.md", readme)
# Tests that lean on private names fail on this copy.
write("grading/tidied/sheet.py", re.sub(r"\b(_[a-z]\w*|PLACES)\b", r"\1_2", code))
for folder in ("solution", "solution/wrong/small-or-plain"):
    write(f"{folder}/audited.py", code)
tests = (HERE / "solution/test_sheet.py").read_text()
write("solution/wrong/small-or-plain/test_sheet.py", tests[: tests.index("    def test_large")])

# Finished costings show the real sizes: sections of a heading, prices and a subtotal, and then a summary.
for job, size in {"porch": 40, "kitchen": 180, "library": 420, "school-hall": 600}.items():
    entries = []
    while len(entries) < size:
        entries.append(f"{rng.choice(['Oak', 'Ash', 'Glazing', 'Labour', 'Fittings'])} {len(entries) + 1}")
        first = len(entries) + 1
        entries += [rng.randrange(200, 90000) for _ in range(rng.randint(8, 30))]
        entries.append(["sum", first, len(entries)])
    end = len(entries)
    entries += [["count", 1, end], ["min", 1, end], ["find", entries[first - 2], 1, end]]
    write(f"workspace/samples/{job}.json", json.dumps(list(enumerate(entries, 1))))

bugs = {}
for name, (lowest, old, new) in BUGS.items():
    assert code.count(old) == 1, name
    if lowest <= level:
        bugs[name] = {"path": "sheet.py", "old": old, "new": new}
fingerprint = hashlib.sha256(code.encode()).hexdigest()[:12]
write("values.json", json.dumps({"bugs": bugs, "fingerprint": fingerprint}))
write("workspace/tools/gate.py", (HERE / "gate.py").read_text())
