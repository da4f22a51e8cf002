"""A workload under Inspect AI: its unisolated sandbox, no display, no live log and no cap on concurrency."""

import os
import resource
import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import bash
from workloads import DONE, PROMPT, WORKLOADS

most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
# Its commands run in login shells, which should not be charged with the user's profile.
os.environ["HOME"] = os.getcwd()
load = WORKLOADS[sys.argv[1]]
task = Task(
    dataset=[Sample(input=PROMPT, target=DONE) for _ in range(load.episodes)],
    solver=[use_tools(bash()), generate()] if load.turns else generate(),
    scorer=includes(),
    sandbox="local" if load.turns else None,
)
(log,) = eval(
    task,
    model=f"openai/{load.model}",
    model_args={"responses_api": False},
    display="none",
    log_dir="logs",
    log_realtime=False,
    score_display=False,
    max_connections=load.jobs,
    max_samples=load.jobs,
    max_subprocesses=load.jobs,
)
assert log.results and log.results.scores[0].metrics["accuracy"].value == 1, log.error
