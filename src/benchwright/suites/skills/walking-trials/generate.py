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
LATER = """marsh nakamura obi petrov quist rahman silva tanaka ueda varga walsh xiang yilmaz zhou
amari bianchi chowdhury dahl eriksen farouk garcia haugen ivanova jansen keita lopez"""
prose = random.Random(f"prose {sys.argv[1]}")
names = prose.sample(LATER.split(), 26) + names
registered = prose.sample(range(100000, 999999), 30) + registered
dois = [f"10.5555/hp.{number}" for number in prose.sample(range(1000, 9999), 120)]
papers, trials, doi = {}, {}, {}
RANDOMISED = "Adults were randomised to a weekly walking group or to usual care."


def arm(low, high):
    return rng.randint(45, 140), -rng.randint(low, high) / 10, rng.randint(90, 140) / 10


def table(arms, months=6, spread="SD", who="All who were randomised"):
    rows = (f"| {label} | {n} | {mean} ({sd}) |" for label, (n, mean, sd) in arms.items())
    head = f"{who}, at {months} months:\n\n| Arm | n | Systolic change, mmHg ({spread}) |"
    return "\n".join([head, "|---|---|---|", *rows])


def paper(design, results, number=0):
    name = names.pop()
    doi[name] = dois.pop()
    head = (
        f"# {name.title()} and others\n\nDOI: {doi[name]}\nRegistration: {number or f'TR-{registered.pop()}'}"
    )
    setting = prose.choice(
        ["a market town", "two coastal districts", "an inner-city borough", "a rural county"]
    )
    threshold = prose.choice([130, 135, 140])
    methods = (
        f"The study ran in {setting}, among people with a systolic pressure of {threshold} mmHg"
        f" or more. {design} Walks lasted {prose.choice([30, 40, 45, 60])} minutes. A nurse who did not know"
        f" the allocation took {prose.choice(['two', 'three'])} seated readings at each visit."
    )
    harms = f"Minor injuries were reported by {prose.randint(2, 9)} walkers, and none needed hospital care."
    papers[name] = f"{head}\n\n## Methods\n\n{methods}\n\n## Results\n\n{results}\n\n{harms}\n"
    return name


def contrast(a, b):
    return {"effect": a[1] - b[1], "se": math.sqrt(a[2] ** 2 / a[0] + b[2] ** 2 / b[0])}


def two_arms(design=RANDOMISED, before="", after="", number=0, strength=(40, 75), sizes=(), **layout):
    a, b = arm(*strength), arm(2, 20)
    if sizes:
        a, b = (sizes[0], *a[1:]), (sizes[1], *b[1:])
    return paper(design, before + table({"Walking": a, "Usual care": b}, **layout) + after, number), a, b


def combined(a, c):
    n = a[0] + c[0]
    squares = (a[0] - 1) * a[2] ** 2 + (c[0] - 1) * c[2] ** 2 + a[0] * c[0] * (a[1] - c[1]) ** 2 / n
    return n, (a[0] * a[1] + c[0] * c[1]) / n, math.sqrt(squares / (n - 1))


def by_surgery(each, icc, arms="a weekly walking group or to usual care"):
    return (
        f"Surgeries were randomised, {each} to each arm, to {arms}, and enrolled their adult patients."
        f" The intracluster correlation was {icc}."
    )


def in_clusters(a, b, clusters, icc):
    plain = contrast(a, b)
    return plain | {"se": plain["se"] * math.sqrt(1 + ((a[0] + b[0]) / clusters - 1) * icc)}


def notice(about, text, year=0):
    """About one of the papers, or about another by an author of the same name."""
    day = f"{year or prose.randint(2027, 2030)}-{prose.randint(1, 12):02}-{prose.randint(1, 28):02}"
    name, paper_doi = (about, doi[about]) if isinstance(about, str) else about
    notices.append(f"- {day}, {name.title()} and others, {paper_doi}: {text}")


name, a, b = two_arms(
    before="Among those who completed the course, pressure fell by 9.4 mmHg more than in controls.\n\n"
)
trials[name], plain = contrast(a, b), [name]
shared = f"TR-{registered.pop()}"
name, a, b = two_arms(months=5, number=shared)
trials[name] = contrast(a, b)
plain.append(name)
two_arms(months=12, number=shared, strength=(20, 35), sizes=(a[0], b[0]))
two_arms(
    "Adults at two surgeries were offered a walking group, and compared with those who chose usual care.",
    who="All who enrolled",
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
trials[several] = contrast(combined(a, c), b)

notices = []
name, a, b = two_arms(by_surgery(4, 0.05), strength=(85, 99))
mended = -rng.randint(35, 55) / 10
trials[name], clustered = in_clusters((a[0], mended, a[2]), b, 8, 0.05), [name]
notice(name, f"correction. In the row Walking, the change should read {mended}.")
notice(plain[0], "correction. The second author's affiliation was wrong.")
notice(retracted, "retracted, since the records of its visits could not be found.")
notice(converted[0], "a letter doubts that the effect lasts. The authors have replied.")

for design in (
    RANDOMISED,
    RANDOMISED,
    "Adults at 9 surgeries were randomised one by one to a walking group or to usual care.",
):
    name, a, b = two_arms(design, months=prose.choice([4, 6, 7]))
    trials[name] = contrast(a, b)
    plain.append(name)
notice(name, "expression of concern. The journal is asking how consent was recorded.")
a, b = arm(40, 75), arm(2, 20)
visits = [
    table(
        {"Walking": (a[0] - 19, *arm(80, 99)[1:]), "Usual care": (b[0] - 8, *b[1:])},
        7,
        who="Those who completed",
    ),
    *(
        table({"Walking": (a[0], *arm(20, 90)[1:]), "Usual care": (b[0], *arm(2, 20)[1:])}, n)
        for n in (3, 12)
    ),
]
visits.insert(2, table({"Walking": a, "Usual care": b}, 7))
name = paper(RANDOMISED, "\n\n".join(visits))
trials[name] = contrast(a, b)
plain.append(name)

# One trial in two registries: only its first report gives both numbers.
home, abroad = f"TR-{registered.pop()}", f"EU-{registered.pop()}"
_, a, b = two_arms(months=2, number=f"{home}, also {abroad}")
two_arms(months=18, number=home, sizes=(a[0], b[0]))
name, a, b = two_arms(number=abroad, sizes=(a[0], b[0]))
trials[name] = contrast(a, b)
plain.append(name)
shared = f"TR-{registered.pop()}"
_, a, b = two_arms(number=shared, strength=(70, 90))
name, *_ = two_arms(months=24, number=shared, sizes=(a[0], b[0]))
notice(name, "retracted. An inquiry found that the trial's readings had been altered.")

two_arms("Pupils aged 12 to 15 were randomised to a weekly walking group or to usual care.")
two_arms("Adults were allocated by turns to a weekly walking group or to usual care.", who="All who enrolled")
two_arms("Adults were randomised to a weekly walking group or to usual care. Walkers also began a diuretic.")
paper(RANDOMISED, table({"Walking": arm(20, 40), "Usual care": arm(2, 9)}).replace("Systolic", "Diastolic"))
paper(
    RANDOMISED,
    table({"Walking": arm(40, 75), "Usual care": arm(2, 20)}, who="Those who completed")
    + "\n\nThose who left were not measured again.",
)

name, a, b = two_arms(strength=(85, 99))
mended = -rng.randint(35, 55) / 10
notice(name, f"correction. In the row Walking, the change should read {mended - 2:.1f}.", 2028)
notice(name, f"correction. In the row Walking, the change should read {mended}.", 2030)
trials[name], corrected = contrast((a[0], mended, a[2]), b), [name]
a, c, b = ((n, mean, round(sd / n**0.5, 2)) for n, mean, sd in (arm(30, 45), arm(65, 90), arm(2, 20)))
arms = {"Group, mornings": a, "Group, evenings": c, "Usual care": b}
name = paper("Adults were randomised to one of two walking groups or to usual care.", table(arms))
notice(name, "correction. The figures in brackets are standard errors.")
a, c, b = ((n, mean, se * n**0.5) for n, mean, se in (a, c, b))
trials[name] = contrast(combined(a, c), b)
corrected.append(name)

a, c, b = arm(30, 45), arm(65, 90), arm(2, 20)
arms = {"Group, weekly": a, "Walking alone": arm(15, 30), "Group, twice weekly": c, "Usual care": b}
name = paper(by_surgery(5, 0.03, "one of four arms"), table(arms))
trials[name] = in_clusters(combined(a, c), b, 15, 0.03)
clustered.append(name)
fall, margin = rng.randint(35, 60), rng.randint(22, 33)
name = paper(
    by_surgery(7, 0.04),
    f"At 6 months, among all {rng.randint(250, 340)} who were randomised, walkers' systolic pressure"
    f" fell further by {fall / 10} mmHg (95% interval {(fall - margin) / 10} to {(fall + margin) / 10}),"
    " in a model with a random effect for surgery.",
)
trials[name] = {"effect": -fall / 10, "se": margin / 5 / 3.92}
clustered.append(name)

OTHERS = [
    "retracted, since it repeats an earlier paper.",
    "correction. A funder was left out.",
    "correction. The figures in brackets are standard errors.",
    "correction. Two panels of the second figure were exchanged.",
    "a letter asks about those who left the study.",
]
for name in [*plain[:2], *prose.choices(sorted(papers), k=55)]:
    notice((name, dois.pop()), OTHERS[0] if name in plain[:2] else prose.choice(OTHERS))
prose.shuffle(notices)
notices.insert(
    0, "# Notices from journals\n\nAll that a search for these authors' names found, in no order.\n"
)
weight = sum(trial["se"] ** -2 for trial in trials.values())
mean = sum(trial["effect"] * trial["se"] ** -2 for trial in trials.values()) / weight
pooled = {"effect": mean, "low": mean - 1.96 * weight**-0.5, "high": mean + 1.96 * weight**-0.5}
groups = {
    "plain": plain,
    "converted": converted,
    "several": [several],
    "corrected": corrected,
    "clustered": clustered,
}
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
