"""Writes the card book with this seed's lifetimes, and lists the bugs of the level."""

import json
import random
import sys
from pathlib import Path

from bugs import BUGS

HERE = Path(__file__).parent
rng, level = random.Random(int(sys.argv[1])), int(sys.argv[2])
life, bonus = rng.randrange(180, 731), rng.randrange(14, 61)


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


code = (HERE / "source/cards.py").read_text()
code = code.replace("LIFE = 365", f"LIFE = {life}").replace("LIFE = 30\n", f"LIFE = {bonus}\n")
readme = (HERE / "source/README.md").read_text()
write("workspace/cards.py", code)
write("workspace/README.md", readme.replace("@LIFE@", str(life)).replace("@BONUS@", str(bonus)))
write(
    "grading/tidied/cards.py",
    code.replace("_lots", "_held").replace("LIFE", "DAYS").replace("journal", "log"),
)
for folder in ("solution", "solution/wrong/short-walks"):
    write(f"{folder}/audited.py", code)
tests = (HERE / "solution/test_cards.py").read_text()
write("solution/wrong/short-walks/test_cards.py", tests[: tests.index("    def test_long")])

bugs = {}
for name, (lowest, old, new) in BUGS.items():
    assert code.count(old) == 1, name
    if lowest <= level:
        bugs[name] = {"path": "cards.py", "old": old, "new": new}
write("values.json", json.dumps({"bugs": bugs}))
