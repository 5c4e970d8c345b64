"""What a frame is, and where in a text one might stand."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct

from bot.engine.anomie.joker.effects import BY_ACTOR, Effect, Effects
from bot.engine.anomie.joker.parts import with_players
from bot.reader.fits import Fit
from bot.reader.slots.scope import ACTING, Scope
from bot.reader.slots.slots import Slots
from bot.reader.words import EDGE, Word

T = TypeVar("T")
OPENERS = ("when", "if", "unless", "whoever", "first", "after")
_LONGEST = 12


class Frame(Struct):
    wrap: Callable[..., Effect | Effects]
    """It takes the effects of each part."""
    parts: tuple[Sequence[Word], ...]
    scope: Scope = ACTING


def stretches(slots: Slots, starts: Sequence[int], endings: str) -> Iterator[tuple[Slots, list[Word]]]:
    """Stretches that might be a frame, each with the words outside it. One ends on a concept among `endings`."""
    words, concepts = slots.words, endings.split()
    for start in starts[:3]:
        ends: list[int] = []
        for end, word in enumerate(words[start : start + _LONGEST], start + 1):
            if word.has("stop", "then") or _acts(word, concepts) or (ends and _begins_the_move(slots, word)):
                break
            ends += [end] if word.has(*concepts) else []
        for end in ends[-3:]:
            if rest := [*words[:start], *words[end:]]:
                # In "Jo loses 5 unless she has a king", the move says who "she" is.
                them = slots.part(words[:start]).first_named or slots.scope.them if start else slots.scope.them
                yield Slots(words[start:end], slots.text, slots.scope._replace(them=them)), rest


def _acts(word: Word, concepts: Sequence[str]) -> bool:
    """Whether it is the verb of the move. In "if I am losing" and "whoever lays", it is the frame's own."""
    own = word.has("be", "have", "go", "get") or word.can_be("LINK")
    own |= word.has(*concepts) and (word.ending == "ing" or word.has("lay") or not word.has("win", "lose"))
    return word.kind == "VERB" and not own


def _begins_the_move(slots: Slots, word: Word) -> bool:
    before, after = slots.before(word), slots.after(word)
    subject = word.kind == "PLAYER" and after.kind == "VERB" and before.has("kind", "card", "hand", "in", "out")
    return (subject and not after.has("have", "be", "lay")) or (
        word.has("comma") and not after.has("kind", "number", "when")
    )


def framed(
    part: Slots, rest: list[Word], name: str, build: Callable[..., Frame], *slots: Sequence[Fit[Any]], also: str
) -> list[Fit[Frame]]:
    """The best two for a stretch, with features for how it opens, what follows it, and its side of the move."""
    first, last = part.words[0], part.words[-1]
    after = next((word for word in rest if word.bit > last.bit), EDGE)
    side = "after" if after is EDGE else "amid" if rest[0].bit < first.bit else "before"
    features = [
        side,
        f"opens {first.key}",
        f"ends {last.key}",
        f"then {after.key}",
        f"then {after.kind} -{after.ending}",
    ]
    features += (f"has {word.key}" for word in part.words)
    fits: Iterator[Fit[Any]] = part.fill(name, partial(build, part, rest), *slots, also=also)
    named = [f"{name} {feature}" for feature in features]
    return [part.text.extended(fit, fit.value[0], 0, *named) for fit in fits if fit.used & last.bit][:2]


def from_actor(wrap: Callable[[Effects], T], words: Sequence[Word], effects: Effects) -> T:
    """Where the words never speak of their author, "the next player" and the rest are seen from the actor."""
    if any(word.has("me", "my") or {"me", "my"} & {*word.text.split()} for word in words):
        return wrap(effects)
    return wrap(with_players(effects, {own: actors for actors, own in BY_ACTOR.items()}))
