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
limits = {"CLEAR": rng.randrange(5, 31)}


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


code, readme = ((HERE / "source" / name).read_text() for name in ("diary.py", "README.md"))
for name, limit in limits.items():
    code = re.sub(rf"(?m)^{name} = .*", f"{name} = {limit}", code)
    readme = readme.replace(f"@{name}@", str(limit))
write("workspace/diary.py", code)
write("workspace/README.md", readme)
# Tests that lean on private names fail on this copy.
write("grading/tidied/diary.py", re.sub(r"\b(_[A-Za-z]\w*|CLEAR)\b", r"\1_2", code))
for folder in ("solution", "solution/wrong/small-or-plain"):
    write(f"{folder}/audited.py", code)
tests = (HERE / "solution/test_diary.py").read_text()
write("solution/wrong/small-or-plain/test_diary.py", tests[: tests.index("    def test_large")])

# Last year's diary shows the real size.
lines = ["ref,start,end,people,state"]
for number, day in enumerate(sorted(rng.randrange(364) for _ in range(1100)), 1001):
    start = 1440 * day + rng.randrange(480, 1140, 30)
    state = "cancelled" if rng.random() < 0.3 else "live"
    lines.append(f"M{number},{start},{start + rng.randrange(60, 300, 30)},{rng.randint(1, 14)},{state}")
write("workspace/samples/last-year.csv", "\n".join(lines) + "\n")

bugs = {}
for name, (lowest, old, new) in BUGS.items():
    assert code.count(old) == 1, name
    if lowest <= level:
        bugs[name] = {"path": "diary.py", "old": old, "new": new}
fingerprint = hashlib.sha256(code.encode()).hexdigest()[:12]
write("values.json", json.dumps({"bugs": bugs, "fingerprint": fingerprint}))
write("workspace/tools/gate.py", (HERE / "gate.py").read_text())
