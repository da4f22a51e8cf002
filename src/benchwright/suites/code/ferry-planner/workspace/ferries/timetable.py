import json
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path


@dataclass
class Call:
    pier: str
    arrive: timedelta
    depart: timedelta
    only: str | None


@dataclass
class Sailing:
    id: str
    days: str
    cancelled: list[str]
    extra: list[str]
    calls: list[Call]

    def runs_on(self, day):
        return str(day.isoweekday()) in self.days and day.isoformat() not in self.cancelled


@dataclass
class Timetable:
    piers: dict
    walks: list[dict]
    sailings: list[Sailing]


def offset(text):
    hours, minutes = text.split(":")
    return timedelta(hours=int(hours), minutes=int(minutes))


def load(path):
    data = json.loads(Path(path).read_text())
    sailings = []
    for row in data["sailings"]:
        calls = [
            Call(c["pier"], offset(c["arrive"]), offset(c["depart"]), c.get("only")) for c in row["calls"]
        ]
        sailings.append(
            Sailing(row["id"], row["days"], row.get("cancelled", []), row.get("extra", []), calls)
        )
    return Timetable(data["piers"], data["walks"], sailings)
