"""Every Bleeder hand face up, for replays."""

from collections.abc import Sequence

from bot.engine.bleeder.view import View
from bot.show.cards import card_list, card_name
from bot.show.screen import Block


def laid_bare(names: Sequence[str], views: Sequence[View]) -> list[Block]:
    return [
        f"**{name}:** {card_list(view.hand) or 'no cards'}"
        + (f", with {card_name(view.laid)} locked in" if view.laid else "")
        for name, view in zip(names, views, strict=True)
    ]
