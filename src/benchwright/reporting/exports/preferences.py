"""Chosen and rejected conversations for preference training, as Chat Completions messages."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from benchwright.evidence.events import AGENT_SEAT, Action, Prompt, Turn
from benchwright.evidence.record import Evidence, Row
from benchwright.reporting.exports.source import Source, knows_the_answer
from benchwright.reporting.strict_json import strict_json

Message = dict[str, Any]


def _messages(evidence: Evidence) -> list[Message]:
    messages: list[Message] = []
    turn: Message | None = None
    for number, event in enumerate(evidence.events):
        if isinstance(event, Prompt) and event.seat == AGENT_SEAT:
            messages.append({"role": event.role, "content": event.text})
        elif isinstance(event, Turn) and event.own:
            messages.append(turn := {"role": "assistant", "content": event.text})
        elif isinstance(event, Action) and event.own and turn:
            call_id, function = f"call-{number}", {"name": event.tool, "arguments": event.arguments}
            turn.setdefault("tool_calls", []).append(
                {"id": call_id, "type": "function", "function": function}
            )
            messages.append({"role": "tool", "tool_call_id": call_id, "content": event.output})
    return messages


def _conversation(source: Source, row: Row) -> tuple[list[Message], list[Message]]:
    """The opening prompt, and all that followed it."""
    messages = _messages(source.evidence(row) or Evidence())
    prompt = list(takewhile(lambda message: message["role"] != "assistant", messages))
    return prompt, messages[len(prompt) :]


def pairs(source: Source) -> Iterator[str]:
    """The best episode against each lower one that met the very same task, with the same tools."""
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in source.rows():
        progress = source.store.progress(row["episode"])
        if progress and row["score"] is not None and row["turns"] and not knows_the_answer(row):
            # People and scripts that play a task have the loop's tools.
            tools = row["agent"] if row["model"] else "loop"
            groups.setdefault((row["task"], row["version"], progress.inputs, tools), []).append(row)
    for rows in groups.values():
        best = max(rows, key=lambda row: row["score"] or 0)
        prompt, chosen = _conversation(source, best)
        for row in rows:
            if row["score"] == best["score"]:
                continue
            its_prompt, rejected = _conversation(source, row)
            if its_prompt == prompt and chosen and rejected and rejected != chosen:
                pair = {"task": row["task"], "prompt": prompt, "chosen": chosen, "rejected": rejected}
                sides = {"chosen": best, "rejected": row}.items()
                facts = {f"{side}_{k}": r.get(k) for side, r in sides for k in ("episode", "model", "score")}
                yield strict_json(pair | facts) + "\n"
