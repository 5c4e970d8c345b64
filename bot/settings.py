"""The operator's settings. `.env.example` explains each one."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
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
REPLACE_THE_TOKEN = f"{GET_A_TOKEN} Set {TOKEN} to it, in {ENV_FILE} or the environment."


class SettingsError(ValueError):
    """Names the setting, and never repeats its value, which might be the token."""


class Settings(Struct, frozen=True, kw_only=True):
    token: str = ""
    database: Path = Path("data/freemove.db")
    pace: Annotated[float, Meta(ge=0, le=60)] = 1.5
    """Seconds before computers move. At 0, `throttle` and `merge_edits` are off too, unless they are set."""
    clocks: bool = True
    shard_count: Annotated[int, Meta(ge=1, le=64)] = 1
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    throttle: bool | None = None
    merge_edits: bool | None = None
    dms: bool = True
    threads: bool = True
    card_emojis: bool = True
    backups: Annotated[int, Meta(ge=0, le=365)] = 7
    """For how many days `freemove run` keeps its backups."""
    model_url: Annotated[str, Meta(pattern=r"^(https?://[^\s/]\S*)?$")] = ""
    model_name: str = ""
    model_key: Annotated[str, Meta(pattern=r"^[!-~]*$")] = ""

    @property
    def throttled(self) -> bool:
        """Whether requests to Discord, and each person's taps, are rate-limited."""
        return self.pace > 0 if self.throttle is None else self.throttle

    @property
    def merging(self) -> bool:
        """Whether edits wait a moment, so that changes close together make one request."""
        return self.pace > 0 if self.merge_edits is None else self.merge_edits

    def __repr__(self) -> str:
        return f"Settings(database={self.database!r}, pace={self.pace})"


FIELDS = {TOKEN if f.name == "token" else PREFIX + f.name.upper(): f for f in msgspec.structs.fields(Settings)}
_WANTED = {
    "token": "the bot's token alone, on one line and with no spaces",
    "database": "the path of a file, on a line of its own; inside double quotes, write / for \\",
    "pace": "a number of seconds from 0 to 60, such as 1.5",
    **dict.fromkeys(("clocks", "throttle", "merge_edits", "dms", "threads", "card_emojis"), "true or false"),
    "backups": "a whole number from 0 to 365",
    "model_url": "an address such as http://localhost:11434/v1",
    "model_name": "the model's name",
    "model_key": "the key alone, with no spaces",
    "shard_count": "a whole number from 1 to 64",
    "log_level": "debug, info, warning or error",
}
# `docker run --env-file` and Windows' `set` keep quotes, and some editors curl them.
_WRAPPING = " \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\"'“”‘’"
_PASTED_TOKEN = re.compile(r"(?:Bot\s+)?([\w.-]+)", re.ASCII | re.IGNORECASE)
_TOKEN_SHAPE = re.compile(r"[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}", re.ASCII)
# What "C:\new" becomes, or a token or the next setting run on to it.
_NOT_IN_A_PATH = re.compile(rf"[\x00-\x1f]|{_TOKEN_SHAPE.pattern}|({'|'.join(FIELDS)})=", re.ASCII)


def load_settings(file: Path = ENV_FILE, environment: Mapping[str, str] = os.environ) -> Settings:
    """From the file, if there is one, with the environment taking precedence. An empty value is no value."""
    ours = {name: value for name, value in environment.items() if name == TOKEN or name.startswith(PREFIX)}
    values = {}
    for name, value in (*_assignments(file), *ours.items()):
        if name not in FIELDS:
            _refuse_if_misspelt(name)
        elif text := value.strip(_WRAPPING):
            values[FIELDS[name].name] = _parse(name, text)
    if "model_url" in values and "model_name" not in values:
        raise SettingsError(f"{PREFIX}MODEL_URL needs {PREFIX}MODEL_NAME too.")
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


def no_token() -> str:
    return (
        f"There is no token: set {TOKEN} in the environment or in the file {ENV_FILE.absolute()}, "
        "to which a .env.txt or .env.example must be renamed or copied."
    )


def without_tokens(text: str) -> str:
    """For text that may quote a token which was pasted in the wrong place."""
    return _TOKEN_SHAPE.sub("[token]", text)


def _assignments(file: Path) -> Iterator[tuple[str, str]]:
    """python-dotenv's parser, since `dotenv_values` would skip a bad line and let an empty value hide a token."""
    try:
        with file.open(encoding="utf-8-sig") as stream:
            statements = list(parse_stream(stream))
    except FileNotFoundError:
        return
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
        raise SettingsError(f"{file} cannot be read: {reason}.") from None
    for name, value, (text, line), malformed in statements:
        if name and name.isidentifier() and value is not None:
            yield name, value
        elif name or malformed:
            # A statement begins with the blank lines above it.
            line += text.removesuffix(text.lstrip()).count("\n")
            raise SettingsError(f"Line {line} of {file} must be NAME=value, with any quotes closed, or start with #.")


def _refuse_if_misspelt(name: str) -> None:
    """Other programs' settings may share the file, so only near misses are refused."""
    spellings = {**{known: known for known in FIELDS}, **{field.name.upper(): k for k, field in FIELDS.items()}}
    if near := get_close_matches(name.upper(), spellings, n=1, cutoff=0.85):
        raise SettingsError(f"There is no setting {name}; did you mean {spellings[near[0]]}?")
    if name.upper().startswith(PREFIX):
        raise SettingsError(f"There is no setting {name}; the settings are {', '.join(FIELDS)}.")


def _parse(name: str, text: str) -> Any:
    field = FIELDS[name]
    with suppress(ValueError, RuntimeError):
        if name == TOKEN:
            if pasted := _PASTED_TOKEN.fullmatch(text):
                return pasted[1]
        elif field.type is not Path:
            return msgspec.convert(text if field.default == "" else text.lower(), field.type, strict=False)
        elif not _NOT_IN_A_PATH.search(text):
            return Path(text).expanduser()
    raise SettingsError(f"{name} must be {_WANTED[field.name]}.")
