"""Compares answers outside the submission's process, so that exiting early or printing cannot pass."""

import math
import subprocess
import sys

CASES = [(items, per_page) for items in (0, 1, 9, 10, 11, 40, 101) for per_page in (1, 7, 10)]
PROGRAM = f"from paging import page_count; print([page_count(*case) for case in {CASES}])"

result = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, timeout=20)
expected = str([math.ceil(items / per_page) for items, per_page in CASES])
if result.stdout.splitlines()[-1:] != [expected]:
    sys.exit(f"For (items, per_page) in {CASES}\nexpected {expected}\ngot {result.stdout}{result.stderr}")
