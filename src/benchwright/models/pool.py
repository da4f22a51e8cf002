"""The models of one run, by name, and what they share."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Self

from benchwright.models.messages import Model
from benchwright.models.providers import KINDS
from benchwright.models.settings import Settings

if TYPE_CHECKING:
    from aiohttp import ClientSession


class ModelPool:
    """Closing it closes its connections and stops any server that it started."""

    def __init__(
        self, settings: Settings, folder: Path | None = None, progress: Callable[[str], None] | None = None
    ) -> None:
        self.settings, self.folder = settings, folder
        self.progress = progress or (lambda text: None)
        self._models: dict[str, Model] = {}
        self._session: ClientSession | None = None
        self._closing = AsyncExitStack()

    def get(self, name: str) -> Model:
        """The one object for this name. Nothing is contacted or started until its `prepare`."""
        if name not in self._models:
            choice = self.settings.choose(name)
            # The settings may give `batch/NAME` a real model, which is still not to be called.
            provider = "batch" if name.startswith("batch/") else choice.provider
            module, _, kind = KINDS.get(provider, "remote.RemoteModel").rpartition(".")
            model = getattr(import_module(f"benchwright.models.{module}"), kind)(choice, self)
            self._closing.push_async_callback(model.close)
            self._models[name] = model
        return self._models[name]

    def session(self) -> "ClientSession":
        if self._session is None:
            from benchwright.models.transport import open_session

            self._session = open_session()
            self._closing.push_async_callback(self._session.close)
        return self._session

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._closing.aclose()
        self._models, self._session = {}, None
