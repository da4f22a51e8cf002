"""Usage: forest.py RESULT.json. Draws a forest plot in text, from -15 to +5."""

import json
import sys
from pathlib import Path

trials = json.loads(Path(sys.argv[1]).read_text())["trials"]
total = sum(trial["se"] ** -2 for trial in trials.values())
for name, trial in trials.items():
    gaps = [abs(step / 2 - trial["effect"]) for step in range(-30, 11)]
    bar = "".join("o" if gap <= 0.25 else "-" if gap <= 1.96 * trial["se"] else " " for gap in gaps)
    print(f"{name:10} {bar} {trial['se'] ** -2 / total:.0%}")
