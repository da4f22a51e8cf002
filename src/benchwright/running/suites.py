"""Loading a suite, with a sandbox for the generators of its seeded tasks."""

import asyncio
import shlex
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchwright.common.errors import BenchwrightError, Outage
from benchwright.common.files import Files
from benchwright.common.hashing import digest
from benchwright.common.machine import cache_dir, made_once
from benchwright.common.text import clip
from benchwright.evidence.blobs import Blobs
from benchwright.running.options import Options
from benchwright.sandbox.choose import choose_backend
from benchwright.sandbox.protocol import SandboxSpec
from benchwright.tasks.loading import read_suite
from benchwright.tasks.skill_variants import add_skills
from benchwright.tasks.skills import read_skills
from benchwright.tasks.spec import Environment
from benchwright.tasks.task import Reading, Suite

_GENERATOR_SECONDS = 300


def load_suite(suite: str | Path, options: Options | None = None) -> Suite:
    options = options or Options()
    skills = read_skills(Path(place).resolve() for place in options.skills)
    loaded = read_suite(
        suite, Reading(options.tasks, options.format_options, partial(_cached, options.sandbox))
    )
    return add_skills(loaded, skills) if skills else loaded


def _cached(sandbox: str | None, files: Files, script: str, environment: Environment, seed: int) -> Path:
    target = cache_dir("instances") / digest(files.digest, script, environment.settings(), seed)
    if not target.exists():
        # In a thread of its own, since the caller may be inside an event loop already.
        with made_once(target) as folder, ThreadPoolExecutor(1) as thread:
            spec = SandboxSpec(environment=environment, files={"/task": files})
            thread.submit(asyncio.run, generate(spec, script, seed, folder, sandbox)).result()
    return target


async def generate(spec: SandboxSpec, script: str, seed: int, into: Path, sandbox_name: str | None) -> None:
    """Run a generator, which finds its task at /task and writes the instance into its working folder."""
    interpreter = "bash" if script.endswith(".sh") else "python3 -B"
    command = f"PYTHONHASHSEED=0 {interpreter} /task/{shlex.quote(script)} {seed}"
    backend = choose_backend(sandbox_name)
    try:
        await backend.prepare(spec.environment)
        sandbox = await backend.start(spec)
        try:
            output = await sandbox.execute(command, _GENERATOR_SECONDS)
            if output.status or output.timed_out:
                cause = "timed out" if output.timed_out else f"ended with status {output.status}"
                raise BenchwrightError(
                    f"{script} {cause} for seed {seed}: {clip(output.errors.strip(), 1500)}"
                )
            with tempfile.TemporaryDirectory(dir=into.parent) as scratch:
                made = await sandbox.freeze(Blobs(Path(scratch)))
                # The host reads the instance, and must not be led anywhere by it.
                if odd := [path for path, entry in made.items() if entry.kind not in ("file", "dir")]:
                    raise BenchwrightError(f"{script} made {odd[0]}, which is not a regular file")
                made.write_to(into)
        finally:
            await sandbox.close()
    except Outage as error:
        raise BenchwrightError(f"{script} could not be run: {error}") from error
    finally:
        await backend.close()
