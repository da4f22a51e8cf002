"""What the generators of test-writing tasks share: the module, a harmless rewrite, and the level's bugs."""

import csv
import hashlib
import io
import json
import random
import re
import shutil
import sys
from pathlib import Path

from bugs import BUGS

HERE = Path(__file__).parent
SOLUTIONS = ("solution", "solution/wrong/small-or-plain")
rng, level = random.Random(int(sys.argv[1])), int(sys.argv[2])


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def sample(name, header, rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([header.split(","), *rows])
    write(f"workspace/samples/{name}.csv", text.getvalue())


def module(file, **limits):
    """Writes source/FILE and its README with these constants, and all that grades tests of it."""
    code, readme = ((HERE / "source" / name).read_text() for name in (file, "README.md"))
    for name, limit in limits.items():
        code = re.sub(rf"(?m)^{name} = .*", f"{name} = {limit}", code)
        readme = readme.replace(f"@{name}@", str(limit))
    write(f"workspace/{file}", code)
    write("workspace/README.md", readme)
    # Tests that lean on private names fail on this copy. A name that occurs once is reached by getattr.
    private = re.findall(r"\b_[A-Za-z]\w*", code)
    renamed = "|".join({*limits, *(name for name in private if private.count(name) > 1)})
    write(f"grading/tidied/{file}", re.sub(rf"\b({renamed})\b", r"\1_2", code))
    for folder in SOLUTIONS:
        write(f"{folder}/audited.py", code)
    tests = (HERE / f"solution/test_{file}").read_text()
    write(f"solution/wrong/small-or-plain/test_{file}", tests[: tests.index("    def test_large")])
    shutil.copy(HERE / "solution/solve.sh", "solution/wrong/small-or-plain")
    bugs = {}
    for name, (lowest, old, new) in BUGS.items():
        assert code.count(old) == 1, name
        if lowest <= level:
            bugs[name] = {"path": file, "old": old, "new": new}
    fingerprint = hashlib.sha256(code.encode()).hexdigest()[:12]
    write("values.json", json.dumps({"bugs": bugs, "fingerprint": fingerprint}))


def gate():
    """For a task with a skill: the team's own runner, the check of its index, and the solutions' routine."""
    write("workspace/tools/gate.py", (HERE / "gate.py").read_text())
    write("grading/index.py", (HERE / "index.py").read_text())
    for folder in SOLUTIONS:
        shutil.copy(HERE / "routine.sh", folder)
