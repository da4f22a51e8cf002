"""Commands with steps, of which one may be left out."""

from typing import Any

from typer.core import TyperGroup


def implying(*words: str) -> type[TyperGroup]:
    """A group that puts these words first when its arguments name no step."""

    class Implying(TyperGroup):
        def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
            if args and args[0] not in (*self.commands, "-h", "--help"):
                args = [*words, *args]
            return super().parse_args(ctx, args)

    return Implying
