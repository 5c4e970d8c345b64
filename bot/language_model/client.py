"""The one request that is made of the model, and what is done with its answer."""

import asyncio
import logging

import aiohttp
import msgspec
from msgspec.structs import replace
from yarl import URL

from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects
from bot.language_model.prompt import Answer, messages, seat_label, without_names
from bot.reader import Seating, is_allowed, read

log = logging.getLogger(__name__)
TIMEOUT_SECONDS = 20
MAX_REPLY_BYTES = 65_536
MAX_TOKENS = 2000
"""A move takes twenty. The rest is for a model that reasons whatever it is told."""
_FORMAT = {"name": "move", "strict": True, "schema": msgspec.json.schema_components([Answer])[1]["Answer"]}
_PREFERENCES = (("max_completion_tokens", MAX_TOKENS), ("store", False), ("reasoning_effort", "none"))
"""Some servers and models refuse a field that they have no use for, so these are dropped in turn, from the last."""


class ModelError(Exception):
    """One sentence that names the cause. It never holds the key, or anything that was asked or answered."""


class LanguageModel:
    def __init__(self, url: str, name: str, key: str | None = None, timeout: float = TIMEOUT_SECONDS) -> None:
        """`url` is the base of the API, such as http://localhost:11434/v1."""
        self._url, self._name, self._timeout = url, name, timeout
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}

    async def suggest(self, text: str, table: Seating, bounds: Bounds) -> Effects | None:
        """A move that the engine accepts, or None if the model is slow, absent or wrong."""
        if len(text) > MAX_TEXT:
            return None
        try:
            move = await self._restated(without_names(text, table))
        except ModelError as error:
            log.warning("The language model gave no suggestion. %s", error)
            return None
        seats = replace(table, names=tuple(map(seat_label, range(len(table.names)))), mentions={}, language="en")
        effects = (await asyncio.to_thread(read, move, seats)).effects
        return effects if is_allowed(effects, bounds) else None

    async def check(self) -> None:
        """Raise ModelError unless the model answers in time and in the form asked for."""
        await self._restated("swap the piles")

    async def _restated(self, text: str) -> str:
        request: dict[str, object] = {
            "model": self._name,
            "messages": messages(text),
            "response_format": {"type": "json_schema", "json_schema": _FORMAT},
        }
        try:
            async with asyncio.timeout(self._timeout):
                reply = await self._post(request, _PREFERENCES)
            match msgspec.json.decode(reply):
                case {"choices": [{"finish_reason": "length"}, *_]}:
                    raise ModelError(f"The answer was cut off at {MAX_TOKENS} tokens: try a model that reasons less.")
                case {"choices": [{"message": {"content": str(content)}}, *_]}:
                    return msgspec.json.decode(content, type=Answer).move
            raise ValueError
        except TimeoutError:
            raise ModelError(f"The model did not answer within {self._timeout:g} seconds.") from None
        except aiohttp.ClientError:
            raise ModelError(
                "The model's server cannot be reached: check that it runs, and FREEMOVE_MODEL_URL."
            ) from None
        except (ValueError, RecursionError):
            raise ModelError("The answer was not the JSON asked for: the server must support json_schema.") from None

    async def _post(self, request: dict[str, object], preferences: tuple[tuple[str, object], ...]) -> bytes:
        base = URL(self._url)
        path = base.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        url = base.with_path(f"{path}/chat/completions").with_query(base.query)
        async with (
            aiohttp.ClientSession(headers=self._headers) as session,
            # A redirect would take players' words to a server that nobody chose.
            session.post(url, json=request | dict(preferences), allow_redirects=False) as response,
        ):
            if response.status in (400, 422) and preferences:
                return await self._post(request, preferences[:-1])
            if response.status != 200:
                setting = {401: "KEY", 403: "KEY", 400: "NAME", 404: "URL and FREEMOVE_MODEL_NAME"}.get(response.status)
                advice = f": check FREEMOVE_MODEL_{setting}" if setting else ""
                raise ModelError(f"The model's server answered {response.status}{advice}.")
            body = b""
            async for chunk in response.content.iter_any():
                if len(body := body + chunk) > MAX_REPLY_BYTES:
                    raise ModelError("The model's answer was too long.")
            return body
