"""Request bodies checked against Discord's OpenAPI schema, whose path is in DISCORD_OPENAPI."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import pytest
from jsonschema import Draft202012Validator, validators  # type: ignore[import-untyped]
from jsonschema.exceptions import best_match  # type: ignore[import-untyped]

SCHEMA_PATH = os.environ.get("DISCORD_OPENAPI")
FREE_TEXT = ("content", "custom_id", "label", "description", "placeholder", "value", "name")
"""The schema limits only the length of these."""
_passed: set[tuple[int, object]] = set()

needs_schema = pytest.mark.skipif(not SCHEMA_PATH, reason="DISCORD_OPENAPI does not name Discord's schema")


@functools.cache
def specification() -> Any:
    if not SCHEMA_PATH:
        raise RuntimeError("Set DISCORD_OPENAPI to specs/openapi.json of discord/discord-api-spec")
    spec = msgspec.json.decode(Path(SCHEMA_PATH).read_bytes())
    # discord.py sends some ids as numbers, and Discord takes them.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    # An enum is written as a union of constants, which is far slower to check.
    for schema in spec["components"]["schemas"].values():
        if schema.get("oneOf") and all("const" in branch for branch in schema["oneOf"]):
            schema["enum"] = [branch["const"] for branch in schema.pop("oneOf")]
    # Media channels are in Discord's documentation, though not yet in its schema.
    spec["components"]["schemas"]["ChannelTypes"]["enum"].append(16)
    return spec


def _could_match(branch: Any, instance: Any) -> bool:
    """Whether a union's branch allows the instance's `type` field."""
    if "$ref" not in branch or not isinstance(instance, dict) or "type" not in instance:
        return True
    schema = specification()["components"]["schemas"][branch["$ref"].rpartition("/")[2]]
    allowed = schema.get("properties", {}).get("type", {}).get("enum")
    return allowed is None or instance["type"] in allowed


def _shape(instance: Any, name: str = "") -> object:
    """All that the schema can tell about a value."""
    if isinstance(instance, dict):
        return frozenset((key, _shape(value, key)) for key, value in instance.items())
    if isinstance(instance, list):
        return tuple(map(_shape, instance))
    if name == "id" and str(instance).isdecimal():
        return type(instance), int(instance).bit_length()
    return type(instance), len(instance) if name in FREE_TEXT and isinstance(instance, str) else instance


def _union(keyword: str, validator: Any, branches: list[Any], instance: Any, schema: Any) -> Iterator[Any]:
    """Check a union without the branches that are for other types, and each shape once: same verdict, sooner."""
    key = (id(branches), _shape(instance))
    if key not in _passed:
        likely = [branch for branch in branches if _could_match(branch, instance)]
        errors = list(Draft202012Validator.VALIDATORS[keyword](validator, likely or branches, instance, schema))
        if not errors:
            _passed.add(key)
        yield from errors


@functools.cache
def _validator(route: str) -> Any:
    method, path = route.split()
    operation = specification()["paths"][path][method.lower()]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    unions = {keyword: functools.partial(_union, keyword) for keyword in ("oneOf", "anyOf")}
    return validators.extend(Draft202012Validator, unions)(schema | {"components": specification()["components"]})


def violation(route: str, body: object) -> str | None:
    """What is wrong with a body. Within a union, the cause named may be another branch's."""
    error = best_match(_validator(route).iter_errors(body))
    return f"{error.json_path}: {error.message[:300]}" if error else None
