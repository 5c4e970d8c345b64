"""Labelled sets of Joker texts. docs/joker-reader.md gives the format; it owes nothing to the reader."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from bot.engine.anomie.joker.effects import Effect, Effects, Landing, Match, Order
from bot.engine.cards import RANK_MARKS, Suit

_OPERATIONS = {operation.__name__.lower(): operation for operation in get_args(Effect)}
_PLAYER_FIELDS = ("who", "whose", "picker", "payer", "other", "winner", "to", "target", "among")
_WORD = re.compile(r"(?:\w+=)?\[.*?\]|\S+")
_SUITS = {suit.name[0]: suit.value for suit in Suit}
_DARES: dict[str, dict[str, Any]] = {
    "dare": {},
    "bounty": {"times": None},
    "forfeit": {"forfeit": True},
    "penalty": {"forfeit": True, "times": None},
}
_SENDING = (
    {order.value: ("order", order.value) for order in Order}
    | {landing.value: ("landing", landing.value) for landing in Landing}
    | {"up": ("face", "up"), "down": ("face", "down"), "apiece": ("apiece", True), "copy": ("copy", True)}
)


class Example(NamedTuple):
    text: str
    names: tuple[str, ...]
    """The first of them plays the Joker."""
    meanings: tuple[Effects, ...]
    """Any of these is right. An empty one is "leave it alone"."""
    beyond: bool
    """It is a real move that the effect language cannot say, so it can only be missed or read wrong."""
    language: str = "en"
    kind: str = ""
    """The row that it is counted in."""
    promised: bool = False
    """It must be read outright: the docs show it, or an earlier release read it so."""


def load(path: Path) -> Iterator[Example]:
    headings = {"players": "", "language": "en", "kind": path.stem}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        heading, _, value = line.partition(": ")
        if heading in headings and " :: " not in line:
            headings[heading] = value
        elif line.strip() and not line.startswith("#"):
            text, _, label = line.rpartition(" :: ")
            names = tuple(headings["players"].split(", "))
            try:
                meanings = tuple(map(_effects, label.removeprefix("!").split(" | ")))
                language, kind = headings["language"], headings["kind"]
                yield Example(text, names, meanings, label == "?", language, kind, label.startswith("!"))
            except (ValueError, LookupError) as error:
                raise ValueError(f"{path}:{number}: cannot read the label {label!r} ({error})") from None


def _effects(label: str) -> Effects:
    if label in ("-", "?", "houserule"):
        return ()
    return msgspec.convert(_chain(label), Effects, strict=False)


def _chain(label: str) -> list[dict[str, Any]]:
    return [_effect(part) for part in _split(label, " ; ")] if label else []


def _split(label: str, joint: str) -> list[str]:
    """At each joint that is outside all braces."""
    parts: list[str] = []
    for part in label.split(joint):
        inside = parts and parts[-1].count("{") > parts[-1].count("}")
        parts.append(parts.pop() + joint + part if inside else part)
    return parts


def _effect(label: str) -> dict[str, Any]:
    if label.endswith("}"):
        first, *otherwise = _split(label, " else ")
        head, _, then = first.partition("{")
        name, _, head = head.partition(" ")
        return _wrapper(name, head, then[:-1].strip(), "".join(otherwise)[1:-1].strip())
    if ">" in label:
        return {"do": "movecards", "transfers": [t for part in label.split(" & ") for t in _transfers(part)]}
    name, *words = _WORD.findall(label)
    fields = _fields(words, _OPERATIONS[name].__struct_fields__)
    return {"do": name} | (_with_match(fields) if name in ("worth", "forbid", "empower", "repeal") else fields)


def _wrapper(name: str, head: str, then: str, otherwise: str) -> dict[str, Any]:
    words = _WORD.findall(head)
    if name in _DARES:
        return {"do": "dare", "stake": _chain(then)} | _DARES[name] | _fields(words, ("who",))
    if name == "foreach":
        return {"do": name, "then": _chain(then)} | _fields(words, ("who",))
    if name == "when":
        return {"do": name, "then": _chain(then)} | _with_match(_fields(words, ()))
    fields = _fields(words[1:], {"has": ("cards",), "is": ("who", "among"), "chance": ("one_in",)}[words[0]])
    condition = {"ask": words[0]} | (_with_match(fields) if words[0] == "has" else fields)
    return {"do": name, "condition": condition, "then": _chain(then), "otherwise": _chain(otherwise)}


def _transfers(label: str) -> list[dict[str, Any]]:
    if " <> " in label:
        one, other = map(_cards, label.split(" <> "))
        return [{"cards": one, "to": other["place"]}, {"cards": other, "to": one["place"]}]
    cards, destination = label.split(" > ")
    place, *manner = destination.split()
    return [{"cards": _cards(cards), "to": _place(place)} | dict(_SENDING[word] for word in manner)]


def _cards(label: str) -> dict[str, Any]:
    place, *words = label.strip("[]").split()
    return {"place": _place(place)} | _with_match(_fields(words, ("take", "count")))


def _place(word: str) -> dict[str, Any]:
    zone, _, who = word.partition(":")
    return {"zone": "objectives" if zone == "obj" else zone, "who": _value("who", who) if who else None}


def _with_match(fields: dict[str, Any]) -> dict[str, Any]:
    match = {name: fields.pop(name) for name in Match.__struct_fields__ if name in fields}
    return fields | {"match": match}


def _fields(words: list[str], in_order: tuple[str, ...]) -> dict[str, Any]:
    fields = {}
    for place, word in enumerate(words):
        name, value = word.split("=", 1) if re.match(r"\w+=", word) else (in_order[place], word)
        fields[name] = _value(name, value)
    return fields


def _value(name: str, value: str) -> Any:
    if value.startswith("["):
        return _cards(value)
    if name in _PLAYER_FIELDS and value[0].isdigit():
        return [int(seat) for seat in value.split(",")]
    if name == "ranks":
        return [RANK_MARKS.index(mark) for mark in value.split(",")]
    if name == "power":
        return RANK_MARKS.index(value)
    if name == "suits":
        return [_SUITS[letter] for letter in value]
    return _SUITS[value] if name in ("suit", "counts_as") else value
