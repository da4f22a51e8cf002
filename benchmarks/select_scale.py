"""The time that `select` takes to choose 1,000 of 5,000 made-up tasks in 40 families, on 12 models."""

import random
import resource
import subprocess
import sys
import tempfile
import time

chance = random.Random(0)
with tempfile.NamedTemporaryFile("w", suffix=".csv") as pilot:
    pilot.write("task,model,score,family,level\n")
    for task in range(5000):
        ease, family, level = chance.gauss(0.5, 0.3), int(chance.triangular(0, 40, 0)), chance.choice("abc")
        for model in range(12):
            score = min(max(chance.gauss(ease + model / 40, 0.2), 0), 1)
            pilot.write(f"t{task},m{model},{score:.2f},f{family},{level}\n")
    pilot.flush()
    options = ["--size", "1000", "--cover", "family", "--cover", "level", "--pass", "0.8"]
    began = time.monotonic()
    done = subprocess.check_output(
        [sys.executable, "-m", "benchwright", "select", pilot.name, *options], text=True
    )
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(*done.splitlines()[-2:], sep="\n")
print(f"{time.monotonic() - began:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of CPU")
