"""Which back end a run uses."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from benchwright.common.errors import BenchwrightError
from benchwright.common.plugins import SANDBOXES
from benchwright.sandbox.protocol import Backend, Sandbox, SandboxSpec
from benchwright.tasks.spec import Environment

if TYPE_CHECKING:
    from benchwright.sandbox.containers.backend import Containers

ENGINES = ("podman", "docker")


class Automatic:
    """Bubblewrap, or a container engine for a task with an image and where bubblewrap cannot run."""

    isolated = True
    runs_images = True

    def __init__(self, note: Callable[[str], None]) -> None:
        self.name, self._note = "bubblewrap", note
        self._bubblewrap: Backend = SANDBOXES["bubblewrap"]()
        self._default: Backend | None = None
        self._engine: Containers | None = None
        self._choosing = asyncio.Lock()

    async def prepare(self, environment: Environment) -> None:
        await (await self._suited(environment)).prepare(environment)

    async def start(self, spec: SandboxSpec) -> Sandbox:
        return await (await self._suited(spec.environment)).start(spec)

    async def close(self) -> None:
        for backend in filter(None, (self._bubblewrap, self._engine)):
            await backend.close()

    async def _suited(self, environment: Environment) -> Backend:
        async with self._choosing:
            if environment.has_image:
                return await self._containers("A task with an image needs Podman or Docker.")
            if not self._default:
                try:
                    await self._bubblewrap.prepare(Environment())
                    self._default = self._bubblewrap
                except BenchwrightError as error:
                    self._default = await self._containers(f"{error}\nPodman or Docker would also do.")
                    self._note(f"Using {self._default.name}, since bubblewrap cannot run. {error}")
                self.name = self._default.name
            return self._default

    async def _containers(self, need: str) -> "Containers":
        causes = [need]
        for name in () if self._engine else ENGINES:
            engine: Containers = SANDBOXES[name]()
            try:
                await engine.check()
            except BenchwrightError as error:
                causes.append(str(error))
            else:
                self._engine = engine
                break
        if not self._engine:
            raise BenchwrightError("\n".join(causes))
        return self._engine


def choose_backend(name: str | None, note: Callable[[str], None] = lambda text: None) -> Backend:
    """Running without isolation is never a fallback."""
    backend: Backend = SANDBOXES[name]() if name else Automatic(note)
    return backend
