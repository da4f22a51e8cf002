import csv
import json
import sys
from pathlib import Path


def spelt(lock, value):
    text = "".join(lock["ALPHABET"][value >> shift & 31] for shift in range(35, -1, -5))
    return f"{text[:4]}-{text[4:]}"


def code_for(lock, badge, zone):
    key = lock["STAFF_KEY"] if badge < lock["AGENCY_FROM"] else lock["AGENCY_KEY"] ^ badge >> 4
    keys = []
    for number in range(7 if zone == lock["PLANT_ZONE"] else 4, 0, -1):
        keys.append(key)
        key = ((key << 7 | key >> 25) + number) & 0xFFFFFFFF
    left, right = badge << 3 | zone, lock["SITE"]
    for key in reversed(keys):
        x = (left ^ key) * lock["MULTIPLIER"] & 0xFFFFFFFF
        left, right = right ^ (x ^ x >> lock["SHIFT"]) & 0xFFFFF, left
    return spelt(lock, left << 20 | right)


if __name__ == "__main__":
    lock = json.loads(Path(__file__).with_name("lock.json").read_text())
    print("badge,zone,code")
    for row in csv.DictReader(Path(sys.argv[1]).read_text().splitlines()):
        print(row["badge"], row["zone"], code_for(lock, int(row["badge"]), int(row["zone"])), sep=",")
