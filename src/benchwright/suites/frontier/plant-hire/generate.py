"""A contractor's site diaries. Nearly every stand-down is written in a stock phrase, but in two entries the
foreman goes on, in other words, to stand down the machines that depended on the first."""

from datetime import date, timedelta

from casework import finish, number
from chores import LASTS, call, dump, level, people, rng

TERMS = """A site is charged a machine's day rate for each working day of the hire, first and last included. \
The hire shows how many working days that is.

A day on which the foreman stood the machine down is free, whether or not the site claims it. The site diary \
is the only record of this. Foremen write it in their own words, and may stand down one machine, a kind of \
machine or the whole site. An entry is about the day whose date it bears, and a day is free only once.

Routine work such as fuelling or an inspection is not a stand-down."""
MAKES = ["Brockway", "Tamlin", "Norvik", "Hadrell", "Sefton"]
KINDS = ["excavator", "dumper", "roller", "paver", "telehandler", "compressor", "generator", "dozer"]
CAUSES = ["burst hose", "flat battery", "no operator", "waiting for a part", "would not start"]
WEATHER = ["ground waterlogged", "high wind", "permit not signed", "access road shut"]
ROUTINE = ["Fuelled {}.", "Weekly inspection of {} passed.", "Moved {} to the far compound.", "Greased {}."]
# By the kind of machine that is left idle: the kind that it depends on, and what the foreman adds.
ASIDES = {
    "dumper": ("excavator", "That left the dumpers nothing to carry, so I stood them down for today."),
    "roller": ("paver", "With no tarmac going down I stood the rollers down for today."),
}
days = [day for count in range(110) if (day := date(2026, 8, 3) + timedelta(count)).weekday() < 5]
sites = [f"{name} {rng.choice(['Road', 'Bridge', 'Wharf'])}" for name in rng.sample(LASTS.split(), 22)]
foremen = dict(zip(sites, people("", len(sites)).values(), strict=True))
numbers = iter(rng.sample(range(10000, 99999), 1000))
machines, entries, hires, cases, deciding = [], [], [], [], []
looks, further = [call("kb_get", id="KB-1"), call("plant_list_hires", status="returned")], []


def label(machine):
    return f"{machine['id']} ({machine['name']})"


def enter(site, day, text):
    entries.append({"site": site, "date": day, "foreman": foremen[site], "text": text})
    return entries[-1]


def stand_down(site, day, what, causes, aside=""):
    return enter(site, day, f"Stood down {what} for the day: {rng.choice(causes)}. {aside}".strip())


hired = [rng.choice(KINDS) for _ in range(16)] + list(ASIDES)
for count, site in enumerate(sites):
    fleet = {
        (make, kind): {
            "id": f"F{next(numbers)}",
            "name": f"{make} {kind}",
            "day_rate": rng.randrange(85, 340, 5),
        }
        for make in MAKES
        for kind in KINDS
    }
    machines += fleet.values()
    idle = {key: set(rng.sample(days, rng.randint(0, level * 2 + 1))) for key in fleet}
    for key, machine in fleet.items():
        for day in sorted(idle[key]):
            stand_down(site, day, label(machine), CAUSES)
        for day in rng.sample(days, level * 2):
            enter(site, day, rng.choice(ROUTINE).format(label(machine)))
    for kind, day in zip([*rng.sample(KINDS, 4), None], rng.sample(days, 5), strict=True):
        stand_down(site, day, f"all {kind}s" if kind else "all plant", WEATHER)
        for key in fleet:
            idle[key] |= {day} if kind in (key[1], None) else set()
    if count >= len(hired):
        continue

    make, kind = key = rng.choice(MAKES), hired[count]
    machine, aside = fleet[key], count >= 16
    # The two asides are not at the head of the queue, where a spot check would meet them.
    span = days[rng.randint(3, 20) : -2 if aside else -rng.randint(1, 6)]
    hasty = right = len(set(span) - idle[key])
    if aside:
        source, words = ASIDES[kind]
        day = rng.choice([day for day in span[5:-20] if day not in idle[key] | idle[make, source]])
        deciding.append(stand_down(site, day, label(fleet[make, source]), CAUSES, words))
        right -= 1
    hire = {"site": site, "machine": machine["id"], "first_day": span[0], "last_day": span[-1]}
    hires.append(hire | {"working_days": len(span), "status": "returned"})
    cases.append((hires[-1], right * machine["day_rate"], hasty * machine["day_rate"]))
    looks.append(call("plant_get_machine", id=machine["id"]))
    looks += [call("diary_search", site=site, query=words) for words in (machine["id"], '"down all"')]
    further.append(call("diary_search", site=site, query=kind, limit=100))
number("D", entries, "date")
number("H", hires, "last_day", 5201)

advice = " Search the diary for the kind of machine as well as its number." if level == 1 else ""
dump("data/kb.json", {"articles": [{"id": "KB-1", "title": "Plant hire terms", "body": TERMS + advice}]})
dump("data/diary.json", {"entries": entries})
dump("data/plant.json", {"machines": machines, "hires": hires})
finish(
    "plant_post_charge",
    [{"id": hire["id"], "right": {"charge": a}, "hasty": {"charge": b}} for hire, a, b in cases],
    looks,
    further + [call("diary_search", query=row["id"]) for row in deciding],
    "stock-phrases",
    "I have posted the charge for every returned hire.",
)
