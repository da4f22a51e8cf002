"""The parts of a large task that bear on a failure, since a judge sees only the ends of a long text."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

_ID = re.compile(r"\b[A-Za-z]+[-_]?\d{3,}\b")
_LONG, _AROUND = 10_000, 400
_MAX_PLACES, _MAX_PASSAGES = 3, 20


def passages_around_ids(texts: Mapping[str, str], expected: str, transcript: str) -> str:
    """What long `texts` say around the ids in `expected`, such as KB-114. Those seen least come first."""
    wanted, seen = set(_ID.findall(expected)), Counter(_ID.findall(transcript))
    passages: dict[str, list[str]] = defaultdict(list)
    for place, text in texts.items():
        for found in _ID.finditer(text) if len(text) > _LONG else ():
            if found[0] in wanted and len(passages[found[0]]) <= _MAX_PLACES:
                around = text[max(0, found.start() - _AROUND) : found.end() + _AROUND]
                passages[found[0]].append(f"==> {place}, around {found[0]} <==\n{around}")
    # An id that is everywhere points to nothing.
    rare = sorted((name for name in passages if len(passages[name]) <= _MAX_PLACES), key=seen.__getitem__)
    return "\n\n".join([passage for name in rare for passage in passages[name]][:_MAX_PASSAGES])
