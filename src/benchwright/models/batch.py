"""A model that answers from files: for batch APIs, offline inference and air-gapped review."""

import asyncio
import hashlib
import re
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from benchwright.common.errors import BenchwrightError, Fault, Waiting
from benchwright.common.hashing import digest
from benchwright.common.text import count
from benchwright.models.batch_files import OUTPUT, REQUESTS, BatchFolder
from benchwright.models.configured import ConfiguredModel
from benchwright.models.failures import ProviderError
from benchwright.models.messages import ContextFull, Reply, Request
from benchwright.models.providers import needs_responses
from benchwright.models.settings import Choice
from benchwright.models.wire import chat, responses
from benchwright.models.wire.base import Options

if TYPE_CHECKING:
    from benchwright.models.pool import ModelPool

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.2, 30.0
_FLUSH_SECONDS = 0.2
_REASONING = frozenset({"include"})


class BatchModel(ConfiguredModel):
    def __init__(self, choice: Choice, pool: "ModelPool") -> None:
        super().__init__(choice, pool)
        settings = choice.settings
        extras = frozenset() if choice.provider == "openai" or settings.effort else frozenset({"max_tokens"})
        self._options = Options(
            choice.model, False, settings.effort, settings.max_tokens, settings.parameters, extras
        )
        by_name = settings.protocol is None and choice.provider == "openai" and needs_responses(choice.model)
        self._responses = by_name or settings.protocol == "responses"
        self._flushing: asyncio.TimerHandle | None = None
        self._announced = False

    @cached_property
    def files(self) -> BatchFolder:
        if self.pool.folder is None:
            raise BenchwrightError(f"{self.name} answers from files in a run folder, and this has none.")
        name = re.sub(r"^\.|[^\w.-]", "_", self.name.removeprefix("batch/"))
        return BatchFolder(self.pool.folder / "batch" / name, self.pool.progress)

    async def prepare(self) -> None:
        self.files.refresh()

    async def close(self) -> None:
        if self._flushing:
            self._flushing.cancel()
        if "files" in vars(self):
            self.files.flush()

    async def complete(self, request: Request) -> Reply:
        reply = await super().complete(request)
        # An episode that starts afresh reads its answers again, but they were paid for once.
        if self.files.first_use(reply.message.encoded["batch id"]) or not reply.usage.cost_usd:
            return reply
        return replace(reply, usage=replace(reply.usage, cost_usd=0.0))

    async def ask(self, request: Request) -> Reply:
        key, body = self._key(request), self._line(request)
        waited = 0.0
        while not (reply := self._answer(key, body)):
            if not request.block:
                raise Waiting(self._instructions())
            if not self._announced:
                self._announced = True
                self.pool.progress(self._instructions())
            pause = min(max(waited / 5, _SHORTEST_PAUSE), _LONGEST_PAUSE)
            await self._pause(request, pause)
            waited += pause
        return reply

    def _line(self, request: Request) -> bytes:
        """The fields of a request's line, but for its id."""
        if self._responses:
            path, body = responses.PATH, responses.encode(request, replace(self._options, extras=_REASONING))
        else:
            path, body = chat.PATH, chat.encode(request, self._options)
        return b'"method":"POST","url":"/v1%b","body":%b' % (path.encode(), body)

    def _key(self, request: Request) -> str:
        """The batch's own name is no part of it, so that answers can be replayed under any name."""
        named = self.choice.model if self.choice.settings.model else ""
        body = chat.encode(request, replace(self._options, model=named))
        return digest(hashlib.sha256(body).hexdigest(), request.asker)

    def _answer(self, key: str, body: bytes) -> Reply | None:
        """The reply, or None once the request is pending. Each failed try leads to a new id."""
        self.files.refresh()
        name, failures = key, []
        while isinstance(answer := self.files.answers.get(name), Fault):
            failures.append(answer.message)
            name = digest(key, len(failures))
        if answer:
            message = replace(answer.message)
            message.encoded["batch id"] = name
            return replace(answer, message=message)
        if failures and ProviderError(failures[-1]).meaning == "context":
            raise ContextFull(f"{self.name}: {failures[-1]}")
        self.files.request(name, body)
        if not self._flushing:
            # The file is sorted, so writing it for each request would take quadratic time.
            self._flushing = asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self._flush)
        return None

    def _flush(self) -> None:
        self._flushing = None
        self.files.flush()

    async def _pause(self, request: Request, seconds: float) -> None:
        clock, cause = asyncio.get_running_loop().time, f"waiting for {self.name}"
        began = clock()
        if request.on_delay:
            request.on_delay(seconds, cause)
        await asyncio.sleep(seconds)
        if request.on_delay and (late := clock() - began - seconds) > 0.05:
            request.on_delay(late, cause)

    def _instructions(self) -> str:
        folder, damage = self.files.path, self.files.damage
        text = f"{self.name} waits for answers to {folder / REQUESTS} in {folder / OUTPUT}."
        if (others := len(self.files.request_files()) - 1) > 0:
            text += f" The requests go on in {count(others, 'more file')}, from requests-2.jsonl."
        return f"{text} {damage[0]}." if damage else text
