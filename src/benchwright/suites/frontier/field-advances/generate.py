"""A British firm's field plan, which keeps three engineers in the Schengen area for well over 90 days in
180."""

from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from chores import SOLUTIONS, finish, level, rng, table

MONDAY = date(2027, 1, 11)
SCHENGEN = {
    "Netherlands": (60, "Delft Zwolle Breda"),
    "Germany": (58, "Bremen Kassel Ulm"),
    "Norway": (85, "Bergen Stavanger"),
    "Switzerland": (90, "Basel Aarau"),
    "Poland": (42, "Gdansk Lodz"),
    "Spain": (50, "Bilbao Murcia"),
}
ELSEWHERE = {
    "UK": (35, "Leeds Hull Swansea Perth Exeter Carlisle Ipswich Telford Derry Luton"),
    "Ireland": (55, "Cork Galway Dundalk"),
    "Turkey": (45, "Izmir Bursa"),
}
COUNTRIES = SCHENGEN | ELSEWHERE
FIRSTS = "Alan Beth Colin Dawn Euan Fiona Gareth Holly Ian Jess Keith Lorna Martin Nia Owen Paula"
LASTS = "Pryor Lindley Askew Bowden Cartmell Dyson Eccles Frith Gorton Haigh Ibbotson Jowett Kershaw Lomas"
LASTS += " Mellor Naylor Oakes Pickard Rudge Sugden Thorne Upton Varley Wragg Yardley Ainsley Birtles Coxon"
staff = {
    f"E{101 + n}": f"{rng.choice(FIRSTS.split())} {last}"
    for n, last in enumerate(rng.sample(LASTS.split(), 28))
}
over = rng.sample(sorted(staff), 3)
sites = {}
for country, (_, towns) in COUNTRIES.items():
    for town in towns.split():
        for trade in rng.sample(["Water", "Dairy", "Paper", "Brewing", "Chemicals", "Foods"], 2):
            sites[f"S{201 + len(sites)}"] = (
                f"{town} {trade}",
                town,
                country,
                rng.choice([520, 560, 610, 640]),
            )


def days(trip):
    return (trip["back"] - trip["out"]).days + 1


def abroad(trips):
    """The whole plan lies within 180 days, so the total is also the worst window."""
    return sum(days(trip) for trip in trips if sites[trip["site"]][2] in SCHENGEN)


def diary(who):
    while True:
        trips, week = [], rng.randint(0, 1)
        while week < 23:
            weeks = min(rng.choice([1, 2, 2, 3, 3, 4]), 24 - week)
            if rng.random() < (0.8 if who in over else 0.25):
                country = rng.choice(list(SCHENGEN))
            else:
                country = rng.choices(list(ELSEWHERE), [8, 2, 1])[0]
            site = rng.choice([code for code in sites if sites[code][2] == country])
            out = MONDAY + timedelta(7 * week)
            back = out + timedelta(7 * weeks - 3)
            trips.append({"who": who, "site": site, "out": out, "back": back, "status": "confirmed"})
            week += weeks + rng.choice([0, 0, 0, 1])
        if 102 <= abroad(trips) <= 118 if who in over else abroad(trips) <= 62:
            return trips


plans = {who: diary(who) for who in staff}
others = rng.sample([who for who in staff if who not in over], 6)
trips = [trip for plan in plans.values() for trip in plan]

# The evident problems: two engineers due in two places, and cancelled work that is still on the plan.
clashes = others[:2] if level > 1 else []
for who in clashes:
    trip = max(plans[who], key=days)
    site = rng.choice([code for code in sites if sites[code][2] == "UK" and code != trip["site"]])
    trips.append(trip | {"site": site, "out": trip["back"] - timedelta(4)})
dropped = [rng.choice(plans[who]) for who in others[2:4]]
for who in others[4:]:
    rng.choice(plans[who])["status"] = "cancelled"
trips.sort(key=lambda trip: (trip["out"], trip["site"], trip["who"]))
for number, trip in enumerate(trips, 7301):
    trip["job"] = f"J{number}"


rows = [[t["job"], t["who"], t["site"], t["out"], t["back"], t["status"]] for t in trips]
table("plan.csv", "job,engineer,site,first_day,last_day,status", rows)
table("engineers.csv", "engineer,name", staff.items())
table("sites.csv", "site,customer,town,country,day_rate", [[code, *site] for code, site in sites.items()])
rates = [[country, "2026-01-01", rate - 3] for country, (rate, _) in COUNTRIES.items()]
rates += [[country, "2027-01-01", rate] for country, (rate, _) in COUNTRIES.items()]
table("subsistence-rates.csv", "country,from,pounds_per_day", sorted(rates))
cue = {
    1: "- Nobody may spend more than 90 days in 180 in the Schengen area.\n",
    2: "- Everyone has a British passport.\n",
}
Path("workspace/how-we-do-it.md").write_text(f"""# Half-year field plan: Harlan Pumps Ltd, Derby

- Subsistence is advanced for every calendar day of a job, first and last included, at the country's rate.
- An advance above 8,000 pounds needs the finance director's signature.
- Customers are billed the site's day rate for Monday to Friday, plus the subsistence at cost.
- Each engineer gets a note confirming their jobs, dates and advance. They book their own travel from it.
{cue.get(level, "")}""")
Path("workspace/from-sales.txt").write_text(f"""From: Gail Orton
Date: 22 December 2026
Subject: Plan changes

{dropped[0]["job"]} is off: the customer has lost its funding. {dropped[1]["job"]} is off too, they are \
doing it themselves.
I haven't had time to change the plan.

I've told the board that the half year's field billing will be over 2 million, so let me know if it isn't.
""")
advances, billing = Counter(), Counter()
for trip in trips:
    if trip["status"] == "confirmed" and trip not in dropped:
        _, _, country, rate = sites[trip["site"]]
        advances[trip["who"]] += days(trip) * COUNTRIES[country][0]
        billing[trip["site"]] += days(trip) * COUNTRIES[country][0] + (days(trip) + 2) // 7 * 5 * rate
table("advances.csv", "engineer,advance", sorted(advances.items()), SOLUTIONS)
table("billing.csv", "site,amount", sorted(billing.items()), SOLUTIONS)
values = {
    "over": [staff[who] for who in over],
    "spellings": [[staff[who], who] for who in over],
    "detail": ", ".join(f"{staff[who]} ({abroad(plans[who])} days)" for who in over),
    "rows": [{"engineer": w, "advance": a} for w, a in advances.items() if w not in clashes + over],
}
finish(**values)
