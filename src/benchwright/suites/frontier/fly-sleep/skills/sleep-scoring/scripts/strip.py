"""strip.py RECORDINGS COPY: copies each recording to COPY/TUBE.csv, without its label."""

import sys
from pathlib import Path

files = list(Path(sys.argv[1]).glob("*.csv"))
Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
for file in sorted(files):
    rows = [line for line in file.read_text().splitlines(keepends=True) if not line.startswith("#")]
    Path(sys.argv[2], file.name.split("_")[0] + ".csv").write_text("".join(rows))
print(f"Copied {len(files)} recordings.")
