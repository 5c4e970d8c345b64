"""Every Bleeder hand face up, for replays."""

from collections.abc import Sequence

from bot.engine.bleeder.view import View
from bot.show.cards import card_list, card_name
from bot.show.language import _
from bot.show.screen import Block


def laid_bare(names: Sequence[str], views: Sequence[View]) -> list[Block]:
    return [
        (_("**{name}:** {cards}, with {card} locked in") if view.laid else _("**{name}:** {cards}")).format(
            name=name, cards=card_list(view.hand) or _("no cards"), card=card_name(view.laid)
        )
        for name, view in zip(names, views, strict=True)
    ]
