"""The wire protocols, one module each. They turn values into bytes and back, and do no I/O."""

from benchwright.models.providers import ProtocolName
from benchwright.models.wire import anthropic, chat, responses
from benchwright.models.wire.base import Wire

WIRES: dict[ProtocolName, Wire] = {"chat": chat, "responses": responses, "anthropic": anthropic}
