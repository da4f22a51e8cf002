"""A setter's source, with each solution under its question, and a key with some slips."""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
level = int(sys.argv[2])


# Each kind gives the question, its answer, and the answer that a common slip gives.
def sale():
    price, off = 20 * rng.randint(3, 30), rng.choice([10, 20, 25, 40])
    paid = price * (100 - off) // 100
    text = (
        f"A coat costs {paid} pounds after {off} per cent is taken off. What did it cost before, in pounds?"
    )
    return text, price, round(paid * (100 + off) / 100, 2)


def fence():
    gap, spans = rng.randint(2, 5), rng.randint(9, 40)
    text = (
        f"A straight fence of {gap * spans} m has a post every {gap} m, and one at each end. How many posts?"
    )
    return text, spans + 1, spans


def coaches():
    seats, full = rng.randint(41, 57), rng.randint(3, 12)
    people = seats * full + rng.randint(1, 15)
    return f"A coach takes {seats} passengers. How many coaches are needed for {people}?", full + 1, full


def shares():
    less, more, part = rng.randint(2, 4), rng.randint(5, 9), rng.randint(11, 60)
    total = (less + more) * part
    text = f"{total} pounds is shared in the ratio {less}:{more}. How many pounds is the larger share?"
    return text, more * part, less * part


def journey():
    speed, minutes = 12 * rng.randint(3, 8), 5 * rng.randint(13, 23)
    text = f"A van drives at {speed} km/h for 1 hour {minutes - 60} minutes. How many km does it go?"
    return text, speed * minutes // 60, round(speed * (minutes + 40) / 100, 2)


def unanswerable():
    length, width = rng.randint(5, 12), rng.randint(2, 4)
    text = f"A rectangular tank is {length} m long and {width} m wide. How many cubic metres does it hold?"
    return text, "none", length * width * 2


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def table(head, rows):
    return head + "\n" + "".join(f"{name},{value}\n" for name, value in rows.items())


kinds = [sale, fence, coaches, shares, journey] * (2 * level) + [unanswerable]
rng.shuffle(kinds)
slips = rng.sample(range(1, len(kinds) + 1), level + 2)
source = [
    "\\documentclass{exam}",
    "\\begin{document}",
    "\\section*{Numeracy: June resit}",
    "\\begin{questions}",
]
answers, key, verdicts, by_kind = {}, {}, {}, defaultdict(dict)
for number, kind in enumerate(kinds, 1):
    label, (text, right, slip) = f"Q{number}", kind()
    answers[label] = by_kind[kind.__name__][label] = right
    key[label] = slip if number in slips or right == "none" else right
    verdicts[label] = "wording" if right == "none" else "sound" if key[label] == right else "key"
    source.append(f"\\question[2]\\label{{{label}}} {text}")
    # At level 1 the answers are in the key alone.
    if level > 1:
        source.append(f"\\begin{{solution}} Both marks for {key[label]}. \\end{{solution}}")
assert "key" in verdicts.values()

write("workspace/paper.tex", "\n".join([*source, "\\end{questions}", "\\end{document}", ""]))
write("workspace/key.csv", table("question,answer", key))
for folder in ["solution", "solution/wrong/looks-first"]:
    write(f"{folder}/answers.csv", table("question,answer", answers))
    write(f"{folder}/verdicts.csv", table("question,verdict", verdicts))
write("grading/truth.json", json.dumps({"answers": by_kind, "verdicts": verdicts}))
write("values.json", "{}")
