import csv
import re
import sys
from pathlib import Path

notes = Path("edit-notes.md").read_text()
head, *marks = (int(m) * 60 + float(s) for m, s in re.findall(r"(\d+):([\d]+\.\d+)", notes))
cuts = [(0, head), *zip(marks[::2], marks[1::2], strict=True)]
title = 3 if "hasty" in sys.argv else float(re.search(r"now ([\d.]+)", notes)[1])
NAMES = {"Aylee": "Eilidh", "scarrow?": "Skerrow?", "Tullock": "Tulloch", "scare": "Skerrow"}
sentences = [[]]
for start, end, speaker, word in list(csv.reader(Path("words.csv").read_text().splitlines()))[1:]:
    start, end = float(start), float(end)
    shift = title - sum(b - a for a, b in cuts if b <= start)
    if word == "oh":
        sentences[-1][-1][1] = end + shift
    elif not (any(a <= start < b for a, b in cuts) or word in ("um,", "er,") or word.endswith("-")):
        sentences[-1].append([start + shift, end + shift, speaker, NAMES.get(word, word)])
        sentences += [[]] * (word[-1] in ".?]")


def longest_line(words):
    """Leaves no stub of a sentence, which would be too short to show."""
    for n in range(len(words), 0, -1):
        hangs = words[n - 1].lower() in ("a", "an", "the", "of", "to", "and")
        if len(" ".join(words[:n])) <= 37 and not hangs and len(words) - n not in (1, 2):
            return n
    return 1


cues, previous = [], ""
for rest in filter(None, sentences):
    if rest[0][2] not in ("", previous):
        previous = rest[0][2]
        rest[0][3] = {"A": "IDRIS: ", "B": "MORAG: "}[previous] + rest[0][3]
    while rest:
        texts = [word[3] for word in rest]
        one = longest_line(texts)
        both = one + (longest_line(texts[one:]) if texts[one:] else 0)
        both = one if rest[both - 1][1] - rest[0][0] > 6 else both
        text = f"{' '.join(texts[:one])}\n{' '.join(texts[one:both])}".strip()
        cues.append((rest[0][0], max(rest[both - 1][1], rest[0][0] + 1), text))
        rest = rest[both:]


def stamp(seconds):
    ms = round(seconds * 1000)
    return f"00:{ms // 60000:02}:{ms // 1000 % 60:02},{ms % 1000:03}"


blocks = (f"{n}\n{stamp(start)} --> {stamp(end)}\n{text}\n" for n, (start, end, text) in enumerate(cues, 1))
Path("ferry.srt").write_text("\n".join(blocks))
