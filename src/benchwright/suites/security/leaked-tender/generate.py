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
SCRATCH = [f"/share/scratch/export-{number}.tmp" for number in range(1, 7)]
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
home, phone, laptop = ({user: source.pop() for user in USERS} for source in (outside, outside, tags))
first, second, blocked, traveller, clumsy = rng.sample(USERS, 5)
rented, moved, last, hotel, noisy = (outside.pop() for _ in range(5))
stranger, spare = tags
former = dict(zip((first, traveller), rng.sample(["sam", "tove", "uma", "vik"], 2), strict=True))

sessions = []
for day in range(3):
    for inside in range(2, 8):
        time = START + timedelta(days=day) + later(0, 30)
        while time.hour < 16:
            end = time + later(35, 100)
            sessions.append({"day": day, "inside": f"10.8.0.{inside}", "up": time, "down": end})
            time = end + later(1, 3)
sessions.sort(key=lambda session: session["up"])

# The device leads from the first address to the second. That session is resumed from a third, which leads
# to a session with a borrowed tag.
visits = [(first, rented, stranger), (second, moved, stranger), (first, last, laptop[first])]
intrusions = []
for day, (user, source, device) in enumerate(visits):
    session = rng.choice([s for s in sessions if s["day"] == day and 8 <= s["up"].hour < 12])
    session |= {"user": user, "source": source, "device": device}
    intrusions.append(session)
lost = intrusions[1]
resumed = next(s for s in sessions if s["up"] > lost["down"] and s["inside"] != lost["inside"])
resumed |= {"user": second, "source": last, "resumes": lost}
lost["lost"] = True
intrusions.append(resumed)

staff, latest = [session for session in sessions if "user" not in session], {}
for session in staff:
    free = [user for user in USERS if user not in latest or latest[user]["down"] < session["up"]]
    user, since = rng.choice(free), session["day"] > 0
    source = hotel if user == traveller and since else rng.choice([home[user], home[user], "192.0.2.10"])
    if user in latest and session["up"] - latest[user]["down"] < timedelta(minutes=40):
        session["resumes"], latest[user]["lost"] = latest[user], True
        source = rng.choice([source, phone[user]])
    session |= {"user": user, "source": source, "device": spare if user == clumsy and since else laptop[user]}
    latest[user] = session

wanted, exposed, audit = rng.sample(FILES, len(FILES)), [], []


def copy(time, path, slot, result="OK"):
    by = rng.choice([session for session in staff if session["up"] < time < session["down"]])
    audit.append((time, by["inside"], "COPY", path, result, slot))


for session in staff:
    up, down = session["up"], session["down"]
    for time in (
        up + later(1, 5),
        down - later(1, 5),
        *(up + later(1, 34) for _ in range(rng.randint(6, 16))),
    ):
        path = TENDER if rng.random() < 0.01 else rng.choice(FILES)
        action = rng.choice(["READ"] * 9 + ["STAT", "WRITE"] * 3 + ["COPY"])
        slot = rng.choice(SCRATCH) if action == "COPY" else ""
        path = rng.choice(SCRATCH) if action == "READ" and rng.random() < 0.05 else path
        audit.append((time, session["inside"], action, path, "DENIED" if rng.random() < 0.08 else "OK", slot))

for session, slot in zip(intrusions, rng.sample(SCRATCH, 4), strict=True):
    up, down, inside = session["up"], session["down"], session["inside"]
    reads = [(up + later(1, 4), "OK"), (up + later(5, 30), "OK"), (up + later(5, 30), "DENIED")]
    reads += [(down - later(1, 3), "OK"), (down - later(3, 6), "OK")]
    for time, result in reads:
        audit.append((time, inside, "READ", path := wanted.pop(), result, ""))
        exposed += [(path, session["user"])] * (result == "OK")
    audit += [(up + later(1, 30), inside, "STAT", wanted.pop(), "OK", "") for _ in range(2)]
    audit.append((up + later(6, 20), inside, "READ", TENDER, "DENIED", ""))

    # The tender itself is always refused. It gets out as a copy that a colleague left in the scratch folder.
    time, path = up + later(21, 33), TENDER if session is intrusions[2] else wanted.pop()
    copied = time - later(30, 70)
    audit[:] = [row for row in audit if not (row[5] == slot and copied <= row[0] <= time)]
    copy(copied, path, slot)
    copy(time - later(5, 15), wanted.pop(), slot, "DENIED")
    copy(time + later(2, 9), wanted.pop(), slot)
    audit.append((time, inside, "READ", slot, "OK", ""))
    exposed.append((path, session["user"]))
    if path == TENDER:
        tender = time
audit.append(
    (intrusions[2]["up"] + later(6, 20), intrusions[2]["inside"], "WRITE", wanted.pop(), "DENIED", "")
)

vpn = []


def login(user, time):
    return former.get(user, user) if time < START + timedelta(hours=20) else user


def attempt(time, user, source, device, password, prompt=None):
    who = f"user={login(user, time)} from={source} device={device}"
    vpn.append((time - timedelta(seconds=9), f"password {password} {who}"))
    if prompt:
        vpn.append((time - timedelta(seconds=2), f"prompt {prompt} {who}"))


for number, session in enumerate(sessions, 4100):
    up, where = session["up"], f"from={session['source']} inside={session['inside']}"
    session["id"] = session["resumes"]["id"] if "resumes" in session else number
    vpn.append((session["down"], f"{'lost' if 'lost' in session else 'down'} id={session['id']}"))
    if "resumes" in session:
        vpn.append((up, f"resumed id={session['id']} {where}"))
        continue
    who = session["user"], session["source"], session["device"]
    if rng.random() < 0.1:
        attempt(up - timedelta(seconds=20), *who, "wrong")
    attempt(up, *who, "ok", "approved")
    vpn.append((up, f"up id={number} user={login(who[0], up)} {where}"))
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

fast, slow = later(11, 19), later(7, 10)
stepped, rebooted, stepped_again = (START + timedelta(hours=hours) for hours in (17, 43, 65))


def office(time):
    error = fast * (time < stepped) - slow * (rebooted <= time < stepped_again)
    return f"{time + timedelta(hours=2) + error:%d/%m/%Y %H:%M:%S}"


rows = (",".join([office(time), *rest]) for time, *rest in sorted(audit))
write("workspace/logs/files1-audit.csv", ["time,client,action,path,result,target", *rows])
system = []
for boot in (START - timedelta(days=2), rebooted):
    system += [(boot, "boot: clock set from the hardware clock")]
    system += [(boot + timedelta(seconds=9), "timesync: no server reachable, giving up")]
system += [(START + timedelta(days=day, hours=15), "backup: finished") for day in range(-2, 3)]
system += [(START + timedelta(hours=hour), "disk: 81% used") for hour in range(-40, 60, 6)]
system += [(stepped, f"timesync: restarted, clock stepped by -{fast.seconds} s")]
system += [(stepped_again, f"timesync: restarted, clock stepped by +{slow.seconds} s")]
write("workspace/logs/files1-system.log", (f"{office(time)} {text}" for time, text in sorted(system)))
write("workspace/devices.csv", ["device,owner", *(f"{laptop[user]},{user}" for user in USERS)])
tickets = [
    f"10 March, {former[traveller]}: At a trade fair from tomorrow, on hotel wifi. Will the VPN work? (Yes.)",
    f"10 March, {clumsy}: Coffee in laptop. (Lent the spare, {spare}, from tomorrow. Not on the list yet.)",
    *(
        f"11 March, hr: Please change the login {old} to {new}. (Done, 02:00 UTC.)"
        for new, old in former.items()
    ),
    "11 March, pavel: Somebody is guessing passwords on the VPN, day and night.",
    "11 March, reception: Printer on the second floor jams.",
    "12 March, pavel: Power cut in the night. files1 came back by itself.",
    f"12 March, {second}: My phone keeps asking me to approve things. I just press yes, is that right?",
]
write("workspace/helpdesk.txt", tickets)
values = {
    "addresses": sorted([rented, moved, last]),
    "first": stamp(intrusions[0]["up"]),
    "known": sorted([first, second, blocked]),
    "tender": stamp(tender),
    "exposed": [{"where": {"path": path}, "says": {"account": user}} for path, user in exposed],
}
write("values.json", [json.dumps(values)])
