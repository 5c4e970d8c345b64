"""The operator's settings. `.env.example` explains each one."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from dotenv import dotenv_values
from msgspec import Meta, Struct

ENV_FILE = Path(".env")
TOKEN = "DISCORD_TOKEN"
PREFIX = "FREEMOVE_"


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
    "pace": "a number of seconds from 0 to 60, such as 1.5",
    "clocks": "true or false",
    "shard_count": "a whole number from 1 to 64",
    "log_level": "debug, info, warning or error",
}


def load_settings(file: Path = ENV_FILE, environment: Mapping[str, str] = os.environ) -> Settings:
    """From the file, if there is one, with the environment taking precedence. Empty means the default."""
    try:
        written = dotenv_values(file, encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
        raise SettingsError(f"{file} cannot be read: {reason}.") from None
    ours = {name: value for name, value in environment.items() if name == TOKEN or name.startswith(PREFIX)}
    values = {}
    for name, value in (*written.items(), *ours.items()):
        if name not in FIELDS:
            _refuse_if_misspelt(name)
        elif text := (value or "").strip():
            values[FIELDS[name].name] = _parse(name, text)
    return Settings(**values)  # type: ignore[arg-type]


def _refuse_if_misspelt(name: str) -> None:
    """Other programs' settings may share the file, so only near misses are refused."""
    spellings = {**{known: known for known in FIELDS}, **{field.name.upper(): k for k, field in FIELDS.items()}}
    if near := get_close_matches(name.upper(), spellings, n=1, cutoff=0.85):
        raise SettingsError(f"There is no setting {name}; did you mean {spellings[near[0]]}?")
    if name.upper().startswith(PREFIX):
        raise SettingsError(f"There is no setting {name}; the settings are {', '.join(FIELDS)}.")


def _parse(name: str, text: str) -> object:
    field = FIELDS[name]
    if field.name not in _WANTED:
        return Path(text).expanduser() if field.type is Path else text
    try:
        return msgspec.convert(text.lower(), field.type, strict=False)
    except msgspec.ValidationError:
        raise SettingsError(f"{name} must be {_WANTED[field.name]}.") from None
