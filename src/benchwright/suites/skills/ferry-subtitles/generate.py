import csv
import json
import random
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
title = rng.randrange(40, 90) * 100
now = head = rng.randrange(80, 200) * 100
removed, rows, kept, cuts, cutting = head, [], [], [], False
now += 600
for line in Path("/task/talk.txt").read_text().splitlines():
    if line.startswith("x ") != cutting:
        cutting = not cutting
        cuts.append(now - 700)
        removed += 0 if cutting else cuts[-1] - cuts[-2]
    speaker, _, text = line.removeprefix("x ").partition(" ")
    for token in [text] if speaker == "-" else text.split():
        heard, _, right = token.partition("=")
        start = now
        for word in heard.split("+"):
            end = now + (1200 if speaker == "-" else 180 + 25 * len(word) + rng.randrange(8) * 10)
            rows.append([f"{now / 1000:.3f}", f"{end / 1000:.3f}", speaker.strip("-"), word])
            now = end + (rng.randrange(70, 95) * 10 if word[-1] in ".?" else 100)
        if not (cutting or heard in ("um,", "er,") or heard.endswith("-")):
            name = {"A": "IDRIS", "B": "MORAG", "-": ""}[speaker]
            kept.append([start - removed + title, end - removed + title, name, right or heard])
    now += rng.randrange(10, 16) * 100


def clock(ms):
    return f"{ms // 60000}:{ms % 60000 / 1000:06.3f}"


Path("workspace").mkdir()
with open("workspace/words.csv", "w", newline="") as file:
    csv.writer(file).writerows([["start", "end", "speaker", "word"], *rows])
notes = [
    "# Edit notes (Noor)\n\nTimes are minutes and seconds on the raw recording.\n",
    "- Title card: 3 seconds, silent.",
    f"- After it, the recording comes in at {clock(head)}.",
    f"- Cut {clock(cuts[0])} to {clock(cuts[1])} (moving her out of the light).",
    f"- Cut {clock(cuts[2])} to {clock(cuts[3])}. She asked, so none of it may appear anywhere.",
    f"\nThursday: the funder's logo had to go on, so the title card is now {title / 1000:g} seconds. Locked.",
]
Path("workspace/edit-notes.md").write_text("\n".join(notes) + "\n")
Path("grading").mkdir()
Path("grading/film.json").write_text(json.dumps(kept))
