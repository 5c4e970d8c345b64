"""Component trees: walking them, numbering them, and the limits that Discord's schema leaves out."""

import itertools
import re
from collections.abc import Container, Iterator, Mapping
from enum import IntEnum
from typing import Any

from tests.loopback.errors import Code, Refusal, require_form

Json = dict[str, Any]
EMOJI = re.compile(r"<:(\w+):(\d+)>")


class Part(IntEnum):
    ROW = 1
    BUTTON = 2
    STRING_SELECT = 3
    TEXT_INPUT = 4
    TEXT_DISPLAY = 10
    LABEL = 18


OPTION_LIMITS = {"label": 100, "value": 100, "description": 100}
FIELD_LIMITS = {
    Part.BUTTON: {"label": 80, "url": 512},
    Part.STRING_SELECT: {"placeholder": 150},
    Part.TEXT_INPUT: {"placeholder": 100, "value": 4000},
    Part.LABEL: {"label": 45, "description": 100},
}


def length(text: str) -> int:
    """Discord counts UTF-16 units, where its schema's validator counts code points."""
    return len(text.encode("utf-16-le")) // 2


def check_lengths(holder: Json, limits: Mapping[str, int]) -> None:
    for name, limit in limits.items():
        require_form(length(holder.get(name) or "") <= limit, f"A {name} is more than {limit} long")


def walk(components: list[Json]) -> Iterator[Json]:
    """Every component, each before its children."""
    for part in components:
        yield part
        if "components" in part:
            yield from walk(part["components"])
        for key in ("accessory", "component"):
            if key in part:
                yield from walk([part[key]])


def texts(components: list[Json]) -> list[str]:
    """The words of each text display."""
    return [part.get("content") or "" for part in walk(components) if part["type"] == Part.TEXT_DISPLAY]


def number(components: list[Json]) -> None:
    """Keep the ids that the bot chose, give the other components free ones, and refuse repeats and long fields."""
    parts = list(walk(components))
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require_form(len(set(custom_ids)) == len(custom_ids), "A custom_id is repeated")
    require_form(all(1 <= length(name) <= 100 for name in custom_ids), "A custom_id must be 1 to 100 long")
    chosen = [part["id"] for part in parts if part.get("id")]
    require_form(len(set(chosen)) == len(chosen), "A component id is repeated")
    free = (candidate for candidate in itertools.count(1) if candidate not in chosen)
    for part in parts:
        check_lengths(part, FIELD_LIMITS.get(part["type"], {}))
        for option in part.get("options", ()):
            check_lengths(option, OPTION_LIMITS)
        for item in part.get("items", ()):
            check_lengths(item, {"description": 1024})
        if not part.get("id"):
            part["id"] = next(free)


def check_v2(components: list[Json]) -> None:
    """Refuse a Components V2 layout that is too big or has a blank text."""
    words = texts(components)
    require_form(sum(1 for _ in walk(components)) <= 40, "More than 40 components")
    require_form(sum(map(length, words)) <= 4000, "More than 4000 characters of text")
    require_form(all(words), "A text display is empty")


def check_classic(components: list[Json]) -> None:
    """Refuse anything but five rows in a message without the V2 flag."""
    require_form(all(part["type"] == Part.ROW for part in components), "This layout needs the V2 flag")
    require_form(len(components) <= 5, "More than 5 rows")


def link_media(components: list[Json], files: Mapping[str, Json]) -> None:
    """Swap each attachment:// reference for the file that it names."""
    for part in walk(components):
        for holder in (part, *part.get("items", ())):
            media = holder.get("media") or holder.get("file")
            if media and media["url"].startswith("attachment://"):
                filename = media["url"].removeprefix("attachment://")
                require_form(filename in files, f"No attachment is named {filename}")
                media.update(files[filename])


def resolve_emojis(components: list[Json], known: Container[int]) -> None:
    """An unknown emoji is refused on a button or an option, and in text is left as its bare name."""
    for part in walk(components):
        for holder in (part, *part.get("options", ())):
            if (emoji := holder.get("emoji", {}).get("id")) and int(emoji) not in known:
                raise Refusal(Code.INVALID_FORM_BODY, "Invalid emoji")
        if "content" in part:
            part["content"] = EMOJI.sub(lambda m: m[0] if int(m[2]) in known else f":{m[1]}:", part["content"])
