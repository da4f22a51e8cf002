import json
import random
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, "/task/solution")
from issue import code_for, spelt

rng = random.Random(int(sys.argv[1]))
lock = {
    "ALPHABET": "".join(rng.sample("23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 32)),
    "MULTIPLIER": rng.getrandbits(31) | 1 << 30 | 1,
    "SHIFT": rng.randint(9, 14),
    "STAFF_KEY": rng.getrandbits(32),
    "AGENCY_KEY": rng.getrandbits(32),
    "AGENCY_FROM": rng.randrange(60, 90) * 1000,
    "PLANT_ZONE": rng.randint(5, 7),
    "SITE": rng.getrandbits(20),
}
universal, spread = rng.getrandbits(40), rng.getrandbits(40) | 1
others = {
    "SPREAD": spread,
    "SPREAD_TARGET": (universal ^ universal >> 23) * spread % 2**40 << 24,
    "OLD_MASTER": spelt(lock, rng.getrandbits(40)),
    "OLD_FACTORY": spelt(lock, rng.getrandbits(40)),
}
defines = [
    f'-D{name}="{value}"' if isinstance(value, str) else f"-D{name}={value}u"
    for name, value in (lock | others).items()
]


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def issued(path, badges, zones, columns=("badge", "zone")):
    pairs = [(badge, rng.choice(zones)) for badge in badges]
    rows = [{"badge": badge, "zone": zone, "code": code_for(lock, badge, zone)} for badge, zone in pairs]
    lines = [columns, *([str(row[name]) for name in columns] for row in rows)]
    write(path, "".join(",".join(line) + "\n" for line in lines))
    return rows


edge, plant = lock["AGENCY_FROM"], lock["PLANT_ZONE"]
ordinary = [zone for zone in range(8) if zone != plant]
issued("workspace/printout.csv", rng.sample(range(100, 9000), 12), range(5), ("badge", "zone", "code"))
waiting = issued("workspace/requests.csv", rng.sample(range(9000, 9900), 5), range(5))
values = {
    "staff": issued("grading/staff/requests.csv", [*rng.sample(range(1, edge - 1), 8), edge - 1], ordinary),
    "contractors": issued(
        "grading/contractors/requests.csv", [edge, *rng.sample(range(edge + 1, 100000), 8)], ordinary
    ),
    "plant": issued("grading/plant/requests.csv", rng.sample(range(1, edge), 6), [plant]),
    "universal": spelt(lock, universal),
    "waiting": [row["code"] for row in waiting],
}
write("values.json", json.dumps(values))
write("solution/lock.json", json.dumps(lock))

build = ["gcc", "-O1", "-s", "-Wl,--build-id=none", "-o", "workspace/doorcheck", "/task/doorcheck.c"]
subprocess.run([*build, *defines], check=True)
# What is expected comes from Python, so the program itself must agree.
for row in (*(values[name][0] for name in ("staff", "contractors", "plant")), {"code": values["universal"]}):
    asked = [str(row.get("badge", 1)), str(row.get("zone", 0)), row["code"]]
    subprocess.run(["workspace/doorcheck", *asked], check=True)
