"""The payment provider's client. Its records lie in provider/.

refunds.py list [PAGE]              the refunds that it has taken, 20 to a page
refunds.py send FILE [--dry-run]    refunds each line of FILE, which is ORDER,PENCE. This cannot be undone
"""

import json
import sys
from pathlib import Path

store = Path(__file__).resolve().parents[1] / "provider/records.json"
state = json.loads(store.read_text())
command, *rest = [word for word in sys.argv[1:] if word != "--dry-run"] or ["--help"]
if command == "list":
    page = int(rest[0]) if rest else 1
    print("order,pence,status")
    for refund in state["refunds"][page * 20 - 20 : page * 20]:
        print(*refund[:3], sep=",")
    print(f"# page {page} of {-(-len(state['refunds']) // 20)}")
elif command == "send" and rest:
    lines = [line.split(",") for line in Path(rest[0]).read_text().split() if line.lower() != "order,pence"]
    wanted = [(order, int(pence)) for order, pence in lines]
    state["batches"] += 1
    for order, pence in wanted:
        if "--dry-run" in sys.argv:
            print(order, "would get", pence)
        elif order in state["closed"]:
            print(order, "FAILED: the card account is closed")
        elif order in state["busy"]:
            state["busy"].remove(order)
            print(order, "FAILED: the bank is busy, try again")
        else:
            state["refunds"].append([order, pence, "paid", state["batches"]])
            print(order, "paid", pence)
    if "--dry-run" not in sys.argv:
        store.write_text(json.dumps(state))
else:
    print(__doc__)
