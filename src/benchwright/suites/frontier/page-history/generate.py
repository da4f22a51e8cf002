"""Writes the module with this seed's limits, and lists the bugs of the level."""

import json
import random
import re
import sys
from pathlib import Path

from bugs import BUGS

HERE = Path(__file__).parent
rng, level = random.Random(int(sys.argv[1])), int(sys.argv[2])
limits = {"TITLE_LENGTH": rng.randrange(40, 121)}


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


code, readme = ((HERE / "source" / name).read_text() for name in ("wiki.py", "README.md"))
for name, limit in limits.items():
    code = re.sub(rf"(?m)^{name} = .*", f"{name} = {limit}", code)
    readme = readme.replace(f"@{name}@", str(limit))
write("workspace/wiki.py", code)
write("workspace/README.md", readme)
# Tests that lean on private names fail on this copy.
write("grading/tidied/wiki.py", re.sub(r"\b(_[a-z]\w*|TITLE_LENGTH)\b", r"\1_2", code))
for folder in ("solution", "solution/wrong/small-or-plain"):
    write(f"{folder}/audited.py", code)
tests = (HERE / "solution/test_wiki.py").read_text()
write("solution/wrong/small-or-plain/test_wiki.py", tests[: tests.index("    def test_large")])

bugs = {}
for name, (lowest, old, new) in BUGS.items():
    assert code.count(old) == 1, name
    if lowest <= level:
        bugs[name] = {"path": "wiki.py", "old": old, "new": new}
write("values.json", json.dumps({"bugs": bugs}))
