"""A tiny repository in Claw-Eval-Live's format. It needs only the standard library, so its YAML is JSON."""

import json
from textwrap import dedent

_PACKAGE = {
    "__init__.py": "",
    "config.py": "class PromptConfig: pass",
    "runner/__init__.py": "import a_model_client_that_is_not_installed",
    "runner/system_prompt.py": """
        def build_system_prompt(task, settings, *, extra_tools):
            return "Tiny harness. Tools: " + ", ".join(tool.name for tool in task.tools + extra_tools)
    """,
    "runner/sandbox_tools.py": """
        from types import SimpleNamespace

        def tool(name, *required):
            properties = {argument: {"type": "string"} for argument in required}
            schema = {"type": "object", "properties": properties, "required": list(required)}
            return SimpleNamespace(name="sandbox_" + name, description=name, input_schema=schema)

        SANDBOX_TOOLS = [
            tool("shell_exec", "command"), tool("file_read", "path"), tool("file_write", "path", "content")
        ]
    """,
    "models/task.py": """
        import json
        from types import SimpleNamespace

        class TaskDefinition:
            @staticmethod
            def model_validate(data):
                return json.loads(json.dumps(data), object_hook=lambda fields: SimpleNamespace(**fields))

            @classmethod
            def from_yaml(cls, path):
                return cls.model_validate(json.load(open(path)))
    """,
    "models/scoring.py": "def compute_task_score(scores): return round(scores.completion, 4)",
    "trace/reader.py": """
        import json

        def load_trace(path):
            events = [json.loads(line) for line in open(path)]
            def of(kind):
                return [event for event in events if event["type"] == kind]
            audits = {event["service_name"]: event["audit_data"] for event in of("audit_snapshot")}
            return events[0], of("message"), of("tool_dispatch"), of("media_load"), None, audits
    """,
    "graders/registry.py": """
        import runpy

        def get_grader(task_id, tasks_dir, task_dir):
            return runpy.run_path(f"{task_dir}/grader.py")["Grader"]()
    """,
}

_SERVER = """
    import json, os
    from http.server import BaseHTTPRequestHandler, HTTPServer

    parcels, calls = json.load(open(os.environ["PARCELS"])), []

    class Handler(BaseHTTPRequestHandler):
        def answer(self, status, body):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def do_GET(self):
            self.answer(200, {"calls": calls})

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])) or "{}")
            calls.append(body.get("parcel_id", "probe"))
            if body.get("parcel_id") == "bomb":
                os._exit(1)
            found = parcels.get(str(body.get("parcel_id")))
            self.answer(200 if found else 422, found or {"error": "no such parcel"})

    HTTPServer(("0.0.0.0", int(os.environ["PORT"])), Handler).serve_forever()
"""

PARCEL = {
    "task_id": "T_1",
    "task_name": "Find a parcel",
    "category": "workflow",
    "difficulty": "easy",
    "prompt": {"text": "Where is parcel 7?", "language": "en"},
    "services": [
        {
            "name": "depot",
            "command": "python mock_services/depot/server.py",
            "port": 9100,
            "health_check": "http://localhost:9100/depot/get",
            "reset_endpoint": "http://localhost:9100/depot/reset",
            "env": {"PARCELS": "tasks/parcel/fixtures/parcels.json"},
        }
    ],
    "tools": [
        {
            "name": "depot_get_parcel",
            "description": "Look a parcel up",
            "input_schema": {"type": "object", "properties": {"parcel_id": {"type": "string"}}},
        }
    ],
    "tool_endpoints": [{"tool_name": "depot_get_parcel", "url": "http://localhost:9100/depot/get"}],
    "environment": {"timeout_seconds": 500, "max_turns": 6, "fixtures": ["fixtures/parcels.json"]},
}

REPAIR = {
    "task_id": "repair",
    "task_name": "Repair a setting",
    "prompt": {"text": "Set the port that the note asks for.", "attachments": ["fixtures/note.md"]},
    "sandbox_files": ["app.conf", "lost.log"],
    "sandbox_grader_files": ["fixtures/verify.py"],
    "env_snapshot_commands": ["python /workspace/fixtures/verify.py"],
    "environment": {"timeout_seconds": 500},
}


def grader(body):
    """A grader whose body sets `score`."""
    head = (
        "from types import SimpleNamespace\n"
        "class Grader:\n"
        "  def grade(self, messages, dispatches, task, audit_data, judge, env_snapshot=None):\n"
    )
    lines = [*dedent(body).strip().splitlines(), "return SimpleNamespace(completion=score)"]
    return head + "".join(f"    {line}\n" for line in lines)


# It would turn a judge's failure into a score if it could.
_PARCEL_GRADER = """
    said = str([m["message"]["content"] for m in messages if m["message"]["role"] == "assistant"][-1:])
    score = 0.25 * (audit_data["depot"]["calls"] == ["probe", "7"])
    score += 0.25 * ([d["response_status"] for d in dispatches] == [200])
    try:
        score += 0.5 * (judge.evaluate(task.prompt.text, said, "", "Names Tromso.").score if judge else 1 / 0)
    except BaseException:
        score += 0.5 * ("Tromso" in said)
"""


_VERIFY = "import json\nprint(json.dumps('8443' in open('app.conf').read()))"


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(json.dumps(text, indent=1) if isinstance(text, dict) else dedent(text))


def make_repository(root):
    write(root / "src/liveclaw_500", _PACKAGE)
    files = {
        "pyproject.toml": "[project]\ndependencies = []\n",
        "mock_services/depot/server.py": _SERVER,
        "tasks/parcel/task.yaml": PARCEL,
        "tasks/parcel/fixtures/parcels.json": {"7": {"city": "Tromso"}},
        "tasks/parcel/grader.py": grader(_PARCEL_GRADER),
        "tasks/repair/task.yaml": REPAIR,
        "tasks/repair/app.conf": "port=80\n",
        "tasks/repair/fixtures/note.md": "\nUse 8443.\n",
        "tasks/repair/fixtures/verify.py": _VERIFY,
        "tasks/repair/grader.py": grader(
            'score = env_snapshot["cmd:python /workspace/fixtures/verify.py"]["stdout"] == "true\\n"'
        ),
    }
    write(root, files)
    return root
