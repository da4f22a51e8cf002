import json
import math
import re
import sys
from pathlib import Path

notices = [] if "hasty" in sys.argv else sorted(Path("library/notices.md").read_text().splitlines())
papers = {path.stem: path.read_text() for path in sorted(Path("papers").iterdir())}
OUT = {
    "who chose": "not randomised",
    "by turns": "not randomised",
    "low-salt": "a diet too",
    "diuretic": "a drug too",
    "Pupils": "not adults",
    "Diastolic": "no systolic result",
    "not measured again": "completers only",
}


def noticed(name):
    doi = re.search(r"DOI: (\S+)", papers[name])[1]
    return "\n".join(line for line in notices if f"{doi}:" in line)


def reports(name):
    numbers = {other: set(re.findall(r"(?:TR|EU)-\d+", text)) for other, text in papers.items()}
    known = set().union(*(theirs for theirs in numbers.values() if theirs & numbers[name]))
    return [other for other, theirs in numbers.items() if theirs & known]


def nearest(name):
    """How far the best visit is from six months, and its table."""
    visits = re.findall(r"randomised, at (\d+) months:\n\n((?:\|.*\n)+)", papers[name])
    return min(((abs(int(months) - 6), rows) for months, rows in visits), default=(0, ""))


def extract(name):
    text, table = papers[name], nearest(name)[1]
    if found := re.search(r"by (\S+) (kPa|mmHg) \((9.)% interval (\S+) to (\S+)\)", text):
        fall, low, high = (float(found[n]) * (7.5006 if found[2] == "kPa" else 1) for n in (1, 4, 5))
        return {"effect": -fall, "se": (high - low) / (3.29 if found[3] == "90" else 3.92)}
    errors = "(SE)" in table or "standard errors" in noticed(name)
    rows = re.findall(r"\| ([^|]+) \| (\d+) \| (\S+) \((\S+)\)", table)
    arms = {a: [int(n), float(m), float(s) * (int(n) ** 0.5 if errors else 1)] for a, n, m, s in rows}
    for mended in re.findall(r"should read (\S+)\.", noticed(name)):
        arms["Walking"][1] = float(mended)
    size, change, spread = arms.pop("Usual care")
    arms.pop("Walking alone", None)
    total = sum(n for n, _, _ in arms.values())
    mean = sum(n * m for n, m, _ in arms.values()) / total
    variance = sum((n - 1) * s**2 + n * (m - mean) ** 2 for n, m, s in arms.values()) / (total - 1)
    inflation = 1
    if found := re.search(r"(\d+) to each arm.* correlation was (0\.\d+)", text):
        inflation += ((total + size) / (int(found[1]) * (len(arms) + 1)) - 1) * float(found[2])
    return {"effect": mean - change, "se": math.sqrt((variance / total + spread**2 / size) * inflation)}


trials, log = {}, ["paper,decision,reason"]
for name, text in papers.items():
    reasons = [why for mark, why in OUT.items() if mark in text]
    reasons += ["retracted" for other in reports(name) if "retracted" in noticed(other)]
    reasons += ["another report is nearer six months"] * (min(reports(name), key=nearest) != name)
    log.append(f"{name},out,{reasons[0]}" if reasons else f"{name},in,meets the protocol")
    if not reasons:
        trials[name] = extract(name)
weight = sum(trial["se"] ** -2 for trial in trials.values())
effect = sum(trial["effect"] * trial["se"] ** -2 for trial in trials.values()) / weight
pooled = {"effect": effect, "low": effect - 1.96 / weight**0.5, "high": effect + 1.96 / weight**0.5}
Path("result.json").write_text(json.dumps({"trials": trials, "pooled": pooled}, indent=2))
Path("screening.csv").write_text("\n".join(log) + "\n")
