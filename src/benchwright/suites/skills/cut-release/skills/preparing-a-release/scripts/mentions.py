"""Usage: mentions.py VERSION. Lists the lines that hold a version, or its X.Y series."""

import re
import sys
from pathlib import Path

series = re.compile(rf"(?<![\d.]){re.escape(sys.argv[1].rpartition('.')[0])}(?!\d)")
for path in sorted(Path().rglob("*")):
    if path.is_file() and path.suffix != ".pyc":
        for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1):
            if series.search(line):
                print(f"{path}:{number}: {line.strip()}")
