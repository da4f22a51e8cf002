from pathlib import Path
from string import Template


def render(template, **fields):
    text = (Path(__file__).parent / "templates" / f"{template}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(fields)
