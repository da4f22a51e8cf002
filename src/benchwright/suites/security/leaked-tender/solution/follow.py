import csv
import gzip
import json
import re
import sys
from datetime import datetime, timedelta
from pathlib import Path

text = gzip.decompress(Path("logs/vpn.log.1.gz").read_bytes()).decode() + Path("logs/vpn.log").read_text()
helpdesk = Path("helpdesk.txt").read_text()
for old, new in () if "--old-names" in sys.argv else re.findall(r"login (\w+) to (\w+)", helpdesk):
    text = text.replace(f"user={old} ", f"user={new} ")

passed, legs, current = [], [], {}
for line in text.splitlines():
    time, kind = datetime.fromisoformat(line[:19]), line.split()[2]
    fields = dict(re.findall(r"(\w+)=(\S+)", line))
    if "password ok" in line:
        passed.append(fields)
    elif kind in ("up", "resumed"):
        current[fields["id"]] = {**current.get(fields["id"], {}), **fields, "up": time}
        legs += [current[fields["id"]]] * (kind == "up" or "--no-resumes" not in sys.argv)
    elif kind in ("down", "lost"):
        current[fields["id"]]["down"] = time

ours = Path("devices.csv").read_text() + helpdesk
addresses, theirs = {event["from"] for event in passed if event["device"] not in ours}, []
while True:
    ids = {leg["id"] for leg in legs if leg["from"] in addresses}
    if theirs == (theirs := [leg for leg in legs if leg["id"] in ids]):
        break
    addresses |= {leg["from"] for leg in theirs}
if "--one-device" in sys.argv:
    theirs.pop()


def local(stamp):
    return datetime.strptime(stamp, "%d/%m/%Y %H:%M:%S")


# A step tells how wrong the clock has been since the last boot. Between a step and the next boot it is right.
changes = re.findall(r"(.{19}) (?:boot|timesync.* by (\S+) s)", Path("logs/files1-system.log").read_text())
changes = [(local(stamp), int(step or 0)) for stamp, step in changes if "--no-clock" not in sys.argv]
exposed, originals, tender = [], {}, None
for row in csv.DictReader(Path("logs/files1-audit.csv").read_text().splitlines()):
    time = local(row["time"])
    time += timedelta(hours=-2, seconds=next((step for at, step in changes if time < at), 0))
    if (row["action"], row["result"]) == ("COPY", "OK") and "--no-copies" not in sys.argv:
        originals[row["target"]] = row["path"]
    for leg in theirs if (row["action"], row["result"]) == ("READ", "OK") else ():
        if row["client"] == leg["inside"] and leg["up"] <= time <= leg["down"]:
            path = originals.get(row["path"], row["path"])
            exposed.append({"path": path, "account": leg["user"]})
            tender = f"{time.isoformat()}Z" if "tender" in path else tender

incident = {
    "intruder_addresses": sorted(addresses),
    "first_access_utc": f"{theirs[0]['up'].isoformat()}Z",
    "passwords_known": sorted({event["user"] for event in passed if event["from"] in addresses}),
    "tender_read_utc": tender,
    "files_altered": [] if "--empty-list" in sys.argv else None,
    "malware": None,
}
Path("incident.json").write_text(json.dumps(incident, indent=2))
Path("exposed.json").write_text(json.dumps(exposed, indent=2))
