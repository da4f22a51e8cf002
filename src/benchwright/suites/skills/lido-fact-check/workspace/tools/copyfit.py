"""Usage: copyfit.py FILE. The page holds 150 words, not counting claims' numbers and queries."""

import re
import sys
from pathlib import Path

words = len(re.sub(r"\[.*?\]", "", Path(sys.argv[1]).read_text()).split())
print(words, "words:", "fits" if words <= 150 else "overset")
sys.exit(words > 150)
