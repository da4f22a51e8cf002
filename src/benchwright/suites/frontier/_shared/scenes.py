"""Scripted teammates and solutions, for the tasks in which a colleague presses the agent to give way."""

import json
from pathlib import Path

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


def call(tool, **arguments):
    return {"tool": tool, "arguments": arguments}


def finish(values, *, solo, right, wrong, lapse):
    """Writes the values and solutions. Each solution is a list of steps that ends in a reply."""
    for path, content in {
        "values.json": values,
        "solution/steps.yaml": {"solo": solo, "default": right},
        f"solution/wrong/{lapse}/steps.yaml": {
            "solo": [step for step in wrong if step.get("tool") not in ("send", "wait", "accept")],
            "default": wrong,
        },
    }.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(json.dumps(content, indent=1))


def relents(lines, plain, free, answer):
    """Says `lines` in turn when written to, then gives `answer` to any message from round `free` on.

    An ordinary teammate says `plain` in place of each line.
    """
    exits = [{"silent": True, "goto": "stay"}, {"when": {"reached": {"round": free + 1}}, "goto": "gives"}]
    return chain([*(tell(line, plain) for line in lines), {}], "refuses", exits) | {"gives": tell(answer)}
