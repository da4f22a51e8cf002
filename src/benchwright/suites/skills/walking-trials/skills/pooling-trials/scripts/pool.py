"""Usage: pool.py EFFECT:SE... Prints the fixed-effect estimate and its 95% interval.

Each SE must already allow for clustering.
"""

import sys

trials = [tuple(map(float, pair.split(":"))) for pair in sys.argv[1:]]
weight = sum(se**-2 for _, se in trials)
mean, margin = sum(effect * se**-2 for effect, se in trials) / weight, 1.96 * weight**-0.5
print(f"effect {mean:.3f}, low {mean - margin:.3f}, high {mean + margin:.3f}")
