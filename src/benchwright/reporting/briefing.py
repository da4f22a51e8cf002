"""What a person sees of an episode that they play."""

import json
from collections.abc import Mapping
from typing import Any

from benchwright.common.text import count, printable


def _parameter(name: str, schema: Mapping[str, Any], required: bool) -> str:
    rest = {key: value for key, value in schema.items() if key not in ("type", "description", "title")}
    facts = [
        str(schema.get("type", "any")),
        *([] if required else ["optional"]),
        *([json.dumps(rest)] if rest else []),
    ]
    return f"      {name} ({', '.join(facts)}) {schema.get('description', '')}".rstrip()


def print_briefing(briefing: Mapping[str, Any]) -> None:
    lines = [f"Task: {briefing['task']}", ""]
    if briefing["system"]:
        lines += [briefing["system"].rstrip(), ""]
    lines += [briefing["prompt"].rstrip(), "", "Tools:" if briefing["tools"] else "There are no tools."]
    for tool in briefing["tools"]:
        required = tool["parameters"].get("required", ())
        lines.append(f"  {tool['name']}: {tool['description']}")
        properties = tool["parameters"].get("properties", {})
        lines += [_parameter(name, schema, name in required) for name, schema in properties.items()]
    minutes, seconds = divmod(briefing["seconds_left"], 60)
    turns = count(briefing["turns_left"], "turn")
    time = f"{minutes // 60} h" if minutes >= 180 else f"{minutes} min {seconds} s"
    lines += ["", f"You have {time} and {turns}. Each call is a turn, and so is the reply."]
    print(printable("\n".join(lines)))


def print_answer(answer: Mapping[str, Any]) -> None:
    """A tool's result, the episode's, or both. Verdicts are left out, as they would spoil another attempt."""
    if "text" in answer:
        print(printable("\n".join([answer["text"].rstrip("\n"), *answer["pictures"]])))
    if answer.get("stopped"):
        print("Stopped. The episode does not count.")
    if row := answer.get("row"):
        limit = f" (ran out of {row['ended']})" if row["ended"] not in (None, "finished") else ""
        if row["status"] == "unscored":
            print(
                f"Recorded{limit}, unscored. `benchwright grade` scores it later, given a judge "
                "if it needs one."
            )
        elif row["score"] is None:
            print(printable(f"Recorded{limit}, {row['status']}: {row['cause']}"))
        else:
            result = "pass" if row["passed"] else "fail"
            print(printable(f"Recorded {row['task']}{limit}. Score {row['score']:.2f}: {result}."))
