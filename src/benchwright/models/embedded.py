"""`local` and `local/<hub id>`: a model that is served on this machine for as long as the pool is open."""

import asyncio
from dataclasses import replace
from typing import TYPE_CHECKING

from benchwright.models.endpoint import Endpoint
from benchwright.models.prices import Tariff
from benchwright.models.remote import RemoteModel
from benchwright.models.settings import Choice, Price

if TYPE_CHECKING:
    from benchwright.models.pool import ModelPool


class EmbeddedModel(RemoteModel):
    def __init__(self, choice: Choice, pool: "ModelPool") -> None:
        from benchwright.models.local.server import LocalServer

        self._server = server = LocalServer(choice.model or None, pool.progress)
        self._starting = asyncio.Lock()
        self._started = False
        own = choice.settings
        defaults = {
            "concurrency": own.concurrency or 1,
            "max_tokens": own.max_tokens or server.max_tokens,
            "parameters": {**server.parameters, **own.parameters},
        }
        choice = replace(choice, model=server.hub_id, settings=own.model_copy(update=defaults))
        timeout = own.timeout_seconds or Endpoint.timeout_seconds
        super().__init__(
            choice, pool, Endpoint("http://127.0.0.1/v1", own.protocol or "chat", timeout_seconds=timeout)
        )

    @property
    def context_tokens(self) -> int:
        served = self._server.context_tokens
        return min(self.choice.settings.context_tokens or served, served)

    def list_price(self) -> Tariff:
        return Tariff.of(Price(input=0, output=0))

    async def prepare(self) -> None:
        async with self._starting:
            if not self._started:
                base_url, served = await self._server.start()
                self.connect(replace(self.endpoint, base_url=base_url), served)
                self._started = True

    async def close(self) -> None:
        self._started = False
        await self._server.stop()
