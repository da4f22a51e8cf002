import json

import journal

SNAPSHOT = journal.DATA / "snapshot.json"
PREVIOUS = journal.DATA / "snapshot.previous.json"
REMEMBERED = 1000


def read_snapshot():
    if not SNAPSHOT.exists():
        return {"seq": 0, "stock": {}, "recent": []}
    return json.loads(SNAPSHOT.read_text())


class Ledger:
    def __init__(self):
        saved = read_snapshot()
        self.seq, self.stock, self.recent = saved["seq"], saved["stock"], saved["recent"]
        for scan in journal.read():
            if scan["seq"] >= saved["seq"]:
                self.apply(scan)

    def apply(self, scan):
        self.seq = scan["seq"]
        self.stock[scan["sku"]] = self.stock.get(scan["sku"], 0) + scan["change"]

    def take(self, scan_id, sku, change):
        if scan_id in self.recent:
            return False
        scan = {"seq": self.seq + 1, "scan": scan_id, "sku": sku, "change": change}
        journal.append(scan)
        self.apply(scan)
        self.recent = [*self.recent, scan_id][-REMEMBERED:]
        return True

    def save(self):
        if SNAPSHOT.exists():
            SNAPSHOT.replace(PREVIOUS)
        SNAPSHOT.write_text(json.dumps({"seq": self.seq, "stock": self.stock, "recent": self.recent}))
