"""Request bodies checked against Discord's OpenAPI schema, whose path is in DISCORD_OPENAPI."""

import functools
import os
from pathlib import Path
from typing import Any

import msgspec
import pytest
from jsonschema import Draft202012Validator  # type: ignore[import-untyped]
from jsonschema.exceptions import best_match  # type: ignore[import-untyped]

SCHEMA_PATH = os.environ.get("DISCORD_OPENAPI")

needs_schema = pytest.mark.skipif(not SCHEMA_PATH, reason="DISCORD_OPENAPI does not name Discord's schema")


@functools.cache
def specification() -> Any:
    if not SCHEMA_PATH:
        raise RuntimeError("Set DISCORD_OPENAPI to specs/openapi.json of discord/discord-api-spec")
    spec = msgspec.json.decode(Path(SCHEMA_PATH).read_bytes())
    # discord.py sends some ids as numbers, and Discord takes them.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return spec


@functools.cache
def _validator(route: str) -> Any:
    method, path = route.split()
    operation = specification()["paths"][path][method.lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": specification()["components"]})


def violation(route: str, body: object) -> str | None:
    """What is wrong with a body. Within a union, the cause named may be another branch's."""
    error = best_match(_validator(route).iter_errors(body))
    return f"{error.json_path}: {error.message[:300]}" if error else None
