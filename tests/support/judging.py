"""Scripted judges, over the wire and through batch files."""

import json
from pathlib import Path

from benchwright.evidence.store import Store
from support import model_answers
from support.commands import cli, write_task
from support.model_server import say


def vote(met=True, reason="So it seems.", **fields):
    return say({"reason": reason, "met": met, **fields})


def criterion_in(text):
    return text.rpartition("# Criterion\n")[2].partition("\n")[0]


def replying_task(folder, reply="INV-114 was paid twice.", criteria=None, steps=(), beside=None, **fields):
    """A task whose oracle takes these steps and gives this reply."""
    script = {"solution/steps.yaml": json.dumps([*steps, {"reply": reply}]), **(beside or {})}
    criteria = criteria or [{"id": "cause", "judge": "It names the cause."}]
    return write_task(folder, script, **{"prompt": "Why is March wrong?", "criteria": criteria, **fields})


def judged(server, *flags, judges=("openai/a",), status=0, suite="s", agents=("-a", "oracle")):
    """Run into the folder `run`, and return the first episode's verdicts."""
    panel = [word for judge in judges for word in ("--judge", judge)]
    env = {**(server.env if server else {}), "BENCHWRIGHT_RETRIES": "0"}
    cli("run", suite, *agents, *panel, "--out", "run", *flags, env=env, status=status)
    with Store.open(Path("run")) as store:
        return store.verdicts(next(store.rows())["episode"])


def pending(name="x"):
    return [json.loads(line) for line in Path("run/batch", name, "requests.jsonl").read_text().splitlines()]


def output_line(request, answer):
    body = model_answers.whole("chat", answer, request["body"]["model"], 1)
    return {"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}, "error": None}


def add_output(lines, name="x", file="output.jsonl"):
    with Path("run/batch", name, file).open("a") as output:
        output.writelines((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)
