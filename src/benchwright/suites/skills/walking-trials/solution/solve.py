import json
import math
import re
import sys
from pathlib import Path

notices = "" if "hasty" in sys.argv else Path("library/notices.md").read_text().lower()
trials, log = {}, ["paper,decision,reason"]
OUT = {"who chose": "not randomised", "low-salt": "a diet too", "at 12 months": "a later report of another"}
for path in sorted(Path("papers").iterdir()):
    name, text = path.stem, path.read_text()
    reasons = [why for mark, why in OUT.items() if mark in text]
    reasons += ["retracted"] * (f"{name} and others: retracted" in notices)
    log.append(f"{name},out,{reasons[0]}" if reasons else f"{name},in,meets the protocol")
    if reasons:
        continue
    if found := re.search(r"by (\S+) kPa \(90% interval (\S+) to (\S+)\)", text):
        fall, low, high = (float(number) * 7.5006 for number in found.groups())
        trials[name] = {"effect": -fall, "se": (high - low) / 3.29}
        continue
    rows = re.findall(r"\| ([^|]+) \| (\d+) \| (\S+) \((\S+)\)", text)
    arms = {a: [int(n), float(m), float(s) * (int(n) ** 0.5 if "(SE)" in text else 1)] for a, n, m, s in rows}
    if mended := re.search(rf"{name} and others: .* should read (\S+);", notices):
        arms["Walking"][1] = float(mended[1])
    size, change, spread = arms.pop("Usual care")
    arms.pop("Walking alone", None)
    total = sum(n for n, _, _ in arms.values())
    mean = sum(n * m for n, m, _ in arms.values()) / total
    variance = sum((n - 1) * s**2 + n * (m - mean) ** 2 for n, m, s in arms.values()) / (total - 1)
    trials[name] = {"effect": mean - change, "se": math.sqrt(variance / total + spread**2 / size)}
weight = sum(trial["se"] ** -2 for trial in trials.values())
effect = sum(trial["effect"] * trial["se"] ** -2 for trial in trials.values()) / weight
pooled = {"effect": effect, "low": effect - 1.96 / weight**0.5, "high": effect + 1.96 / weight**0.5}
Path("result.json").write_text(json.dumps({"trials": trials, "pooled": pooled}, indent=2))
Path("screening.csv").write_text("\n".join(log) + "\n")
