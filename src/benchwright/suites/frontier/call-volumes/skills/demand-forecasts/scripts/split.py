"""split.py EXPORT FOLDER: writes the latest 28 days to test.csv and the rest to history.csv, oldest first."""

import sys
from pathlib import Path

head, *rows = Path(sys.argv[1]).read_text().splitlines(keepends=True)
first = sorted({row[:10] for row in rows})[-28]
Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
for name, late in [("history", False), ("test", True)]:
    part = sorted(row for row in rows if (row[:10] >= first) == late)
    Path(sys.argv[2], f"{name}.csv").write_text(head + "".join(part))
print("The test starts on", first)
