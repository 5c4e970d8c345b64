"""Every hidden card of a game, for replays."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine.anomie.missions import neighbour
from bot.engine.anomie.view import View
from bot.engine.cards import parse_card
from bot.show.anomie.missions import describe_mission, mission_title
from bot.show.cards import card_list, card_name
from bot.show.language import N_, _
from bot.show.screen import Block
from bot.show.text import counted, small

PLACES = {"in": N_("All of IN"), "out": N_("All of OUT"), "deck": N_("The deck")}
FACE_DOWN = "*"


def laid_bare(names: Sequence[str], views: Sequence[View], report: Mapping[str, Any]) -> list[Block]:
    blocks: list[Block] = []
    for seat, (view, score) in enumerate(zip(views, report["scores"], strict=True)):
        aim = counted(len(view.objectives), "Objective: {cards}.", "Objectives: {cards}.")
        points = counted(score, "So far, {n} point.", "So far, {n} points.")
        blocks.append(f"**{names[seat]}:** {card_list(view.hand) or '—'}")
        blocks.append(small(aim.format(cards=card_list(view.objectives) or "—") + f" {points}"))
        if view.mission:
            beside = names[neighbour(seat, len(names))]
            card = _("“{words}”").format(words=describe_mission(view.mission, beside))
            blocks.append(small(f"**{mission_title(view.mission)}** {card}"))
    places = {_(label): report["position"][place] for place, label in PLACES.items()}
    blocks += [f"**{label}:** {' '.join(map(_card, cards))}" for label, cards in places.items() if cards]
    if any(places.values()):
        hidden = any(card.endswith(FACE_DOWN) for cards in places.values() for card in cards)
        blocks.append(small(_("Top cards come first.") + (" " + _("Those in brackets lie face down.")) * hidden))
    return blocks


def _card(notation: str) -> str:
    name = card_name(parse_card(notation.removesuffix(FACE_DOWN)))
    return f"({name})" if notation.endswith(FACE_DOWN) else name
