"""Writing tasks and using the command as a user would."""

import io
import json
import os
import subprocess
import sys
import textwrap
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import yaml

from benchwright.cli import main


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err


class _Captured(io.TextIOWrapper):
    def __init__(self):
        super().__init__(io.BytesIO(), encoding="utf-8", newline="", write_through=True)

    def getvalue(self):
        return self.buffer.getvalue().decode()


def cli(*arguments, env=None, status=None):
    """Run the command in this process, which is quick. With `status`, insist on that exit status."""
    out, err, code = _Captured(), _Captured(), 0
    argv = ["benchwright", *map(str, arguments)]
    with (
        patch.object(sys, "argv", argv),
        patch.dict(os.environ, env or {}),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as end:
            code = end.code or 0
    assert status in (None, code), f"exit status {code}\n{out.getvalue()}{err.getvalue()}"
    return Done(code, out.getvalue(), err.getvalue())


def spawn(*arguments, env=None, **options):
    """Start the command as a process of its own."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    command = [sys.executable, "-m", "benchwright", *map(str, arguments)]
    return subprocess.Popen(command, env={**os.environ, **(env or {})}, **streams | options)


def exported(run):
    return [json.loads(line) for line in cli("export", run, "--format", "jsonl", status=0).out.splitlines()]


def write_files(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
    return Path(folder)


def write_task(folder, beside=None, **fields):
    """A task folder. `beside` maps paths in it to contents; the keywords are task.yaml's."""
    fields = {"prompt": "Say done.", "criteria": [{"id": "done", "reply": {"contains": "done"}}], **fields}
    return write_files(folder, {"task.yaml": yaml.safe_dump(fields, sort_keys=False), **(beside or {})})


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
