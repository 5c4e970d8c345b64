"""Comparing our slash commands with those that Discord has."""

from collections.abc import Collection, Mapping
from typing import Any

Commands = Collection[Mapping[str, Any]]


def out_of_step(ours: Commands, theirs: Commands) -> list[str]:
    """The names of the commands that differ, or that only one side has."""
    wanted, found = _outline(ours), _outline(theirs)
    return sorted(name for name in wanted.keys() | found.keys() if wanted.get(name) != found.get(name))


def _outline(entries: Commands) -> dict[str, object]:
    """What people see of commands or options. Discord adds fields of its own, and leaves out empty ones."""
    return {
        entry["name"]: (
            entry.get("description", ""),
            entry.get("required", False),
            [choice["value"] for choice in entry.get("choices") or ()],
            _outline(entry.get("options") or ()),
        )
        for entry in entries
    }
