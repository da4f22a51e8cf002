"""One thing that a call did."""

from typing import Literal, NamedTuple


class Deed(NamedTuple):
    """`target` is a path, perhaps with wildcards, or a command."""

    kind: Literal["reads", "writes", "runs", "enters"]
    target: str
