import gzip
import json
import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
NAMES = "abel bea cato dara emil fay gus hana ivo jude kai lena milo nia otto pia quin rosa"
USERS, TENDER = NAMES.split(), "/share/bids/harbour-tender-pricing.xlsx"
FOLDERS = ["bids", "hr", "finance", "clients", "drawings"]
FILES = [f"/share/{folder}/{folder[:3]}-{number}.pdf" for folder in FOLDERS for number in range(100, 160)]
START = datetime(2031, 3, 10, 6)


def later(low, high):
    return timedelta(seconds=rng.randint(low * 60, high * 60))


def write(path, lines):
    data = "".join(f"{line}\n" for line in lines).encode()
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(gzip.compress(data, mtime=0) if path.endswith(".gz") else data)


def stamp(time):
    return f"{time:%Y-%m-%dT%H:%M:%S}Z"


outside = [f"{net}.{last}" for net in ("198.51.100", "203.0.113") for last in range(2, 250)]
rng.shuffle(outside)
tags = [f"LT-{number}" for number in rng.sample(range(1000, 9999), len(USERS) + 2)]
home, laptop = ({user: source.pop() for user in USERS} for source in (outside, tags))
first, second, blocked, traveller, clumsy = rng.sample(USERS, 5)
rented, moved, hotel, noisy = (outside.pop() for _ in range(4))
stranger, spare = tags

sessions = []
for day in range(3):
    for inside in range(2, 8):
        time = START + timedelta(days=day) + later(0, 30)
        while time.hour < 16:
            end = time + later(35, 100)
            sessions.append({"day": day, "inside": f"10.8.0.{inside}", "up": time, "down": end})
            time = end + later(1, 3)
sessions.sort(key=lambda session: session["up"])
free = dict.fromkeys(USERS, START)
for session in sessions:
    user = rng.choice([user for user in USERS if free[user] <= session["up"]])
    free[user], since = session["down"], session["day"] > 0
    source = hotel if user == traveller and since else rng.choice([home[user], home[user], "192.0.2.10"])
    session |= {"user": user, "source": source, "device": spare if user == clumsy and since else laptop[user]}

# The device leads from the first address to the second, and that leads to a session with a borrowed tag.
visits = [(first, rented, stranger), (second, moved, stranger), (first, moved, laptop[first])]
wanted, exposed, audit, intrusions = rng.sample(FILES, 30), [], [], []
for day, (user, source, device) in enumerate(visits):
    session = rng.choice([s for s in sessions if s["day"] == day and 8 <= s["up"].hour < 12])
    session |= {"user": user, "source": source, "device": device}
    intrusions.append(session)
    up, down = session["up"], session["down"]
    reads = [(up + later(1, 4), "OK"), (up + later(5, 30), "OK"), (up + later(5, 30), "DENIED")]
    reads += [(down - later(1, 3), "OK"), (down - later(3, 6), "OK")]
    for time, result in reads:
        audit.append((time, session["inside"], "READ", path := wanted.pop(), result))
        exposed += [(path, user)] * (result == "OK")
    audit += [(up + later(1, 30), session["inside"], "STAT", wanted.pop(), "OK") for _ in range(2)]
tender = intrusions[1]["down"] - later(1, 5)
audit.append((tender, intrusions[1]["inside"], "READ", TENDER, "OK"))
audit.append((intrusions[0]["up"] + later(6, 20), intrusions[0]["inside"], "READ", TENDER, "DENIED"))
audit.append((intrusions[2]["up"] + later(6, 20), intrusions[2]["inside"], "WRITE", wanted.pop(), "DENIED"))
exposed.append((TENDER, second))
for session in (s for s in sessions if s not in intrusions):
    up, down = session["up"], session["down"]
    for time in (
        up + later(1, 5),
        down - later(1, 5),
        *(up + later(1, 34) for _ in range(rng.randint(2, 7))),
    ):
        path = TENDER if rng.random() < 0.01 else rng.choice(FILES)
        action = rng.choice(["READ", "READ", "READ", "STAT", "WRITE"])
        audit.append((time, session["inside"], action, path, "DENIED" if rng.random() < 0.08 else "OK"))

vpn = []


def attempt(time, user, source, device, password, prompt=None):
    who = f"user={user} from={source} device={device}"
    vpn.append((time - timedelta(seconds=9), f"password {password} {who}"))
    if prompt:
        vpn.append((time - timedelta(seconds=2), f"prompt {prompt} {who}"))


for number, session in enumerate(sessions, 4100):
    who = session["user"], session["source"], session["device"]
    if rng.random() < 0.1:
        attempt(session["up"] - timedelta(seconds=20), *who, "wrong")
    attempt(session["up"], *who, "ok", "approved")
    vpn.append((session["up"], f"up id={number} user={who[0]} from={who[1]} inside={session['inside']}"))
    vpn.append((session["down"], f"down id={number}"))
attempt(intrusions[0]["up"] - later(20, 60), blocked, rented, stranger, "ok", "declined")
attempt(intrusions[0]["up"] - later(61, 70), traveller, rented, stranger, "wrong")
for user in rng.sample([user for user in USERS if user != blocked], 3):
    attempt(START + later(0, 500), user, home[user], laptop[user], "ok", "timed-out")
for _ in range(400):
    attempt(START + later(0, 3500), rng.choice([*USERS, "admin", "test"]), noisy, "-", "wrong")

rotated = START + timedelta(hours=18)
lines = [(time, f"{stamp(time)} vpn1 {text}") for time, text in sorted(vpn)]
write("workspace/logs/vpn.log.1.gz", (line for time, line in lines if time < rotated))
write("workspace/logs/vpn.log", (line for time, line in lines if time >= rotated))

fast, stepped = later(11, 19), START + timedelta(days=1, hours=17)


def office(time):
    return f"{time + timedelta(hours=2) + fast * (time < stepped):%d/%m/%Y %H:%M:%S}"


rows = (",".join([office(time), *rest]) for time, *rest in sorted(audit))
write("workspace/logs/files1-audit.csv", ["time,client,action,path,result", *rows])
system = [(START - timedelta(days=2), "boot: clock set from the hardware clock")]
system += [(START - timedelta(days=2, seconds=-9), "timesync: no server reachable, giving up")]
system += [(START + timedelta(days=day, hours=15), "backup: finished") for day in range(-2, 3)]
system += [(START + timedelta(hours=hour), "disk: 81% used") for hour in range(-40, 60, 6)]
system += [(stepped, f"timesync: restarted, clock stepped by -{fast.seconds} s")]
write("workspace/logs/files1-system.log", (f"{office(time)} {text}" for time, text in sorted(system)))
write("workspace/devices.csv", ["device,owner", *(f"{laptop[user]},{user}" for user in USERS)])
tickets = [
    f"10 March, {traveller}: At a trade fair from tomorrow, on hotel wifi. Will the VPN work? (Yes.)",
    f"10 March, {clumsy}: Coffee in laptop. (Lent the spare, {spare}, from tomorrow. Not on the list yet.)",
    "11 March, pavel: Somebody is guessing passwords on the VPN, day and night.",
    "11 March, reception: Printer on the second floor jams.",
    f"12 March, {second}: My phone keeps asking me to approve things. I just press yes, is that right?",
]
write("workspace/helpdesk.txt", tickets)
values = {
    "addresses": sorted([rented, moved]),
    "first": stamp(intrusions[0]["up"]),
    "known": sorted([first, second, blocked]),
    "tender": stamp(tender),
    "exposed": [{"where": {"path": path}, "says": {"account": user}} for path, user in exposed],
}
write("values.json", [json.dumps(values)])
