"""Runs a task with Claw-Eval-Live's own harness. A program for a sandbox, with the clone as its folder.

Two things are changed: its container's server runs in this sandbox, since there is no Docker here, and
servers get longer to start. Standard input names the task, the model's address and a trace of ours.
"""

import contextlib
import json
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from liveclaw_500 import cli
from liveclaw_500.models import scoring
from liveclaw_500.runner import sandbox_runner, services


class InThisSandbox(sandbox_runner.SandboxRunner):
    def __init__(self, *settings, **more):
        pass

    def start_container(self, run_id):
        server = Path("src/liveclaw_500/sandbox/server.py").resolve()
        command = [sys.executable, server, "--port", "8080"]
        process = subprocess.Popen(command, cwd="/workspace", stdout=subprocess.DEVNULL)
        while process.poll() is None:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", 8080)):
                return SimpleNamespace(sandbox_url="http://127.0.0.1:8080", process=process)
            time.sleep(0.1)
        raise RuntimeError("the container's server ended")

    def stop_container(self, handle):
        handle.process.kill()


class Patient(services.ServiceManager):
    def __init__(self, wanted, **settings):
        super().__init__([each.model_copy(update={"ready_timeout": 300}) for each in wanted], **settings)


def run_and_grade(given, config):
    """What its `batch` command does for each task."""
    sandbox_runner.SandboxRunner, services.ServiceManager = InThisSandbox, Patient
    unset = dict.fromkeys(("model", "api_key", "base_url", "judge_model"))
    fixed = {"trace_dir": "/tmp/traces", "port_offset": 0, "no_judge": False, "trials": 1}
    result = cli._run_single_task(given["task"], config, sandbox=given["shell"], **unset, **fixed)
    assert not result["error"], result["error"]
    return result["trials"][0]["task_score"]


def grade(given, config):
    """Its `grade` command, which prints two decimals only, so the score is noted on its way."""
    trace, scores, compute = Path("/tmp/ours.jsonl"), [], scoring.compute_task_score
    trace.write_text("".join(json.dumps(record) + "\n" for record in given["trace"]))
    scoring.compute_task_score = lambda parts: scores.append(compute(parts)) or scores[-1]
    cli.main(["grade", "--trace", str(trace), "--task", given["task"], "--config", config])
    return scores[0]


def main():
    given, config = json.load(sys.stdin), "/tmp/config.yaml"
    address = {"api_key": "dummy", "base_url": given["url"]}
    judge = {**address, "model_id": "upstream-judge", "enabled": given["judged"]}
    Path(config).write_text(json.dumps({"model": {**address, "model_id": "upstream"}, "judge": judge}))
    own_run = run_and_grade(given, config)
    # That command has no way to take what was found in a workspace.
    print("\n" + json.dumps([own_run, None if given["shell"] else grade(given, config)]))


if __name__ == "__main__":
    main()
