"""Turns Ollama's silent truncation into an error.

Given too much, Ollama drops the oldest messages or tokens and answers as if nothing had happened, and its
OpenAI and Anthropic endpoints have no switch against that. It does say so in its log. So requests pass
through here one at a time, and an answer is released only if the log shows that nothing was dropped.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
from aiohttp import web

from benchwright.models.local.ollama import Ollama, OllamaFailed

_PATHS = ("/v1/chat/completions", "/v1/responses", "/v1/messages")
_TRUNCATION = ('msg="truncating input', 'msg="context limit hit')


class _Guard:
    def __init__(self, server: Ollama, context_tokens: int) -> None:
        self._server = server
        self._context_tokens = context_tokens
        self._turn = asyncio.Lock()
        self._unloading: asyncio.Task[None] | None = None

    async def handle(self, request: web.Request) -> web.Response:
        body = await request.read()
        async with self._turn:
            if self._unloading:
                await asyncio.wait([self._unloading])
            self._server.process.new_lines()
            answer = asyncio.create_task(self._forward(request.path, body))
            try:
                while True:
                    done, _ = await asyncio.wait([answer], timeout=0.1)
                    if self._truncated():
                        return self._refusal()
                    if done:
                        return answer.result()
            finally:
                if answer.cancel():
                    self._unloading = asyncio.create_task(self._unload())

    async def _unload(self) -> None:
        with suppress(aiohttp.ClientError, OllamaFailed):  # the next request reports a dead server
            await self._server.unload()

    def close(self) -> None:
        if self._unloading:
            self._unloading.cancel()

    def _truncated(self) -> bool:
        return any(sign in line for line in self._server.process.new_lines() for sign in _TRUNCATION)

    async def _forward(self, path: str, body: bytes) -> web.Response:
        headers = {"Content-Type": "application/json"}
        try:
            async with self._server.session.post(
                self._server.url + path, data=body, headers=headers
            ) as reply:
                return web.Response(
                    body=await reply.read(), status=reply.status, content_type=reply.content_type
                )
        except aiohttp.ClientError:
            return _error(
                502, "api_error", f"The embedded server failed: {self._server.process.last_words()}"
            )

    def _refusal(self) -> web.Response:
        message = f"prompt is too long: this model's maximum context length is {self._context_tokens} tokens"
        return _error(400, "context_length_exceeded", message)


def _error(status: int, code: str, message: str) -> web.Response:
    """In a shape that clients of all three protocols read."""
    kind = "invalid_request_error" if status == 400 else code
    error = {"type": kind, "code": code, "message": message}
    return web.json_response({"type": "error", "error": error}, status=status)


@asynccontextmanager
async def guarded(server: Ollama, context_tokens: int) -> AsyncIterator[str]:
    """Serve the three protocols on a free loopback port, and give their base URL."""
    guard = _Guard(server, context_tokens)
    app = web.Application(client_max_size=1 << 28)
    app.add_routes(web.post(path, guard.handle) for path in _PATHS)
    # When an episode runs out of time and hangs up, the model must stop working for it.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    finally:
        await runner.cleanup()
        guard.close()
