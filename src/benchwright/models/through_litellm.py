"""`litellm/...`: every other provider, through the LiteLLM library."""

import json
import os
from types import ModuleType
from typing import TYPE_CHECKING, Any

from benchwright.common.errors import BenchwrightError
from benchwright.common.machine import require
from benchwright.models.configured import ConfiguredModel
from benchwright.models.endpoint import Endpoint, with_credentials
from benchwright.models.failures import ProviderError, retry_after
from benchwright.models.messages import Reply, Request
from benchwright.models.prices import Tariff, listed_tariff, service_of
from benchwright.models.retries import Retrier
from benchwright.models.secrets import SECRET_NAME, Redactor
from benchwright.models.settings import Choice
from benchwright.models.wire import chat
from benchwright.models.wire.base import MALFORMED, Json, Options

if TYPE_CHECKING:
    from benchwright.models.pool import ModelPool


class LiteLLMModel(ConfiguredModel):
    def __init__(self, choice: Choice, pool: "ModelPool") -> None:
        super().__init__(choice, pool)
        own = choice.settings
        self._endpoint = with_credentials(Endpoint(own.base_url or ""), choice)
        # LiteLLM finds keys by itself, so any variable or parameter that is named like one may be echoed.
        named = [*os.environ.items(), *own.parameters.items()]
        found = [value for name, value in named if SECRET_NAME.search(name) and isinstance(value, str)]
        self._redactor = Redactor([*self._endpoint.secrets, *found])
        self._retrier = Retrier(choice, self._redactor)
        extras = frozenset({"max_tokens"})
        self._options = Options(choice.model, False, own.effort, own.max_tokens, own.parameters, extras)
        self._library: ModuleType | None = None

    def list_price(self) -> Tariff | None:
        return listed_tariff("litellm", self.choice.model, service_of(self.choice.settings.parameters))

    async def prepare(self) -> None:
        self._load()

    def _load(self) -> ModuleType:
        if self._library is None:
            if self._endpoint.fault:
                raise BenchwrightError(self._endpoint.fault)
            # Or else it downloads tables from its makers, and reads keys from any .env file above it.
            for table in ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS"):
                os.environ.setdefault(f"LITELLM_LOCAL_{table}", "True")
            os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
            self._library = require("litellm", "litellm", f"The model {self.name}")
            vars(self._library).update(suppress_debug_info=True, telemetry=False)
        return self._library

    async def ask(self, request: Request) -> Reply:
        own, endpoint = self.choice.settings, self._endpoint
        connection = {"api_base": own.base_url, "api_key": endpoint.key, "extra_headers": endpoint.headers}
        arguments: Json = {name: value for name, value in connection.items() if value}
        arguments |= {"max_retries": 0, "timeout": own.timeout_seconds or 600}
        body = chat.encode(request, self._options)
        # Decoded afresh for each try, since LiteLLM edits the messages that it is given.
        return await self._retrier.run(lambda: self._try(arguments | json.loads(body)), request.on_delay)

    async def _try(self, arguments: Json) -> Reply:
        library = self._load()
        try:
            response = await library.acompletion(**arguments)
        except Exception as error:  # it passes on the exceptions of many SDKs
            raise _failure(error) from None
        try:
            return chat.parse(self._redactor.answer(response.model_dump(warnings=False)))
        except MALFORMED as error:
            raise ProviderError.broken(f"an unreadable answer: {error!r}") from None


def _failure(error: Exception) -> ProviderError:
    status = getattr(error, "status_code", None)
    headers: Any = getattr(error, "litellm_response_headers", None) or {}
    words = str(error)
    detail = f"{type(error).__name__}: {words}"
    return ProviderError(words, status if isinstance(status, int) else 400, detail, retry_after(headers))
