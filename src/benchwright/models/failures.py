"""What a provider's error means: try again, stop the run, a full context, or a failed episode."""

import json
import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Literal, Self

Meaning = Literal["transient", "limited", "stop", "context", "rejected"]

_CONTEXT = re.compile(
    r"context_length_exceeded|context_?window_?exceeded|exceed_context_size|model_max_prompt_tokens"
    r"|maximum (context|prompt|model) length|(prompt|input) (is )?too long|input token count.{0,40}exceeds"
    r"|(exceed|longer than|greater than|larger than).{0,60}(context.(length|window|size|limit)|token limit)"
    r"|context (length|window|size).{0,30}(exceed|overflow)|reduce the length of the (messages|prompt)"
    r"|tokens \+ .max_new_tokens. must be|.inputs. must have less than|input tokens exceed"
    r"|overflows.{0,60}context length",
    re.I,
)
_CONTEXT_SIZE = re.compile(r"(?:context length (?:is|of)|\d >) (\d{1,12})")
_ANSWER_LIMIT = re.compile(
    r"(?:is too large:|\d \+) (\d{1,12})|(\d{1,12}) (?:tokens )?(?:in|for) the (?:completion|output)"
)
_SPENT = re.compile(
    r"insufficient.(quota|balance|credits|funds)|exceeded your (current|monthly) quota|credit balance"
    r"|spend(ing)?.(limit|cap)|billing.(hard.limit|not.active|error)|api usage limit|budget.{0,12}exceeded"
    r"|quota.{0,12}exhausted|exhausted.{0,12}quota|key limit exceeded|out of credits",
    re.I,
)
_BAD_KEY = re.compile(
    r"(invalid|incorrect).(x-)?api.key|api.key.(is )?(not valid|invalid|expired)|authentication_error", re.I
)
_RATE = re.compile(r"rate.?limit|too many requests|resource.exhausted", re.I)
_PERMANENT = re.compile(r"invalid|not.found|permission|policy|content.filter|unsupported|bad.?request", re.I)


class ProviderError(Exception):
    """One failed try. `status` is 0 where there is no HTTP error status, as in mid-stream."""

    def __init__(self, words: str, status: int = 0, detail: str = "", wait: float | None = None) -> None:
        super().__init__(words)
        self.words, self.status, self.wait = words, status, wait
        self.detail = (detail or words)[:8000]
        self.meaning = _meaning(status, self.detail)

    @classmethod
    def broken(cls, words: str) -> Self:
        """A lost connection or a garbled answer, whatever words it happens to hold."""
        error = cls(words)
        error.meaning = "transient"
        return error

    @classmethod
    def of(cls, body: Any, status: int = 0, headers: Mapping[str, str] | None = None) -> Self:
        """From an error body in any of the shapes that servers use."""
        if isinstance(body, list) and body:
            body = body[0]
        error = (body.get("error") or body) if isinstance(body, dict) else body
        detail = error if isinstance(error, str) else json.dumps(error, ensure_ascii=False)
        words = detail
        if isinstance(error, dict):
            words = str(error.get("message") or error.get("detail") or detail)
            if isinstance(upstream := error.get("metadata"), dict) and upstream.get("raw"):
                words += f": {upstream['raw']}"
            if not status and re.fullmatch(r"[45]\d\d", str(error.get("code"))):
                status = int(error["code"])
        return cls(words, status, detail, retry_after(headers or {}, detail[:8000]))


def retry_after(headers: Mapping[str, str], detail: str = "") -> float | None:
    """The seconds that a provider asks us to wait. Gemini says it in the body."""
    for name, scale in (("retry-after-ms", 1000), ("retry-after", 1)):
        value = headers.get(name, "").strip()
        if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", value):
            return float(value) / scale
        if (date := parsedate_tz(value)) and date[0] < 10_000:
            return max(0.0, mktime_tz(date) - time.time())
    match = re.search(r'"retryDelay": "(\d{1,9}(\.\d+)?)s"', detail)
    return float(match[1]) if match else None


def _meaning(status: int, text: str) -> Meaning:
    # Gemini words a limit per minute just as OpenAI words an empty account.
    spent = _SPENT.search(text) and ("PerDay" in text or not re.search(r"per.?min|retry in", text, re.I))
    if status in (401, 402) or (status < 500 and (spent or _BAD_KEY.search(text))):
        return "stop"
    if status == 429 or (not status and _RATE.search(text)):
        return "limited"
    if _CONTEXT.search(text):
        # An answer limit that could never fit is a fault in the settings, not the agent's result.
        limit, size = _ANSWER_LIMIT.search(text), _CONTEXT_SIZE.search(text)
        return "rejected" if limit and size and int(limit[1] or limit[2]) >= int(size[1]) else "context"
    if status == 500 and re.search(r"json.?schema|grammar", text, re.I):
        return "rejected"  # how Ollama and llama.cpp refuse a schema
    if status in (408, 409, 425) or status >= 500 or not (status or _PERMANENT.search(text)):
        return "transient"
    return "rejected"
