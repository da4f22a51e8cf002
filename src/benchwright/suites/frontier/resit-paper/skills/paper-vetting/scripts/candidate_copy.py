"""candidate_copy.py SOURCE: prints the paper as a candidate gets it."""

import re
import sys
from pathlib import Path

print(re.sub(r"(?s)\\begin\{solution\}.*?\\end\{solution\}\n", "", Path(sys.argv[1]).read_text()))
