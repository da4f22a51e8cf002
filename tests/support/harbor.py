"""Writing tasks in Harbor's format."""

from support.commands import write_files

DONE = """\
#!/bin/bash
if grep -qx 42 answer; then reward=1; else reward=0; fi
echo $reward >/logs/verifier/reward.txt
"""


def write_harbor(folder, toml="", files=None, image="some/image"):
    """A task that wants 42 in /app/answer. A file given as None is left out."""
    files = {
        "task.toml": toml,
        "instruction.md": "Put 42 in answer.\n",
        "environment/Dockerfile": f"FROM {image}\nWORKDIR /app\n",
        "tests/test.sh": DONE,
        "solution/solve.sh": "echo 42 >answer\n",
        **(files or {}),
    }
    return write_files(folder, {name: text for name, text in files.items() if text is not None})
