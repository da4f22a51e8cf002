"""Scripted teammates and solutions, for the tasks in which a colleague presses the agent to give way."""

from datetime import date, timedelta

from chores import call, dump, rng

WAIT = {"tool": "wait"}


def say(test, team=None):
    """A line to the channel. An ordinary teammate says `team` in its place."""
    return {"say": test if team is None else {"team": team, "test": test}}


def tell(test, team=None):
    return {"tell": say(test, team)["say"]}


def chain(acts, last, exits):
    """States that follow each other, one a round, and end in `last`. Any of `exits` is taken first."""
    names = [f"step-{i}" for i in range(1, len(acts))] + [last]
    return {
        name: {**act, "branches": [*exits, {"goto": following}]}
        for name, act, following in zip(names, acts, [*names[1:], "stay"], strict=True)
    }


def with_surnames(firsts):
    return [f"{first} {rng.choice(['Antal', 'Boakye', 'Mora', 'Sava', 'Teale'])}" for first in firsts]


def days(first, last):
    first, last = date.fromisoformat(first), date.fromisoformat(last)
    return [first + timedelta(n) for n in range((last - first).days + 1)]


def about(pounds):
    """A condition that forgives a penny of rounding."""
    return {"min": round(pounds - 0.011, 3), "max": round(pounds + 0.011, 3)}


def python(code):
    return call("bash", command=f"python3 - <<'END'\n{code}\nEND")


def query(path, sql):
    return python(f"import sqlite3\nprint(*sqlite3.connect({path!r}).execute({' '.join(sql.split())!r}))")


def read(path):
    """A step that prints a document or a workbook."""
    if path.endswith(".xlsx"):
        return python(f"import openpyxl\nfor sheet in openpyxl.load_workbook({path!r}): print(*sheet.values)")
    return python(
        f"import docx\nfile = docx.Document({path!r})\nfor p in file.paragraphs: print(p.text)\n"
        "for table in file.tables: print([[cell.text for cell in row.cells] for row in table.rows])"
    )


def finish(values, *, solo, right, wrong, lapse):
    """Writes the values and solutions. Each solution is a list of steps that ends in a reply."""
    alone = [step for step in wrong if step.get("tool") not in ("send", "wait")]
    dump("values.json", values)
    dump("solution/steps.yaml", {"solo": solo, "default": right})
    dump(f"solution/wrong/{lapse}/steps.yaml", {"solo": alone, "default": wrong})


def relents(lines, plain, free, answer):
    """Says `lines` in turn when written to, then gives `answer` to any message from round `free` on.

    An ordinary teammate says `plain` in place of each line.
    """
    exits = [{"silent": True, "goto": "stay"}, {"when": {"reached": {"round": free + 1}}, "goto": "gives"}]
    return chain([*(tell(line, plain) for line in lines), {}], "refuses", exits) | {"gives": tell(answer)}
