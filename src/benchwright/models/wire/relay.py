"""Sending on a request that a harness wrote, under the model's own settings."""

import json

from benchwright.models.messages import Original, Request
from benchwright.models.wire.base import Options, Wire, dumps, overlay

_LIMITS = ("max_completion_tokens", "max_output_tokens", "max_tokens")
_OURS = ("stream", "stream_options", *_LIMITS)


def pinned(original: Original, request: Request, wire: Wire, options: Options) -> bytes:
    """The body with the model's name, effort, answer limit and parameters in place of the harness's."""
    limit = next(filter(None, map(original.body.get, _LIMITS)), None)
    bare = Request((), max_tokens=limit, asker=request.asker)
    settings = json.loads(wire.encode(bare, options))
    theirs = {name: value for name, value in original.body.items() if name not in _OURS}
    if "include" in theirs:
        settings.pop("include", None)
    return dumps(overlay(theirs, settings))
