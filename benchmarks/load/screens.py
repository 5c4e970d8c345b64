"""Reading a message as a player would: which buttons it offers, and which to tap next."""

import random
import re

from msgspec import Struct

from bot.show.language import LANGUAGES, _, in_language
from bot.show.tap import Tap
from tests.loopback.components import walk
from tests.loopback.model import Channel, Message, Person

SEPARATOR = 14
NOBODY = Person("Nobody")
GREEN = 3
NOT_PLAYS = re.compile(r"say\.[^>]*$|quiet\.$|finish|all\.")
"""Talk that picks no card, and short cuts that make several moves at once."""
BACK = {in_language(language, lambda: _("Back")) for language in LANGUAGES}


class Control(Struct, frozen=True):
    """A button, or a menu if it has values."""

    id: str
    tap: Tap
    label: str
    values: tuple[str, ...]
    green: bool

    @property
    def ends_move(self) -> bool:
        return self.tap.verb in ("do", "joker.lay", "joker.propose") and not self.tap.arg.startswith("say.")


def newest(channel: Channel) -> Message:
    """A blank message, if the channel is empty."""
    return channel.posted[max(channel.posted)] if channel.posted else Message(0, channel, NOBODY)


def story(post: Message) -> list[str]:
    """On a board, the story is what stands above the line."""
    parts = list(walk(post.components))
    line = next((n for n, part in enumerate(parts) if part["type"] == SEPARATOR), 0)
    return [part["content"] for part in parts[:line] if "content" in part]


def controls(message: Message) -> list[Control]:
    return [
        Control(
            name,
            tap,
            part.get("label", ""),
            tuple(option["value"] for option in part.get("options", ())),
            part.get("style") == GREEN,
        )
        for name, part in message.controls.items()
        if (tap := Tap.parse(name)) and not part.get("disabled")
    ]


def find(offered: list[Control], verb: str, arg: str = "") -> Control | None:
    return next((each for each in offered if each.tap.verb == verb and each.tap.arg.startswith(arg)), None)


def plays(hand: Message) -> list[Control]:
    """The controls that lead towards answering a prompt."""
    return [
        each
        for each in controls(hand)
        if each.tap.prompt is not None and each.label not in BACK and not NOT_PLAYS.match(each.tap.arg)
    ]


def choose(offered: list[Control], chance: random.Random, typed: bool) -> Control:
    """A green button if there is one, and any vote. A Joker's move is typed once, and then proposed if it can be."""
    if write := find(offered, "joker.write"):
        given_up = typed and (find(offered, "do", "give_up") or find(offered, "look", "give_up"))
        return find(offered, "joker.propose") or given_up or write
    green = [each for each in offered if each.green and not each.tap.arg.startswith("vote.")]
    # Where each card has its own IN and OUT, nobody goes by way of the card's name.
    direct = [each for each in offered if re.search(r"\.(in|out)\.", each.tap.arg)]
    return chance.choice(green or direct or offered)
