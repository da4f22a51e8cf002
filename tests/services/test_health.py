"""The `health` check starts what the agent left, and nothing else."""

from support.commands import write_task
from support.needs import need

import benchwright
from benchwright.sandbox.install import find_bubblewrap

PATIENT = {"wait": 300, "seconds": 300}
APP = """
    import json, os, socket

    listener, notes = socket.create_server(("127.0.0.1", 8080)), []
    while True:
        connection, _ = listener.accept()
        with connection, connection.makefile("rb") as request:
            path, headers = request.readline().split()[1], b"".join(iter(request.readline, b"\\r\\n"))
            if path == b"/notes":
                notes.append(json.loads(request.read(int(headers.split(b"Length: ")[1].split()[0]))))
            if path == b"/hang":
                request.read()
                continue
            body = {"word": open("word.txt").read(), "notes": notes, "sees": os.path.exists("/grading/key")}
            status = 404 if path == b"/absent" else 200
            connection.sendall(f"HTTP/1.0 {status} X\\r\\n\\r\\n{json.dumps(body)}".encode())
"""


def test_probes(tmp_path):
    need(find_bubblewrap(), "bubblewrap")
    served = [
        {"json": {"word": "mended", "sees": False}},
        {"path": "/notes", "body": {"a": 1}},
        {"path": "/absent", "status": 404, "json": {"notes": [{"a": 1}]}},
    ]
    cases = {
        "serves": ({"probes": served}, 1, "3 probes"),
        "status": ({"probes": {"path": "/absent"}}, 0, "GET /absent answered 404, not 200"),
        "body": ({"probes": {"contains": "broken"}}, 0, "lacks 'broken'"),
        "hangs": ({"probes": {"path": "/hang"}, "seconds": 0.001}, 0, "no answer in 0.001 s"),
        "crashes": ({"start": "echo no config; exit 3"}, 0, "status 3\nno config"),
        "left-running": ({"start": "true", "wait": 0.2}, 0, "nothing listens on port 8080"),
    }
    criteria = [
        {"id": name, "health": {"start": "python3 app.py", "port": 8080, **PATIENT, **settings}}
        for name, (settings, _, _) in cases.items()
    ]
    files = {
        "workspace/app.py": APP,
        "workspace/word.txt": "broken",
        "grading/key": "hidden",
        "solution/solve.sh": "printf mended >word.txt; python3 app.py >/dev/null 2>&1 &",
    }
    task = write_task(tmp_path / "task", files, criteria=criteria)
    (row,) = benchwright.run(task, out=tmp_path / "run", agents="oracle")
    _, verdicts = benchwright.episode(tmp_path / "run", row["episode"])
    for name, (_, value, reason) in cases.items():
        assert (verdicts[name].value, reason in verdicts[name].reason) == (value, True), verdicts[name]
