"""An Anomie hand: enough of the table to decide, the cards, and whatever this seat is being asked."""

from functools import partial

from bot.engine.anomie.events import Moved, Played, Proposed, VoteOpened
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.missions import neighbour
from bot.engine.anomie.view import Offer, View
from bot.engine.cards import Card
from bot.show.anomie import board, drafting, pictures, story, turn
from bot.show.anomie.missions import describe_mission, mission_title
from bot.show.anomie.proposal import ballot, before_the_table
from bot.show.cards import RANK_NAMES, SUIT_NAMES, card_list, card_name, suits_of_colour
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Divider, Picture, Tone, menus, row
from bot.show.text import cards_count, listed, paragraphs, signed, small

RECAP_LENGTH = 900
"""Characters, which is a round of plain plays at the largest table."""
PROCEDURE = (Proposed, VoteOpened, Moved)


def hand(scene: Scene[View], step: str) -> list[Block]:
    view, joker = scene.view, scene.view.joker
    vote = before_the_table(scene, joker) if joker else []
    if joker and joker.seat == view.seat and joker.stage in (Stage.DRAFT, Stage.SPREE):
        return [*board.table(scene), *_holding(scene), Divider(), *drafting.joker_panel(scene, joker, step)]
    if vote:
        return [*board.table_beside(scene, vote), *_holding(scene), Divider(), *vote, *ballot(scene)]

    alt = f"Your hand of {cards_count(len(view.hand))} and any objectives, which this message also lists."
    blocks: list[Block] = [
        "### Anomie",
        *paragraphs(_recently(scene), board.table(scene) + board.in_force(scene)),
        Divider(),
    ]
    blocks += [Picture("hand", alt, partial(pictures.hand, view.hand, view.objectives)), *_holding(scene), ""]
    if scene.prompt is None:
        return [*blocks, board.whose_move(scene)]
    if view.offer:
        return blocks + _pick(scene, view.offer)
    return blocks + (_discard(scene) if view.victim is not None else turn.turn(scene, step))


def _recently(scene: Scene[View]) -> list[str]:
    """What has happened since this player last laid a card."""
    events = list(scene.events())
    own = [n for n, event in enumerate(events) if isinstance(event, Played) and event.seat == scene.seat]
    lines: list[str] = []
    for event in reversed(events[own[-1] if own else 0 :]):
        told = [] if isinstance(event, PROCEDURE) else story.narrate(scene, [event])
        room = RECAP_LENGTH - sum(map(len, lines))
        if sum(map(len, told)) > room:
            # Its first line says who did what, and the channel has the rest.
            lines[:0] = told[:1]
            break
        lines[:0] = told
    return [small("\n".join(line.removeprefix("-# ") for line in lines))] if lines else []


def _holding(scene: Scene[View]) -> list[str]:
    view = scene.view
    match view.objectives:
        case ():
            lines = ["🎯 **You have no objective,** so the piles score nothing for you."]
        case (objective,):
            lines = [f"🎯 **Your secret objective:** {card_name(objective)}"]
            lines += [small(_aim(view, objective))] if scene.preferences.hints else []
        case _:
            lines = [f"🎯 **Your secret objectives:** {card_list(view.objectives)}"]
    if view.mission and view.seat is not None:
        beside = scene.names[neighbour(view.seat, len(view.seats))]
        lines.append(f"🕵️ **Your mission, {mission_title(view.mission)}:** {describe_mission(view.mission, beside)}")
    lines.append(f"✋ **Your hand:** {card_list(view.hand) or 'empty'}")
    # One peek can take in every hand, both piles and the deck.
    latest = view.glimpses[-(len(view.seats) + len(Pile) + 1) :]
    return lines + [small(f"👀 {story.shown(scene.names, glimpse)}") for glimpse in latest]


def _aim(view: View, objective: Card) -> str:
    assert objective.suit is not None and view.seat is not None
    if view.laws.values[view.seat]:
        return "A Joker has changed what cards are worth. On your turn, tap a card to see what it scores."
    rank, suit = RANK_NAMES[objective.rank], SUIT_NAMES[objective.suit].removesuffix("s")
    colour = listed([name.removesuffix("s") for name in suits_of_colour(objective.suit)], "or")
    return (
        f"IN scores +1 for each {suit} and +3 for each {rank}.\nOUT scores −1 for each {colour} and −3 for each {rank}."
    )


def _discard(scene: Scene[View]) -> list[Block]:
    buttons = [Button(pile.name, scene.tap("do", f"discard.{pile}"), Tone.MAIN) for pile in Pile]
    return [
        "👑 **A King takes your objective,** and you draw a new one. Which pile does the old one go on? "
        "It lies face down, and scores like any other card.",
        row(*buttons),
    ]


def _pick(scene: Scene[View], offer: Offer) -> list[Block]:
    view = scene.view
    where = listed([story.spot_name(scene.names, spot) for spot in offer.to])

    def note(card: Card) -> str | None:
        worths = (f"{signed(turn.points(view, card, pile))} in {pile.name}" for pile in Pile)
        return ", ".join(worths) if scene.preferences.hints else None

    choices = [Choice(card_name(card), str(n), note(card)) for n, card in enumerate(offer.cards)]
    question = f"🃏 **Pick {cards_count(offer.wanted)}** for the Joker to send to {where}."
    return [question, *menus("Pick", scene.tap("do", "pick."), choices, offer.wanted)]
