"""A scripted Chat Completions model on loopback, which counts the work that its clients really did.

It parses no JSON, so that it takes little from the two cores that it shares with them.
"""

import asyncio
import json
import re
import resource
from collections import Counter

from workloads import DONE

_MODEL = re.compile(rb"turns_(\d+)_delay_([\d.]+)_padding_(\d+)")
# The marker is worked out by the shell, so only a client that ran the command can send it back.
_RESULT = re.compile(rb"ran-(\d+)-end")
_LENGTH = re.compile(rb"(?i)content-length: *(\d+)")
work: Counter[str] = Counter()


def _answer(body: bytes) -> tuple[dict[str, object], float]:
    found = _MODEL.search(body[:300]) or _MODEL.search(body)
    assert found, "the request names no workload"
    last = _RESULT.match(body, max(body.rfind(b"ran-"), 0))
    turn, turns = int(last[1]) if last else 0, int(found[1])
    work.update(requests=1, commands=bool(last), replies=turn == turns)
    message: dict[str, object] = {"role": "assistant", "content": DONE}
    if turn < turns:
        command = f"printf '%{int(found[3])}s' '' && " * bool(int(found[3])) + f"echo ran-$(({turn}+1))-end"
        function = {"name": "bash", "arguments": json.dumps({"command": command})}
        message |= {
            "content": None,
            "tool_calls": [{"id": f"c{turn}", "type": "function", "function": function}],
        }
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if turn < turns else "stop"}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    head = {"id": "scripted", "object": "chat.completion", "created": 0, "model": found[0].decode()}
    return head | {"choices": [choice], "usage": usage}, float(found[2])


class _Connection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport, self.received = transport, bytearray()

    def data_received(self, data: bytes) -> None:
        self.received += data
        start = self.received.find(b"\r\n\r\n") + 4
        length = _LENGTH.search(self.received, 0, start)
        if start < 4 or len(self.received) < start + (int(length[1]) if length else 0):
            return
        if length:
            answer, delay = _answer(bytes(self.received[start:]))
        else:
            answer, delay = dict(work), 0
            work.clear()
        self.received.clear()
        text = json.dumps(answer).encode()
        reply = b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: %d\r\n\r\n%b"
        asyncio.get_running_loop().call_later(delay, self.transport.write, reply % (len(text), text))


async def main() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    server = await asyncio.get_running_loop().create_server(_Connection, "127.0.0.1", 0, backlog=4096)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
