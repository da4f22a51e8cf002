"""An open `play` episode as an MCP server on standard input and output."""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

from benchwright.common.errors import BenchwrightError
from benchwright.common.images import media_type
from benchwright.models.messages import Image
from benchwright.running.play_client import send
from benchwright.world.mcp_server import answer
from benchwright.world.tools import ToolResult


def serve(folder: Path) -> None:
    tools = [
        {"name": spec["name"], "description": spec["description"], "inputSchema": spec["parameters"]}
        for spec in send(folder).get("tools", ())
    ]

    async def call(name: str, arguments: Any) -> ToolResult:
        if not isinstance(arguments, dict):
            return ToolResult("The arguments must be a JSON object.", failed=True)
        try:
            shown = send(folder, tool=name, arguments=arguments)
        except BenchwrightError as error:
            return ToolResult(str(error), failed=True)
        pictures = [Path(path).read_bytes() for path in shown.get("pictures", ())]
        images = tuple(Image(media_type(data) or "", data) for data in pictures)
        return ToolResult(shown.get("text", "The episode has ended."), shown.get("failed", True), images)

    for line in filter(bytes.strip, sys.stdin.buffer):
        if reply := asyncio.run(answer(line, lambda: tools, call)):
            print(json.dumps(reply), flush=True)
