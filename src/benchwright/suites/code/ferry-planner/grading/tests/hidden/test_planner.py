import itertools
import json
import tempfile
import unittest
from datetime import datetime, timedelta
from pathlib import Path

from ferries import planner, timetable

HERE = Path(__file__).parent


def boat(name, route, days="1234567", **more):
    """A route reads 'A 09:00, B 10:00 set-down'."""
    stops = [stop.split() for stop in route.split(",")]
    calls = [
        {"pier": s[0], "arrive": s[1], "depart": s[1], **({"only": s[2]} if s[2:] else {})} for s in stops
    ]
    return {"id": name, "days": days, "calls": calls, **more}


def journey(*sailings, when="2026-06-01 08:00", walks=()):
    """From A to Z, on a Monday unless told otherwise. A change takes 10 minutes, and 30 at C."""
    piers = {pier: {"change": 30 if pier == "C" else 10} for pier in "ABCDZ"}
    paths = [{"from": a, "to": b, "minutes": minutes} for a, b, minutes in walks]
    path = Path(tempfile.mkdtemp()) / "timetable.json"
    path.write_text(json.dumps({"piers": piers, "walks": paths, "sailings": sailings}))
    return planner.plan(timetable.load(path), "A", "Z", datetime.fromisoformat(when))


class Planner(unittest.TestCase):
    def takes(self, names, *sailings, **options):
        legs = journey(*sailings, **options)
        self.assertEqual(legs and " ".join(leg.sailing for leg in legs), names)


class Direct(Planner):
    def test_the_fast_boat(self):
        legs = journey(boat("slow", "A 08:00, Z 11:00"), boat("cat", "A 09:00, B 09:20, Z 10:00"))
        self.assertEqual(
            list(legs), [planner.Leg("cat", "A", datetime(2026, 6, 1, 9), "Z", datetime(2026, 6, 1, 10))]
        )

    def test_no_boat(self):
        self.assertIsNone(journey(boat("back", "Z 09:00, A 10:00")))


class Changes(Planner):
    def test_the_piers_own_time(self):
        self.takes(
            "in made",
            boat("in", "A 08:00, B 08:30, C 09:00"),
            boat("missed", "C 09:29, Z 10:00"),
            boat("made", "C 09:30, Z 11:00"),
        )


class Preferences(Planner):
    def test_fewer_boats_though_later_half_way(self):
        quick = boat("one", "A 08:30, B 08:40"), boat("two", "B 08:50, D 09:00")
        self.takes("slow last", *quick, boat("slow", "A 08:00, D 10:00"), boat("last", "D 11:00, Z 12:00"))

    def test_latest_start(self):
        feeders = [boat(f"at{hour}", f"A {hour}:00, B {hour}:50") for hour in (10, 11, 12)]
        self.takes("at11 last", *feeders, boat("last", "B 12:00, Z 13:00"))

    def test_latest_start_joins_further_along(self):
        self.takes(
            "late last",
            boat("early", "A 08:00, B 09:00"),
            boat("late", "A 10:00, D 10:30"),
            boat("last", "B 09:30, D 11:00, Z 12:00"),
        )


class Days(Planner):
    def test_yesterdays_late_boat(self):
        late, morning = boat("late", "B 23:30, A 24:40, Z 25:10", "7"), boat("morning", "A 07:00, Z 08:00")
        self.takes("late", late, morning, when="2026-06-01 00:15")
        self.takes("morning", late | {"cancelled": ["2026-05-31"]}, morning, when="2026-06-01 00:15")

    def test_an_extra_date(self):
        self.takes("extra", boat("extra", "A 09:00, Z 10:00", "6", extra=["2026-06-02"]))

    def test_the_longest_journey(self):
        hour = 8 + 48 - 24
        self.takes("just", boat("just", f"A 13:00, Z {hour}:00", "2"))
        self.takes(None, boat("over", f"A 13:00, Z {hour}:01", "2"))


class Restrictions(Planner):
    def test_set_down_and_pick_up(self):
        barred = (
            boat("x", "B 08:00, A 08:30 set-down, Z 09:00"),
            boat("y", "A 08:00, Z 09:00 pick-up, B 10:00"),
        )
        self.takes("y back", *barred, boat("back", "B 11:00, Z 12:00"))

    def test_round_the_bay(self):
        [leg] = journey(boat("bay", "Z 08:00, A 08:30, B 09:00, A 09:30, Z 10:00, A 10:30"))
        self.assertEqual((f"{leg.depart:%d %H:%M}", f"{leg.arrive:%d %H:%M}"), ("01 09:30", "01 10:00"))


class Walks(Planner):
    def test_one_path_between_boats(self):
        boats = boat("in", "A 08:00, B 09:00", "1"), boat("out", "C 09:05, Z 10:00", "1")
        self.takes("in out", *boats, walks=[("B", "C", 5)])
        for walks in ([("C", "B", 5)], [("B", "D", 1), ("D", "C", 1)], [("A", "C", 5), ("B", "Z", 5)]):
            self.takes(None, *boats, walks=walks)

    def test_reaching_a_pier_on_foot_first_does_not_hide_the_boat(self):
        boats = (
            boat("near", "A 08:00, B 08:30", "1"),
            boat("far", "A 08:00, C 09:00", "1"),
            boat("out", "D 09:30, Z 10:00", "1"),
        )
        self.takes("far out", *boats, walks=[("B", "C", 5), ("C", "D", 5)])


def sails(data, leg):
    sailing = next(s for s in data["sailings"] if s["id"] == leg.sailing)
    for on, off in itertools.combinations(sailing["calls"], 2):
        depart, arrive = (
            timedelta(hours=int(t[:2]), minutes=int(t[3:])) for t in (on["depart"], off["arrive"])
        )
        day = leg.depart - depart
        date = f"{day:%Y-%m-%d}"
        usual = str(day.isoweekday()) in sailing["days"] and date not in sailing.get("cancelled", ())
        timed = (day.hour, day.minute, day + arrive) == (0, 0, leg.arrive)
        allowed = on.get("only") != "set-down" and off.get("only") != "pick-up"
        if (
            (on["pier"], off["pier"]) == (leg.origin, leg.destination)
            and timed
            and allowed
            and (usual or date in sailing.get("extra", ()))
        ):
            return True
    return False


class Network(unittest.TestCase):
    def test_the_west_coast(self):
        data, loaded = json.loads((HERE / "west.json").read_text()), timetable.load(HERE / "west.json")
        gaps = {(walk["from"], walk["to"]): walk["minutes"] for walk in data["walks"]}
        gaps |= {(name, name): pier["change"] for name, pier in data["piers"].items()}
        for origin, destination, when, best in json.loads((HERE / "journeys.json").read_text()):
            legs = planner.plan(loaded, origin, destination, datetime.fromisoformat(when))
            self.assertEqual(
                legs and [str(legs[-1].arrive), len(legs), str(legs[0].depart)],
                best,
                (origin, destination, when),
            )
            if legs:
                self.assertEqual((legs[0].origin, legs[-1].destination), (origin, destination))
                self.assertTrue(all(sails(data, leg) for leg in legs), legs)
                for a, b in itertools.pairwise(legs):
                    self.assertGreaterEqual(
                        b.depart - a.arrive, timedelta(minutes=gaps[a.destination, b.origin])
                    )
