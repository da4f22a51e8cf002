"""The least that a workload takes: an HTTP client, a bubblewrap shell for each episode, and SQLite."""

import asyncio
import json
import os
import resource
import socket
import sqlite3
import sys

import aiohttp
from workloads import PROMPT, WORKLOADS, Workload

_SANDBOX = (
    "bwrap --unshare-all --die-with-parent --as-pid-1 --ro-bind / / --dev /dev --tmpfs /tmp bash --norc"
)


async def _shell() -> tuple[int, asyncio.StreamReader, asyncio.StreamWriter]:
    ours, theirs = socket.socketpair()
    with theirs:
        streams = [(os.POSIX_SPAWN_DUP2, theirs.fileno(), number) for number in range(3)]
        pid = os.posix_spawnp("bwrap", _SANDBOX.split(), {}, file_actions=streams)
    return pid, *await asyncio.open_unix_connection(sock=ours)


async def _episode(load: Workload, http: aiohttp.ClientSession) -> str:
    messages, shell = [json.dumps({"role": "user", "content": PROMPT})], None
    while True:
        body = f'{{"model": "{load.model}", "messages": [{",".join(messages)}]}}'
        async with http.post(os.environ["OPENAI_BASE_URL"] + "/chat/completions", data=body) as response:
            message = (await response.json())["choices"][0]["message"]
        messages.append(json.dumps(message))
        if "tool_calls" not in message:
            break
        _, reader, writer = shell = shell or await _shell()
        command = json.loads(message["tool_calls"][0]["function"]["arguments"])["command"]
        writer.write(f"{command}\n".encode())
        messages.append(json.dumps({"role": "tool", "content": (await reader.readline()).decode()}))
    if shell:
        shell[2].close()
        await asyncio.to_thread(os.waitpid, shell[0], 0)
    return ",".join(messages)


async def main(load: Workload) -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    database, left = sqlite3.connect("floor.sqlite", isolation_level=None), iter(range(load.episodes))
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE episodes (log)"
    )

    async def work(http: aiohttp.ClientSession) -> None:
        for _ in left:
            database.execute("INSERT INTO episodes VALUES (?)", (await _episode(load, http),))

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        await asyncio.gather(*(work(http) for _ in range(load.jobs)))


if __name__ == "__main__":
    asyncio.run(main(WORKLOADS[sys.argv[1]]))
