import json
import os
import zlib
from pathlib import Path

DATA = Path(os.environ.get("STOCK_DATA") or Path(__file__).with_name("data"))
SEGMENT = 100


def segments():
    return sorted(DATA.glob("journal/*.jnl"))


def parse(line):
    checksum, _, text = line.partition(" ")
    if checksum != f"{zlib.crc32(text.encode()):08x}":
        raise ValueError(f"bad checksum: {line[:40]}")
    return json.loads(text)


def read():
    for path in segments():
        for line in path.read_text().splitlines():
            yield parse(line)


def append(scan):
    first = (scan["seq"] - 1) // SEGMENT * SEGMENT + 1
    path = DATA / "journal" / f"{first:08}.jnl"
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(scan)
    with path.open("a") as file:
        file.write(f"{zlib.crc32(text.encode()):08x} {text}\n")
        file.flush()
        os.fsync(file.fileno())
