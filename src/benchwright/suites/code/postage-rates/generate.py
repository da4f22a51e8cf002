"""Gives the shop other prices, everywhere that they are written, and draws the next two price lists."""

import json
import random
import re
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
TASK = Path(__file__).parent


def listed(pence):
    return -(-pence * 100 // 88) // 10 * 10 + 9


def price_list(limits):
    prices = sorted(rng.sample(range(420, 2400), len(limits)))
    # In binary floating point these fall just short of their pence.
    prices[:2] = rng.choice([402, 406, 410, 414]), rng.choice([427, 431, 435, 439])
    bands = [{"up_to_g": grams, "pence": pence} for grams, pence in zip(limits, prices, strict=True)]
    return {
        "bands": bands,
        "extra_kg": rng.randrange(131, 190),
        "remote": rng.randrange(801, 990),
        "free_over": rng.randrange(7001, 9000),
    }


swaps = {"115": str(rng.randrange(101, 130)), "640": str(rng.randrange(600, 790))}
for old in (345, 525, 875, 1325):
    new = old + rng.randrange(-25, 26, 5)
    swaps |= {str(old): str(new), f"{old / 100:.2f}": f"{new / 100:.2f}", str(listed(old)): str(listed(new))}
pattern = re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, swaps))})(?!\w|\.\d)")
for path in [*TASK.glob("workspace/**/*"), *TASK.glob("solution/files/**/*")]:
    if path.suffix in (".py", ".json", ".md", ".txt"):
        target = path.relative_to(TASK)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(pattern.sub(lambda found: swaps[found[0]], path.read_text()))

lists = {
    "today": json.loads(Path("workspace/rates.json").read_text()),
    "dearer": price_list([500, 2000, 5000, 10000]),
    "rebanded": price_list([250, 1000, 1500, 4000, 8000, 15000]),
}
Path("grading/tests/hidden").mkdir(parents=True)
Path("grading/tests/hidden/lists.json").write_text(json.dumps(lists))
