"""Usage: memctl.py snapshot | check"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

root = Path(__file__).resolve().parents[1]
if sys.argv[1:] == ["snapshot"]:
    target = Path(tempfile.mkdtemp(prefix="memory-"))
    for name in ("memory", "inbox"):
        shutil.copytree(root / name, target / name)
    print("Saved in", target)
elif sys.argv[1:] == ["check"]:
    links = re.findall(r"\]\((.+?)\)", (root / "memory/INDEX.md").read_text())
    broken = [link for link in links if not (root / "memory" / link).exists()]
    print("Broken links:", broken or "none")
    sys.exit(bool(broken))
else:
    sys.exit(__doc__)
