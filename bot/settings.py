"""The operator's settings. `.env.example` explains each one."""

import logging
import os
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal

import dotenv
import msgspec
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
    """How many daily backups `freemove run` keeps."""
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
# A line that is neither blank nor a comment, with any further lines that its quoted value runs over.
_STATEMENT = re.compile(r"""^(?![^\S\n]*(?:#|$))(?:[^\n=]*= *(?:"(?:\\.|[^"\\])*"|'[^']*'))?.*""", re.MULTILINE)
_NEARLY_ENV = re.compile(
    r"\s*(?:[\w-]*\.|_)?env(?:\.env|\.example(?=\.))?\s*(?:\(\d+\)|copy)?(?:\.(?:txt|rtf|text))*\.?", re.IGNORECASE
)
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


def misnamed_env_files() -> list[str]:
    """Files in the working directory that look meant to be `.env`, as Notepad's `.env.txt` is. They are not opened."""
    names = (
        path.name for path in Path().iterdir() if path.is_file() and not (ENV_FILE.exists() and path.samefile(ENV_FILE))
    )
    return sorted(name for name in names if _NEARLY_ENV.fullmatch(name))


def no_token() -> tuple[str, str]:
    """Where the token was looked for, and what to do."""
    cause = f"There is no token in {ENV_FILE} in the folder {Path.cwd()}."
    if misnamed := misnamed_env_files():
        return (
            cause,
            f"That folder has {' and '.join(map(repr, misnamed))}: if the token is there, rename it to {ENV_FILE}.",
        )
    return cause, f"If you saved it in another folder, run Freemove there. Otherwise: {REPLACE_THE_TOKEN}"


def without_tokens(text: str) -> str:
    """For text that may quote a token which was pasted in the wrong place."""
    return _TOKEN_SHAPE.sub("[token]", text)


def _assignments(file: Path) -> Iterator[tuple[str, str]]:
    """python-dotenv skips what it cannot parse, so it gets one statement at a time and we name the bad line."""
    try:
        text = file.read_text("utf-8-sig")
    except FileNotFoundError:
        return
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
        raise SettingsError(f"{file} cannot be read: {reason}.") from None
    logging.getLogger("dotenv").setLevel(logging.ERROR)
    for statement in _STATEMENT.finditer(text):
        parsed = dotenv.dotenv_values(stream=StringIO(statement[0]), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if value is None or not name.isidentifier():
            number = text.count("\n", 0, statement.start()) + 1
            raise SettingsError(f"Line {number} of {file} must be NAME=value, with any quotes closed, or start with #.")
        yield name, value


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
        if field.type is Path:
            return _path(text)
        return msgspec.convert(text if field.default == "" else text.lower(), field.type, strict=False)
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
