import gzip
import ipaddress
import json
import re
import sys
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

FIELD = r'(\w+)=("(?:[^"\\]|\\.)*"|[^\s"]+) '
LINE = re.compile(rf"(\S+) (\S+) (login|clock) ((?:{FIELD})+)end\r?")


def lines(path):
    data = Path(path).read_bytes()
    data = gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace").split(
        "\n"
    )


def networks(path):
    listed = (line.partition("#")[0].strip() for line in lines(path))
    return [ipaddress.ip_network(entry) for entry in listed if entry]


def visitor(fields):
    """The nearest hop that is no proxy. Anything further left is that visitor's own claim."""
    hops = [*json.loads(fields["xff"]).split(","), fields["src"]] if "xff" in fields else [fields["src"]]
    for hop in reversed(hops):
        address = ipaddress.ip_address(re.sub(r"^(?:\[(.*)\]|([\d.]+)):\d+$", r"\1\2", hop.strip()))
        address = getattr(address, "ipv4_mapped", None) or address
        if not any(address in network for network in proxies):
            return address
    return None


def account(typed):
    name = typed.lower().removeprefix("harbour\\").removesuffix("@harbour.example")
    while name in renames:
        name = renames[name]
    return name


trusted, proxies = networks("trusted.txt"), networks("proxies.txt")
renames = dict(line.lower().split(",") for line in lines("renames.csv")[1:] if line)
matches = filter(None, (LINE.fullmatch(line) for path in sys.argv[1:] for line in lines(path)))
events = [(*match.group(1, 2, 3), dict(re.findall(FIELD, match[4]))) for match in matches]
fast = {gateway: int(fields["fast"]) for _, gateway, kind, fields in events if kind == "clock"}
failures = defaultdict(list)
for stamp, gateway, _, fields in events:
    address = visitor(fields) if fields.get("result") in ("fail", "locked") else None
    if address and not any(address in network for network in trusted):
        source = address if address.version == 4 else ipaddress.ip_network((address, 64), strict=False)
        time = datetime.fromisoformat(stamp).timestamp() - fast.get(gateway, 0)
        failures[source].append((time, account(json.loads(fields["user"]))))

print("source,accounts")
for source, tries in failures.items():
    tries.sort()
    window, oldest, most = Counter(), 0, 0
    for time, name in tries:
        window[name] += 1
        while time - tries[oldest][0] > 600:
            window -= Counter([tries[oldest][1]])
            oldest += 1
        most = max(most, len(window))
    if most >= 8:
        print(source, most, sep=",")
