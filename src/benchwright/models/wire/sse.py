"""Server-sent events."""

import json
from collections.abc import Iterator

from benchwright.models.failures import ProviderError
from benchwright.models.wire.base import Json

DONE: Json = {"type": "[DONE]"}


def events(stream: bytes) -> Iterator[Json]:
    """The JSON events of a whole stream, with `DONE` for its end mark. An error event is raised."""
    for name, data in _frames(stream):
        if data.strip() == "[DONE]":
            yield DONE
            return
        if name == "error" and not data.lstrip().startswith("{"):
            raise ProviderError(data)
        for event in _values(data):
            if event.get("error") or "error" in (name, event.get("type"), event.get("object")):
                raise ProviderError.of(event)
            yield event


def _values(data: str) -> list[Json]:
    try:
        return [json.loads(data)]
    except ValueError:
        # Some servers leave out the blank line between events.
        return [DONE if line.strip() == "[DONE]" else json.loads(line) for line in data.split("\n") if line]


def _frames(stream: bytes) -> Iterator[tuple[str, str]]:
    name = b""
    data: list[bytes] = []
    # Lines are split as bytes, since text would also break at U+2028 and the like.
    for line in (*stream.removeprefix(b"\xef\xbb\xbf").splitlines(), b""):
        field, _, value = line.partition(b":")
        if field in (b"data", b"error"):
            data.append(value.removeprefix(b" "))
            name = field if field == b"error" else name
        elif field == b"event":
            name = value.strip()
        elif not line:
            if any(data):
                yield name.decode(errors="replace"), b"\n".join(data).decode(errors="replace")
            name, data = b"", []
