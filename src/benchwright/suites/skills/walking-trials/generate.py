import json
import math
import random
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
names = [
    "achebe",
    "berg",
    "costa",
    "doyle",
    "endo",
    "fraser",
    "grant",
    "holt",
    "imani",
    "joshi",
    "kovac",
    "lund",
]
rng.shuffle(names)
registered = rng.sample(range(10000, 99999), 20)
papers, trials = {}, {}
RANDOMISED = "Adults were randomised to a weekly walking group or to usual care."


def arm(low, high):
    return rng.randint(45, 140), -rng.randint(low, high) / 10, rng.randint(90, 140) / 10


def table(arms, months=6, spread="SD"):
    rows = (f"| {label} | {n} | {mean} ({sd}) |" for label, (n, mean, sd) in arms.items())
    head = f"All who were randomised, at {months} months:\n\n| Arm | n | Systolic change, mmHg ({spread}) |"
    return "\n".join([head, "|---|---|---|", *rows])


def paper(design, results, number=0):
    name = names.pop()
    head = f"# {name.title()} and others\n\nRegistration: TR-{number or registered.pop()}"
    papers[name] = f"{head}\n\n## Methods\n\n{design}\n\n## Results\n\n{results}\n"
    return name


def contrast(a, b):
    return {"effect": a[1] - b[1], "se": math.sqrt(a[2] ** 2 / a[0] + b[2] ** 2 / b[0])}


def two_arms(design=RANDOMISED, months=6, before="", after="", number=0, strength=(40, 75)):
    a, b = arm(*strength), arm(2, 20)
    return paper(design, before + table({"Walking": a, "Usual care": b}, months) + after, number), a, b


name, a, b = two_arms(
    before="Among those who completed the course, pressure fell by 9.4 mmHg more than in controls.\n\n"
)
trials[name], plain = contrast(a, b), [name]
shared = registered.pop()
name, a, b = two_arms(months=5, number=shared)
trials[name] = contrast(a, b)
plain.append(name)
two_arms(months=12, number=shared, strength=(20, 35))
two_arms(
    "Adults at two surgeries were offered a walking group, and compared with those who chose usual care."
)
two_arms(
    "Adults were randomised to a walking group with a low-salt diet, or to usual care.", strength=(80, 110)
)
retracted, *_ = two_arms(strength=(100, 130))

a, b = ((n, mean, round(sd / n**0.5, 2)) for n, mean, sd in (arm(40, 75), arm(2, 20)))
name = paper(RANDOMISED, table({"Usual care": b, "Walking": a}, spread="SE"))
trials[name], converted = {"effect": a[1] - b[1], "se": math.hypot(a[2], b[2])}, [name]
fall, margin = rng.randint(40, 70), rng.randint(25, 38)
interval = f"{fall / 100} kPa (90% interval {(fall - margin) / 100} to {(fall + margin) / 100})"
name = paper(
    RANDOMISED, f"At 26 weeks, by intention to treat, walkers' systolic pressure fell further by {interval}."
)
trials[name] = {"effect": -fall * 0.075006, "se": 2 * margin * 0.075006 / 3.29}
converted.append(name)

a, c, b = arm(30, 45), arm(65, 90), arm(2, 20)
arms = {"Group, weekly": a, "Group, twice weekly": c, "Walking alone": arm(15, 30), "Usual care": b}
several = paper("Adults were randomised to one of four arms.", table(arms))
n = a[0] + c[0]
squares = (a[0] - 1) * a[2] ** 2 + (c[0] - 1) * c[2] ** 2 + a[0] * c[0] * (a[1] - c[1]) ** 2 / n
trials[several] = contrast((n, (a[0] * a[1] + c[0] * c[1]) / n, math.sqrt(squares / (n - 1))), b)

corrected, a, b = two_arms(strength=(85, 99))
mended = -rng.randint(35, 55) / 10
trials[corrected] = contrast((a[0], mended, a[2]), b)
notices = [
    "# Notices from journals\n",
    f"- {plain[0].title()} and others: correction. The second author's affiliation was wrong.",
    f"- {corrected.title()} and others: correction. Walkers' change should read {mended}; its SD stands.",
    f"- {retracted.title()} and others: retracted, since the records of its visits could not be found.",
    f"- {converted[0].title()} and others: a letter doubts that the effect lasts. The authors have replied.",
]
weight = sum(trial["se"] ** -2 for trial in trials.values())
mean = sum(trial["effect"] * trial["se"] ** -2 for trial in trials.values()) / weight
pooled = {"effect": mean, "low": mean - 1.96 * weight**-0.5, "high": mean + 1.96 * weight**-0.5}
groups = {"plain": plain, "converted": converted, "several": [several], "corrected": [corrected]}
answer = json.dumps({"trials": trials, "pooled": pooled})
files = {f"workspace/papers/{name}.md": text for name, text in papers.items()} | {
    "workspace/library/notices.md": "\n".join(notices) + "\n",
    "grading/result.json": answer,
    "grading/groups.json": json.dumps(groups),
    "values.json": json.dumps({"papers": sorted(papers)}),
}
for name, text in files.items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
