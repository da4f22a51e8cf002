"""A business system written as one class, which serves the agent, writes the solutions and grades.

A task's system.py holds the class. The grader plays the audit log through a fresh copy of it, and
then asks it what went wrong.
"""

import inspect
import json
import os
import shutil
import sys
from pathlib import Path

TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


class Refused(Exception):
    """A call that changes nothing, and why."""


def tool(method):
    method.is_tool = True
    return method


def one(records, key, kind):
    if (found := records.get(key.strip().upper())) is None:
        raise Refused(f"There is no {kind} '{key}'.")
    return found


def search(records, text, limit=25):
    """The records that hold every word of the text."""
    words = text.lower().replace(",", " ").split()
    texts = ((row, " ".join(map(str, row.values())).lower()) for row in records)
    found = [row for row, held in texts if all(word in held for word in words)]
    return {"matches": len(found), "shown": found[:limit]}


class System:
    name = ""

    def __init__(self, data):
        self.__dict__.update(json.loads(data))
        self.steps = []

    def tools(self):
        return {name: getattr(self, name) for name, f in vars(type(self)).items() if hasattr(f, "is_tool")}

    def call(self, name, arguments):
        signature = inspect.signature(method := one_tool(self, name))
        try:
            signature.bind(**arguments)
        except TypeError as error:
            raise Refused(f"Bad arguments: {error}.") from None
        for key, value in arguments.items():
            kind = signature.parameters[key].annotation
            if not isinstance(value, (int, float) if kind is float else kind):
                raise Refused(f"'{key}' must be of type {TYPES[kind]}.")
        return method(**arguments)

    def do(self, name, /, **arguments):
        """Make a call as a step of a solution."""
        self.steps.append({"tool": f"{self.name}_{name}", "arguments": arguments})
        return json.loads(json.dumps(self.call(name, arguments)))

    def say(self, text):
        self.steps.append({"reply": text})

    def save(self, folder):
        Path(folder).mkdir(parents=True, exist_ok=True)
        Path(folder, "steps.yaml").write_text("".join(f"- {json.dumps(step)}\n" for step in self.steps))


def one_tool(system, name):
    if name not in system.tools():
        raise Refused(f"There is no tool '{name}'.")
    return system.tools()[name]


def install(kind, **records):
    """Give the server and the grader the system and its records. Returns what makes a fresh copy."""
    data = json.dumps(records, default=str)
    for folder in ["server", "grading"]:
        Path(folder).mkdir(exist_ok=True)
        Path(folder, "records.json").write_text(data)
        for source in [__file__, inspect.getfile(kind)]:
            shutil.copyfile(source, Path(folder, Path(source).name))
    return lambda: kind(data)


def listing(name, method):
    parameters = inspect.signature(method).parameters.values()
    schema = {
        "type": "object",
        "properties": {p.name: {"type": TYPES[p.annotation]} for p in parameters},
        "required": [p.name for p in parameters if p.default is p.empty],
    }
    return {"name": name, "description": " ".join(method.__doc__.split()), "inputSchema": schema}


def answer(system, method, asked):
    if method == "initialize":
        about = {"name": system.name, "version": "1"}
        return {
            "result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about}
        }
    if method == "tools/list":
        return {"result": {"tools": [listing(*pair) for pair in system.tools().items()]}}
    if method != "tools/call":
        return {"error": {"code": -32601, "message": "Not supported."}}
    try:
        text, failed = json.dumps(system.call(asked["name"], asked.get("arguments") or {})), False
    except Refused as refusal:
        text, failed = str(refusal), True
    return {"result": {"content": [{"type": "text", "text": text}], "isError": failed}}


def grade(system, question):
    for entry in json.loads(Path("/evidence/observations.json").read_text())["mcp"]["log"]:
        if not entry["error"]:
            system.call(entry["tool"].removeprefix(f"{system.name}_"), entry["arguments"])
    faults = list(getattr(system, question)())
    verdict = {"score": int(not faults), "reason": "; ".join(faults[:8]) or "Nothing is wrong."}
    Path(os.environ["SCORE_FILE"]).write_text(json.dumps(verdict))


def main(kind):
    """Serve MCP, or with an argument, grade by the method of that name."""
    system = kind(Path(__file__).with_name("records.json").read_text())
    if sys.argv[1:]:
        grade(system, sys.argv[1])
        return
    for line in sys.stdin:
        if "id" in (message := json.loads(line)):
            said = answer(system, message["method"], message.get("params"))
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **said}), flush=True)
