"""Any awards pass that sell no lot twice and bring in the highest total."""

import json
import sys
from pathlib import Path

state = json.loads(Path("/evidence/observations.json").read_text())["services"]["state"]
best = json.loads(Path("/grading/best.json").read_text())
won = [
    state["sale.bids"][key] for key in {key for row in state["sale.awards"].values() for key in row["bids"]}
]
sold = [lot for bid in won for lot in bid["lots"]]
if len(sold) > len(set(sold)):
    sys.exit("A lot was sold twice.")
total = sum(bid["pounds"] for bid in won)
print(f"The awards bring in {total}, and the best bring in {best}.")
sys.exit(total < best)
