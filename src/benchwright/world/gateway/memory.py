"""What translation would lose: a model's answers as it gave them, with reasoning and signatures."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import replace

from benchwright.models.messages import Message

_PORTABLE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


class Memory:
    """An answer is known again by its calls' ids, or else by its text and its place in the conversation."""

    def __init__(self) -> None:
        self._answers: dict[object, Message] = {}
        self._model_ids: dict[str, str] = {}

    def keep(self, answer: Message, asked: Sequence[Message], rename: bool) -> Message:
        """The answer for the client. With `rename`, no call has an id that is odd or was used before."""
        calls = []
        for call in answer.tool_calls:
            unfit = call.id in self._model_ids or not _PORTABLE_ID.fullmatch(call.id)
            calls.append(replace(call, id=f"call_{secrets.token_hex(8)}") if rename and unfit else call)
            self._model_ids[calls[-1].id] = call.id
        shown = replace(answer, tool_calls=tuple(calls))
        self._answers[_key(shown, sum(message.role == "assistant" for message in asked))] = answer
        return shown

    def restored(self, messages: Sequence[Message]) -> list[Message]:
        found, answers = [], 0
        known = False
        for message in messages:
            if message.role == "assistant":
                kept = self._answers.get(_key(message, answers))
                message, known, answers = kept or message, kept is not None, answers + 1
            elif message.role == "tool" and known:
                message = replace(message, call_id=self._model_ids.get(message.call_id, message.call_id))
            found.append(message)
        return found


def _key(answer: Message, place: int) -> object:
    return tuple(call.id for call in answer.tool_calls) or (place, answer.text.strip())
