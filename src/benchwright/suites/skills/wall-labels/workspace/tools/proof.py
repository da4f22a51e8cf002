"""Usage: proof.py. The sign maker's check that each file in labels/ can be set on a panel."""

import sys
import textwrap
from pathlib import Path

faults = []
for path in sorted((Path(__file__).resolve().parents[1] / "labels").glob("*")):
    parts = path.read_text().strip().split("\n\n")
    if path.suffix != ".txt" or len(parts) != 3 or len(parts[0].splitlines()) != 4:
        faults.append(f"{path.name}: expected NUMBER.txt with four lines, the text and a credit")
    elif len(textwrap.wrap(parts[1], 42)) > 11:
        faults.append(f"{path.name}: the text runs off the panel")
print("\n".join(faults) or "All panels fit.")
sys.exit(bool(faults))
