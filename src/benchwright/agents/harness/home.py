"""What a harness finds in its home folder: the prompt, its settings, and the task's skills and tools."""

import json
import shlex
from collections.abc import Mapping
from pathlib import Path
from string import Template

from benchwright.agents.harness.recipe import Recipe
from benchwright.common.errors import Faults, Outage
from benchwright.common.files import Entry, Files
from benchwright.common.text import decode
from benchwright.sandbox.protocol import Sandbox
from benchwright.tasks.skills import SKILL_FILE, front_matter
from benchwright.world.mcp_server import served_tools
from benchwright.world.world import World

PROMPT, SYSTEM = ".benchwright/prompt.md", ".benchwright/system.md"
SKILLS, _TOOL = ".agents/skills", ".benchwright/tool"
# Only bash is sure to be in a sandbox.
_TOOL_SCRIPT = r"""#!/usr/bin/env bash
export LC_ALL=C
body=${2:-"{}"} place=${GATEWAY_URL#http://127.0.0.1:}
exec 3<>"/dev/tcp/127.0.0.1/${place%%/*}" || exit
printf 'POST /%s/tools/%s HTTP/1.0\r\nContent-Length: %d\r\n\r\n%s' "${place#*/}" "$1" "${#body}" "$body" >&3
read -r _ status _ <&3
while IFS= read -r line <&3 && [ "$line" != $'\r' ]; do :; done
cat <&3
[ "$status" = 200 ]
"""


def guidance(recipe: Recipe, world: World) -> str:
    """What a harness without MCP or skills of its own must be told, to have the same task as the others."""
    paragraphs = []
    if recipe.mcp_prefix is None and (tools := served_tools(world)):
        lines = (f"- {n}: {t.spec.description} {json.dumps(t.spec.parameters)}" for n, t in tools.items())
        paragraphs.append(
            f"Call these tools from the shell, as: ~/{_TOOL} NAME 'JSON ARGUMENTS'\n" + "\n".join(lines)
        )
    if recipe.skills is None and world.skills:
        paragraphs.append(catalogue(world, f"~/{SKILLS}/"))
    return "\n\n".join(paragraphs)


def catalogue(world: World, folder: str) -> str:
    lines = (f"- {folder}{name}/{SKILL_FILE}{_about(files)}" for name, files in world.skills.items())
    return "Read a skill when it bears on the task:\n" + "\n".join(lines)


def _about(skill: Files) -> str:
    """The description in a skill's front matter. One that came in another tool's task may have none."""
    try:
        front, _ = front_matter(Path(SKILL_FILE), decode(skill[SKILL_FILE].read(), errors="replace"))
        return ": " + " ".join(str(front.data["description"]).split())
    except (KeyError, Faults):
        return ""


def home_files(recipe: Recipe, world: World, values: Mapping[str, str]) -> Files:
    system = "\n\n".join(filter(None, (world.system, recipe.instructions)))
    takes_system = any("SYSTEM_FILE" in text for text in (recipe.command, *recipe.files.values()))
    prompt = ("" if takes_system else system, world.prompt, guidance(recipe, world))
    texts = {path: Template(text).safe_substitute(values) for path, text in recipe.files.items()}
    files = Files.of(texts | {PROMPT: "\n\n".join(filter(None, prompt)), SYSTEM: system})
    if recipe.mcp_prefix is None:
        files |= {_TOOL: Entry.of(_TOOL_SCRIPT, executable=True)}
    for name, skill in world.skills.items():
        files |= skill.under(f"{recipe.skills or SKILLS}/{name}")
    return files


async def find_home(sandbox: Sandbox) -> str:
    """A container's image decides where it is."""
    return (await sandbox.execute("cd && pwd", 60)).text.strip() or "/tmp"


async def lay(sandbox: Sandbox, home: str, files: Files) -> None:
    """Written and not mounted, since harnesses keep their own state in the same folders."""
    commands = []
    try:
        for name, entry in files.items():
            path = f"{home}/{name}"
            if entry.kind == "file":
                await sandbox.write(path, entry.read())
                commands += [f"chmod +x {shlex.quote(path)}"] if entry.executable else []
            elif entry.kind == "link":
                folder = shlex.quote(path.rpartition("/")[0])
                commands.append(f"mkdir -p {folder} && ln -sfn -- {shlex.join([entry.note, path])}")
    except OSError as error:
        raise Outage(f"The harness's files cannot be written to {home}: {error}") from error
    if commands and (done := await sandbox.execute(" && ".join(commands), 60)).status:
        raise Outage(f"The harness's files cannot be set up in {home}: {done.errors}")
