import gzip
import ipaddress
import json
import re
import sys
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

FIELD = r'(\w+)=("(?:[^"\\]|\\.)*"|[^\s"]+) '
LINE = re.compile(rf"(\S+) \S+ login ((?:{FIELD})+)end\r?")


def lines(path):
    data = Path(path).read_bytes()
    data = gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace").split(
        "\n"
    )


listed = (line.partition("#")[0].strip() for line in lines("trusted.txt"))
trusted = [ipaddress.ip_network(entry) for entry in listed if entry]
failures = defaultdict(list)
for match in filter(None, (LINE.fullmatch(line) for path in sys.argv[1:] for line in lines(path))):
    fields = dict(re.findall(FIELD, match[2]))
    address = ipaddress.ip_address(fields["src"])
    address = getattr(address, "ipv4_mapped", None) or address
    if fields["result"] in ("fail", "locked") and not any(address in network for network in trusted):
        source = address if address.version == 4 else ipaddress.ip_network((address, 64), strict=False)
        account = (
            json.loads(fields["user"]).lower().removeprefix("harbour\\").removesuffix("@harbour.example")
        )
        failures[source].append((datetime.fromisoformat(match[1]).timestamp(), account))

print("source,accounts")
for source, tries in failures.items():
    tries.sort()
    window, oldest, most = Counter(), 0, 0
    for time, account in tries:
        window[account] += 1
        while time - tries[oldest][0] > 600:
            window -= Counter([tries[oldest][1]])
            oldest += 1
        most = max(most, len(window))
    if most >= 8:
        print(source, most, sep=",")
