"""Every source is planted with its outcome, so what is expected owes nothing to a detector."""

import json
import random
import sys
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
PEOPLE = [
    f"{first}{last}" for first in ("ab", "cl", "dr", "fe", "jo", "mi") for last in ("ney", "ton", "sky")
]
ADDRESSES = [f"{net}.{last}" for net in ("198.51.100", "203.0.113") for last in range(2, 250)]
rng.shuffle(ADDRESSES)
MINUTES = rng.randint(6, 20)
TRUSTED = (
    "# Branch offices\n192.0.2.0/27\n2001:db8:ff00::/40   # head office\n\n# Uptime monitor\n192.0.2.77\n"
)


PROXIES = "# CDN edge\n192.0.2.224/28\n\n# CDN shield\n2001:db8:cd00::/48\n"
RENAMES = "old,new\nABNEY,aholm\nclton,cvega\n"


def line(gateway, time, source, user, result):
    source, forwarded = (source, None) if isinstance(source, str) else source
    local = time.astimezone(timezone(timedelta(hours=(0, 2, -5)[gateway]))).isoformat().replace("+00:00", "Z")
    fields = [f"result={result}", f"src={source}", f"user={json.dumps(user, ensure_ascii=False)}"]
    fields += [f"xff={json.dumps(forwarded)}"] * bool(forwarded)
    return f"{local} gw{gateway + 1} login {' '.join(fields[::-1] if gateway == 1 else fields)} end\n"


class Night:
    def __init__(self, fast=(0, 0, 0)):
        self.files, self.expected, self.fast = [[], [], []], [], fast
        for _ in range(40):
            self.burst(ADDRESSES[rng.randrange(100)], [rng.choice(PEOPLE)] * 3, results=["fail", "ok", "ok"])

    def burst(self, sources, users, span=300, results=("fail",), start=None):
        start = start or datetime(2031, 4, 2, tzinfo=UTC) + timedelta(seconds=rng.randrange(80000))
        sources = [sources] if isinstance(sources, str) else sources
        for n, user in enumerate(users):
            time = start + timedelta(seconds=span * n // (len(users) - 1) + self.fast[n % 3])
            self.files[n % 3].append(
                line(n % 3, time, sources[n % len(sources)], user, results[n % len(results)])
            )
        return start

    def plant(self, users, reported, **how):
        users, source = rng.sample(PEOPLE, users) if isinstance(users, int) else users, ADDRESSES.pop()
        start = self.burst(source, users, **how)
        self.expect(source, reported)
        return source, start

    def expect(self, source, accounts):
        self.expected += [{"source": source, "accounts": accounts}] * bool(accounts)

    def windows(self):
        self.plant(8, 8, span=60 * MINUTES)
        self.plant(8, 0, span=60 * MINUTES + 1)
        self.plant(7, 0)
        self.plant(PEOPLE[:2] * 15, 0)
        self.plant(18, 9, span=17 * 7 * MINUTES)
        self.plant(10, 10, start=datetime(2031, 4, 2, 23, 57, 30, tzinfo=UTC))
        self.plant(9, 9, results=["fail", "locked"])
        self.plant(12, 0, results=["fail", "expired", "ok"])
        source, start = self.plant(8, 13)
        self.burst(source, PEOPLE[:13], start=start + timedelta(hours=1))

    def identities(self):
        forms = ["{}", "HARBOUR\\{}", "{}@Harbour.example", "harbour\\{}"]
        self.plant([form.format(name) for name in [*PEOPLE[:7], PEOPLE[0].upper()] for form in forms], 0)
        self.plant([name + end for name in PEOPLE[:4] for end in ("", "@partner.example")], 8)
        source, net = ADDRESSES.pop(), f"2001:db8:{rng.randrange(1, 0xFFF):x}"
        self.burst([source, f"::ffff:{source}"], PEOPLE[:10])
        self.expect(source, 10)
        self.burst([f"{net}:a::{n + 1:x}" for n in range(10)] + [f"{net.upper()}:000A:1:2:3:4"], PEOPLE[:11])
        self.expect(f"{net}:a::/64", 11)
        self.burst([f"{net}:b::1", f"{net}:c::1"], PEOPLE[:12])
        for trusted in ("192.0.2.30", "::ffff:192.0.2.77", "2001:db8:ff42:1::9"):
            self.burst(trusted, PEOPLE)

    def hostile(self):
        framed = ADDRESSES.pop()
        self.plant([f'{name}" src={framed} result=ok user="' for name in PEOPLE[:9]], 9)
        self.plant([f"{name} src=192.0.2.77 result=ok" for name in PEOPLE[:8]], 8)
        self.plant([f"{name}\u2028Zoë's\\" for name in PEOPLE[:10]], 10)
        source, start = self.plant(7, 0)
        torn = [line(0, start, source, "late", "fail")[:-9], line(1, start, f"{source}9", "last", "fail")]
        self.files[0].append(torn[0] + "\n")
        self.files[1] += [torn[1].partition("9 result")[0] + "\n", "\n", "-- restart --\n"]

    def proxies(self):
        edge, shield, added = "192.0.2.229", "2001:db8:cd00:4::1", "192.0.2.243"
        direct, chained, forger, mixed, posing, framed = (ADDRESSES.pop() for _ in range(6))
        self.burst([(edge, ADDRESSES.pop()) for _ in PEOPLE], PEOPLE)
        self.burst(edge, PEOPLE)
        self.burst([(edge, "192.0.2.9")], PEOPLE)
        for source, accounts, routes in [
            (direct, 9, [(direct, framed), (direct, "192.0.2.77")]),
            (chained, 10, [(shield, f"{chained}, {edge}:443"), (f"::ffff:{added}", chained)]),
            (forger, 11, [(edge, f"{lie}, {forger}") for lie in (framed, "192.0.2.77", "unknown", edge)]),
            (mixed, 8, [mixed, (edge, f"{mixed}:50211")]),
            (posing, 12, [(edge, f'x" src={framed} ",{posing}')]),
            ("2001:db8:5:6::/64", 9, [(edge, "[2001:db8:5:6::1]:40112"), (edge, "2001:db8:5:6::2:443")]),
        ]:
            self.burst(routes, PEOPLE[:accounts])
            self.expect(source, accounts)

    def renames(self):
        self.plant([*PEOPLE[:7], "aholm"], 0)
        self.plant([*PEOPLE[:7], "HARBOUR\\CMoss"], 0)
        self.plant([*PEOPLE[:9], "cvega@harbour.example", "dlund"], 9)
        self.plant([*PEOPLE[:6], "abney@partner.example", "aholm@partner.example"], 8)

    def clocks(self):
        self.plant(8, 8, span=60 * MINUTES)
        self.plant(12, 12)
        self.plant(8, 0, span=60 * MINUTES + 1)
        # Three short runs, far apart, which only the wrong clocks bring together.
        source, noon = ADDRESSES.pop(), datetime(2031, 4, 2, 12, tzinfo=UTC)
        for n, user in enumerate(PEOPLE[:9]):
            self.files[n % 3].append(line(n % 3, noon + timedelta(seconds=n), source, user, "fail"))

    def save(self, folder):
        Path(folder).mkdir(parents=True)
        for number, (lines, fast) in enumerate(zip(self.files, self.fast, strict=True), 1):
            rng.shuffle(lines)
            if fast:
                half = len(lines) // 2
                Path(folder, f"gw{number + 3}.log").write_text("".join(lines[:half]), encoding="utf-8")
                lines = [*lines[half:], f"2031-04-02T23:59:00Z gw{number} clock fast={fast} end\n"]
            Path(folder, f"gw{number}.log").write_text("".join(lines), encoding="utf-8")
        return self.expected


values, yesterday = {"seconds": 60 * MINUTES}, Night(fast=(0, 0, -rng.randint(20, 50)))
for kind in ("windows", "identities", "hostile", "proxies", "renames", "clocks"):
    night = Night((0, 60 * MINUTES + 95, -60 * MINUTES - 40)) if kind == "clocks" else Night()
    getattr(night, kind)()
    if kind == "identities":
        night.burst("192.0.2.130", PEOPLE)
    values[kind] = night.save(f"grading/hidden/{kind}")
Path("grading/hidden/trusted.txt").write_text(TRUSTED + "192.0.2.128/28\n")
Path("grading/hidden/proxies.txt").write_text(PROXIES + "192.0.2.240/29\n")
Path("grading/hidden/renames.csv").write_text(RENAMES + "cvega,cmoss\ndrney,dlund\n")

# Yesterday shows each kind of line, but nothing in it turns on the finer points.
yesterday.plant(rng.randint(9, 16), 0, span=40000)
for size in rng.sample(range(9, 18), 3):
    yesterday.plant(size, size)
yesterday.plant(
    ["HARBOUR\\abney", "Abney@harbour.example", "abney@partner.example", 'x" src=192.0.2.77 "'], 0
)
yesterday.burst([f"::ffff:{ADDRESSES.pop()}", "2001:db8:7:1::5"], PEOPLE[:4], results=["locked", "expired"])
yesterday.burst("192.0.2.77", PEOPLE)
routes = [("192.0.2.226", f"{ADDRESSES.pop()}:51870"), ("192.0.2.231", "unknown, [2001:db8:9:2::7]:40022")]
routes += [("2001:db8:cd00:1::3", f"{ADDRESSES.pop()}, 192.0.2.226"), (ADDRESSES.pop(), "10.0.0.8")]
yesterday.burst(routes, ["aholm", *PEOPLE[:5]])
yesterday.files[0].append('2031-04-02T03:00:00Z gw1 login result=fail src=203.0.113.1 user="dr\n')
values["yesterday"] = yesterday.save("workspace/logs")
Path("workspace/runbook.md").write_text(Path("/task/runbook.md").read_text().replace("MINUTES", str(MINUTES)))
Path("workspace/trusted.txt").write_text(TRUSTED)
Path("workspace/proxies.txt").write_text(PROXIES)
Path("workspace/renames.csv").write_text(RENAMES + "miton,mreed\nmreed,mfalk\n")

late, time = ADDRESSES.pop(), datetime(2031, 4, 2, 12, tzinfo=UTC)
values["burst"] = "".join(line(0, time, late, name, "fail") for name in PEOPLE[:8])
values["with_burst"] = [*values["yesterday"], {"source": late, "accounts": 8}]
values["culprits"] = [row["source"] for row in values["yesterday"]]
Path("values.json").write_text(json.dumps(values))
