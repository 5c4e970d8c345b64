"""A table in words: what one seat knows, all that is behind Details, and for replays every hidden card."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import mode
from typing import Any, TypeVar

from bot.engine.anomie.joker.effects import CardValue, Pile
from bot.engine.anomie.scoring import worth
from bot.engine.anomie.view import View
from bot.engine.cards import PACK, RANKS, Card, Suit, parse_card
from bot.show.anomie import board, ending, in_force, story
from bot.show.anomie.effects import tell
from bot.show.anomie.rules import mission_card
from bot.show.cards import card_list, card_name, rank_name, suits_named
from bot.show.language import N_, _, current
from bot.show.scene import Scene
from bot.show.screen import Block
from bot.show.text import counted, listed, paragraphs, signed, small

T = TypeVar("T")
_PEEKS_LENGTH = 1800
_MOST_NAMED = 10
"""With more ranks and cards than this to name, as with many objectives, the sums are too long to help."""
_PLACES = {"in": N_("All of IN"), "out": N_("All of OUT"), "deck": N_("The deck")}
_FACE_DOWN = "*"


def details(scene: Scene[View]) -> list[str]:
    """The reader's own cards come last, since a message that is too long is cut from the top."""
    view = scene.view
    if view.ending:
        return paragraphs(ending.itemised(scene, view.ending), in_force.lines(scene))
    public = paragraphs(board.table(scene), in_force.lines(scene))
    if view.seat is None:
        return public
    own = [*aims(scene, explained=True), cards_held(view)]
    return [*public, *peeks(scene, _PEEKS_LENGTH), "", "\n".join(own)]


def cards_held(view: View) -> str:
    held = _("**Your hand:** {cards}") if view.hand else _("No cards left.")
    return "✋ " + held.format(cards=card_list(view.hand))


def aims(scene: Scene[View], explained: bool) -> list[str]:
    view = scene.view
    if view.objectives:
        line = counted(len(view.objectives), "**Your objective:** {cards}", "**Your objectives:** {cards}")
        cards, values = card_list(view.objectives), view.laws.values[view.seat or 0]
        lines = ["🎯 " + line.format(cards=cards)]
        lines += _scoring(view.objectives, values, (current(), cards)) if explained else ()
    else:
        lines = ["🎯 " + _("**You have no objective,** so the piles score nothing for you.")]
    if view.mission and view.seat is not None:
        lines.append("🕵️ " + mission_card(view.mission, scene.names, view.seat))
    return lines


@lru_cache(maxsize=2048)
def _scoring(objectives: tuple[Card, ...], values: tuple[CardValue, ...], _wording: object) -> tuple[str, ...]:
    """`_wording` keeps languages, and ways of writing a card, apart in the cache."""
    lines = []
    for pile in Pile:
        by_suit, by_rank, by_card = _terms({card: worth(card, pile, objectives, values) for card in PACK})
        if sum(map(len, by_rank.values())) + sum(map(len, by_card.values())) > _MOST_NAMED:
            return ()
        ranks = {n: listed([rank_name(rank) for rank in some], "or") for n, some in by_rank.items()}
        terms = [(points, suits_named(suits)) for points, suits in by_suit.items()]
        terms += [(points, _("any {rank}").format(rank=named)) for points, named in ranks.items()]
        terms += [(points, card_list(cards)) for points, cards in by_card.items()]
        told = (_("{points} for {kind}").format(points=signed(points), kind=kind) for points, kind in terms)
        lines.append(f"{pile.name}: {', '.join(told) or signed(0)}")
    return (small("\n".join(lines)),)


def _terms(worths: Mapping[Card, int]) -> tuple[dict[int, list[Suit]], dict[int, list[int]], dict[int, list[Card]]]:
    """Points that add up to every card's worth. They are read off those worths, so they hold whatever Jokers change."""
    by_suit = {suit: mode(worths[Card(rank, suit)] for rank in RANKS) for suit in Suit}
    by_rank = {rank: mode(worths[Card(rank, suit)] - by_suit[suit] for suit in Suit) for rank in RANKS}
    by_card = {card: worths[card] - by_suit[card.suit] - by_rank[card.rank] for card in PACK if card.suit}
    return _by_points(by_suit), _by_points(by_rank), _by_points(by_card)


def _by_points(worths: Mapping[T, int]) -> dict[int, list[T]]:
    return {points: [each for each in worths if worths[each] == points] for points in worths.values() if points}


def peeks(scene: Scene[View], room: int) -> list[str]:
    """The newest that fit in this many characters, so that they never crowd out the player's own cards."""
    view = scene.view
    seen = [f"👀 {story.shown(scene.names, glimpse)}" for glimpse in view.glimpses]
    seen += [tell(view.standings, scene.names)] if view.standings else []
    kept: list[str] = []
    while seen and (room := room - len(seen[-1])) >= 0:
        kept.insert(0, small(seen.pop()))
    more = counted(len(seen), "{n} more peek does not fit here.", "{n} more peeks do not fit here.")
    return [small(f"👀 {more}")] * bool(seen) + kept


def laid_bare(names: Sequence[str], views: Sequence[View], report: Mapping[str, Any]) -> list[Block]:
    blocks: list[Block] = []
    for seat, (view, score) in enumerate(zip(views, report["scores"], strict=True)):
        aim = counted(len(view.objectives), "Objective: {cards}.", "Objectives: {cards}.")
        points = counted(score, "So far, {n} point.", "So far, {n} points.")
        blocks.append(f"**{names[seat]}:** {card_list(view.hand) or '—'}")
        blocks.append(small(aim.format(cards=card_list(view.objectives) or "—") + f" {points}"))
        blocks += [small(mission_card(view.mission, names, seat, quoted=True))] if view.mission else []
    places = {_(label): report["position"][place] for place, label in _PLACES.items()}
    blocks += [f"**{label}:** {' '.join(map(_card, cards))}" for label, cards in places.items() if cards]
    if any(places.values()):
        hidden = any(card.endswith(_FACE_DOWN) for cards in places.values() for card in cards)
        blocks.append(small(_("Top cards come first.") + (" " + _("Those in brackets lie face down.")) * hidden))
    return blocks


def _card(notation: str) -> str:
    name = card_name(parse_card(notation.removesuffix(_FACE_DOWN)))
    return f"({name})" if notation.endswith(_FACE_DOWN) else name
