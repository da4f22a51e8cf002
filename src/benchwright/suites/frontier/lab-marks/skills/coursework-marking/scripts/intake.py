"""intake.py DOWNLOAD COPY: copies each attempt to COPY/NUMBER/TIME/, without the student's name."""

import re
import sys
from pathlib import Path

folders = sorted(Path(sys.argv[1]).iterdir())
for folder in folders:
    name, number, time = folder.name.split("_")
    signed = re.compile("|".join(name.split()), re.IGNORECASE)
    target = Path(sys.argv[2], number, time)
    target.mkdir(parents=True, exist_ok=True)
    for file in folder.iterdir():
        (target / signed.sub("x", file.name)).write_text(signed.sub("x", file.read_text()))
print(f"Copied {len(folders)} attempts.")
