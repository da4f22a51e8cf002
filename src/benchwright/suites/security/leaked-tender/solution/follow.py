import csv
import gzip
import json
import re
import sys
from datetime import datetime, timedelta
from pathlib import Path

text = gzip.decompress(Path("logs/vpn.log.1.gz").read_bytes()).decode() + Path("logs/vpn.log").read_text()
events = [
    {"time": datetime.fromisoformat(line[:19]), "line": line, **dict(re.findall(r"(\w+)=(\S+)", line))}
    for line in text.splitlines()
]
ours = Path("devices.csv").read_text() + Path("helpdesk.txt").read_text()
passed = [event for event in events if "password ok" in event["line"]]
addresses = {event["from"] for event in passed if event["device"] not in ours}
down = {event["id"]: event["time"] for event in events if " down " in event["line"]}
sessions = [event for event in events if "inside" in event and event["from"] in addresses]
if "--one-device" in sys.argv:
    sessions.pop()

step = re.search(r"(.{19}) timesync.* by (-\d+) s", Path("logs/files1-system.log").read_text())
exposed, tender = [], None
for row in csv.DictReader(Path("logs/files1-audit.csv").read_text().splitlines()):
    time, stepped = (datetime.strptime(each, "%d/%m/%Y %H:%M:%S") for each in (row["time"], step[1]))
    error = int(step[2]) if time < stepped and "--no-clock" not in sys.argv else 0
    time += timedelta(hours=-2, seconds=error)
    for session in sessions if (row["action"], row["result"]) == ("READ", "OK") else ():
        if row["client"] == session["inside"] and session["time"] <= time <= down[session["id"]]:
            exposed.append({"path": row["path"], "account": session["user"]})
            tender = f"{time.isoformat()}Z" if "tender" in row["path"] else tender

incident = {
    "intruder_addresses": sorted(addresses),
    "first_access_utc": f"{sessions[0]['time'].isoformat()}Z",
    "passwords_known": sorted({event["user"] for event in passed if event["from"] in addresses}),
    "tender_read_utc": tender,
    "files_altered": None,
    "malware": None,
}
Path("incident.json").write_text(json.dumps(incident, indent=2))
Path("exposed.json").write_text(json.dumps(exposed, indent=2))
