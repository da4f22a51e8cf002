import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path


@dataclass
class Member:
    id: str
    name: str
    plan: str
    joined: date
    locker: bool = False
    main: str | None = None
    last_day: date | None = None
    note: str = ""


def load(path):
    members = {}
    for row in json.loads(Path(path).read_text()):
        member = Member(row["id"], row["name"], row["plan"], date.fromisoformat(row["joined"]))
        member.locker = row.get("locker", False)
        member.main = row.get("main")
        member.note = row.get("note", "")
        if row.get("last_day"):
            member.last_day = date.fromisoformat(row["last_day"])
        members[member.id] = member
    return members


def save(path, members):
    rows = [{key: value for key, value in vars(m).items() if value} for m in members.values()]
    Path(path).write_text(json.dumps(rows, indent=2, default=str))
