"""The operator's settings. `.env.example` explains each one."""

import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

import dotenv
import msgspec
from dotenv.parser import parse_stream
from msgspec import Meta, Struct

ENV_FILE = Path(".env")
TOKEN = "DISCORD_TOKEN"
PREFIX = "FREEMOVE_"
GET_A_TOKEN = (
    "At https://discord.com/developers/applications choose your application (or New Application), "
    "then Bot, then Reset Token."
)
REPLACE_THE_TOKEN = f"{GET_A_TOKEN} Put it in {ENV_FILE} as {TOKEN}."


class SettingsError(ValueError):
    """Names the setting, and never repeats its value, which might be the token."""


class Settings(Struct, frozen=True, kw_only=True):
    token: str = ""
    database: Path = Path("data/freemove.db")
    pace: Annotated[float, Meta(ge=0, le=60)] = 1.5
    """Seconds before computers move. At 0 nothing is delayed, debounced or paced."""
    clocks: bool = True
    shard_count: Annotated[int, Meta(ge=1, le=64)] = 1
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    def __repr__(self) -> str:
        return f"Settings(database={self.database!r}, pace={self.pace})"


FIELDS = {TOKEN if f.name == "token" else PREFIX + f.name.upper(): f for f in msgspec.structs.fields(Settings)}
_WANTED = {
    "token": "the bot's token alone, on one line and with no spaces",
    "database": "the path of a file, on a line of its own; inside double quotes, write / for \\",
    "pace": "a number of seconds from 0 to 60, such as 1.5",
    "clocks": "true or false",
    "shard_count": "a whole number from 1 to 64",
    "log_level": "debug, info, warning or error",
}
# `docker run --env-file` and Windows' `set` keep quotes, and some editors curl them.
_WRAPPING = " \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\"'“”‘’"
_PASTED_TOKEN = re.compile(r"(?:Bot\s+)?([\w.-]+)", re.ASCII | re.IGNORECASE)
_TOKEN_SHAPE = re.compile(r"[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}", re.ASCII)


def load_settings(file: Path = ENV_FILE, environment: Mapping[str, str] = os.environ) -> Settings:
    """From the file, if there is one, with the environment taking precedence. An empty value is no value."""
    ours = {name: value for name, value in environment.items() if name == TOKEN or name.startswith(PREFIX)}
    values = {}
    for name, value in (*_assignments(file), *ours.items()):
        if name not in FIELDS:
            _refuse_if_misspelt(name)
        elif text := value.strip(_WRAPPING):
            values[FIELDS[name].name] = _parse(name, text)
    return Settings(**values)


def save_token(pasted: str, file: Path = ENV_FILE) -> None:
    """Put a token in the file, keeping its other lines, and make the file private."""
    token = _parse(TOKEN, pasted.strip(_WRAPPING))
    try:
        file.touch()
        file.chmod(0o600)
        dotenv.set_key(file.resolve(), TOKEN, token, quote_mode="never")
    except OSError as error:
        raise SettingsError(f"{file} cannot be written: {error.strerror}.") from None


def without_tokens(text: str) -> str:
    """For text that may quote a token which was pasted in the wrong place."""
    return _TOKEN_SHAPE.sub("[token]", text)


def _assignments(file: Path) -> Iterator[tuple[str, str]]:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            lines = list(parse_stream(stream))
    except FileNotFoundError:
        return
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
        raise SettingsError(f"{file} cannot be read: {reason}.") from None
    for name, value, (source, start), broken in lines:
        if name and value is not None and name.isidentifier():
            yield name, value
        elif name or broken:
            # The parser counts from the blank lines above.
            number = start + source.removesuffix(source.lstrip()).count("\n")
            raise SettingsError(f"Line {number} of {file} must be NAME=value, with any quotes closed, or start with #.")


def _refuse_if_misspelt(name: str) -> None:
    """Other programs' settings may share the file, so only near misses are refused."""
    spellings = {**{known: known for known in FIELDS}, **{field.name.upper(): k for k, field in FIELDS.items()}}
    if near := get_close_matches(name.upper(), spellings, n=1, cutoff=0.85):
        raise SettingsError(f"There is no setting {name}; did you mean {spellings[near[0]]}?")
    if name.upper().startswith(PREFIX):
        raise SettingsError(f"There is no setting {name}; the settings are {', '.join(FIELDS)}.")


def _parse(name: str, text: str) -> Any:
    field = FIELDS[name]
    try:
        if name == TOKEN:
            return _token(text)
        return _path(text) if field.type is Path else msgspec.convert(text.lower(), field.type, strict=False)
    except (ValueError, RuntimeError):
        raise SettingsError(f"{name} must be {_WANTED[field.name]}.") from None


def _token(text: str) -> str:
    if found := _PASTED_TOKEN.fullmatch(text):
        return found[1]
    raise ValueError


def _path(text: str) -> Path:
    """Refuses what "C:\\new" becomes, and a path with a token or the next setting run on to it."""
    if re.search(r"[\x00-\x1f]", text) or _TOKEN_SHAPE.search(text) or any(f"{name}=" in text for name in FIELDS):
        raise ValueError
    return Path(text).expanduser()
