"""An Anomie hand: the table, what has just happened, the cards, and whatever this seat is being asked."""

from math import ceil

from bot.engine.anomie import events as ev
from bot.engine.anomie.hints import is_rescaled
from bot.engine.anomie.joker.effects import Lasting, Pile
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.joker.resolution import Offer
from bot.engine.anomie.moves import Choose
from bot.engine.anomie.scoring import worth
from bot.engine.anomie.view import View
from bot.engine.cards import Card
from bot.show.anomie import board, details, drafting, in_force, story, turn
from bot.show.anomie.proposal import author_of, ballot, before_the_table
from bot.show.cards import card_name
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Divider, Tone, menus, row, rows
from bot.show.text import counted, listed, small

_PEEKS_LENGTH = 600
_ROOM = 720
"""Pixels of a phone's 844 that a hand's frame, heading, clock and last row leave."""


def hand(scene: Scene[View], step: str) -> list[Block]:
    joker = scene.view.joker
    if scene.prompt is None:
        return _idle(scene)
    if joker and (vote := before_the_table(scene, joker)):
        whose = [f"🃏 **{author_of(scene, joker.proposal)}**"] if joker.proposal and not joker.proposal.claim else []
        return [vote[0], *whose, *vote[1:], *_tops(scene), *_own(scene, cards=True), *ballot(scene)]
    if joker and joker.stage in (Stage.DRAFT, Stage.SPREE):
        # The builder's menus and a spree's buttons leave no room for the picture.
        table = _tops(scene) if step else _picture(scene)
        context = [] if joker.stage is Stage.SPREE else [*table, *_own(scene, cards=True), Divider()]
        return [*context, *drafting.joker_panel(scene, joker, step)]
    return _turn(scene, step)


def _turn(scene: Scene[View], step: str) -> list[Block]:
    """It says less of the rules and the last plays until it fits a phone. Details has the rest."""
    view = scene.view
    laying, begun = not view.pickers and view.victim is None, step and not step.isdecimal()
    heading, *controls = turn.turn(scene, step) if laying else _answer(scene)
    controls += in_force.claim_button(scene) if laying and not begun else []
    since, first_turn = _since_last_turn(scene)
    # The usual sums are soon learnt, but changed ones are not.
    explained = not begun and (first_turn or not laying or bool(view.laws.values[view.seat or 0]))
    for most in (3, 2, 1, 0):
        recent = [] if begun else _recent(scene, since, most)
        rules = in_force.newest(scene, max(most, 1)) if scene.preferences.pictures else []
        blocks = [*recent, *rules, *_own(scene, explained and most > 0, cards=not laying), *controls]
        if sum(map(_height, blocks)) + board.height(view) <= _ROOM:
            break
    return [heading, *_picture(scene), *blocks]


def _height(block: Block) -> int:
    """About how many pixels it takes on a phone."""
    return sum(21 * ceil(len(line) / 42) for line in block.splitlines()) if isinstance(block, str) else 46


def _idle(scene: Scene[View]) -> list[Block]:
    """This changes only with the seat's own cards and with votes, so that other players' turns cost no edit."""
    joker, claim = scene.view.joker, in_force.claim_button(scene)
    if joker and joker.seat == scene.seat and joker.stage in (Stage.HELD, Stage.VOTE):
        news = ["🃏 " + _("Your move is before the table.") if joker.card else in_force.claimed()]
    else:
        verdicts = [(move, event) for move, event in _since_last_turn(scene)[0] if isinstance(event, ev.Decided)]
        news = [small(story.headline(scene.at(move), event)) for move, event in verdicts[-1:]]
    open_dares = [small(in_force.dare_line(scene, dare, 70)) for dare in in_force.claimable(scene)[-1:] if claim]
    return [*news, *open_dares, *_own(scene, explained=True), *turn.idle_cards(scene), *claim]


def _own(scene: Scene[View], explained: bool = False, cards: bool = False) -> list[str]:
    """Here and below, someone who has pictures off is left out, since Details stands above their hand."""
    if not scene.preferences.pictures:
        return []
    held = [details.cards_held(scene.view)] if cards or not 0 < len(scene.view.hand) <= turn.PAGE else []
    return [*details.peeks(scene, _PEEKS_LENGTH), *details.aims(scene, explained and scene.preferences.hints), *held]


def _picture(scene: Scene[View]) -> list[Block]:
    return [board.picture(scene)] if scene.preferences.pictures else []


def _tops(scene: Scene[View]) -> list[str]:
    view = scene.view
    tops = [
        f"**{pile.name}** {card_name(seen.top) + ' ' if seen.top else ''}({seen.size})"
        for pile, seen in view.piles.items()
    ]
    deck = _("**Deck** ({size})").format(size=view.deck)
    return ["\u2003".join([*tops, deck])] if scene.preferences.pictures else []


def _since_last_turn(scene: Scene[View]) -> tuple[list[tuple[int, ev.Event]], bool]:
    """The events since this seat last laid a card, each with its move, and whether it has yet to lay one."""
    since: list[tuple[int, ev.Event]] = []
    for move, events in reversed(list(scene.moves())):
        for event in reversed(events):
            if isinstance(event, ev.Played) and event.seat == scene.seat:
                return since[::-1], False
            since.append((move, event))
    return since[::-1], True


def _recent(scene: Scene[View], since: list[tuple[int, ev.Event]], most: int) -> list[str]:
    lays = [(move, event) for move, event in since if isinstance(event, ev.Played)][-max(most, 1) :]
    laid = ", ".join(f"{scene.name_at(e.seat, move)} {card_name(e.card)}→{e.pile.name}" for move, e in lays)
    news = [(move, event) for move, event in since if _concerns(scene.seat, event)][::-1][: min(most, 2)]
    return [small(line) for line in (laid, *(story.headline(scene.at(m), e) for m, e in reversed(news))) if line]


def _concerns(seat: int | None, event: ev.Event) -> bool:
    """Whether it may have changed this seat's cards or turns behind its back."""
    if isinstance(event, ev.Queened | ev.Aced):
        return event.victim == seat
    if isinstance(event, ev.Restocked | ev.Skipped):
        return event.seat == seat
    if isinstance(event, ev.Decided):
        # A new rule has a line of its own.
        return not (event.stands and all(isinstance(effect, Lasting) for effect in event.proposal.effects))
    return isinstance(event, ev.Fired)


def _answer(scene: Scene[View]) -> list[Block]:
    """What a King, a Joker or a rule asks of this seat."""
    if scene.view.offer:
        return _pick(scene, scene.view.offer)
    if targets := [move.target for move in scene.view.moves if isinstance(move, Choose)]:
        buttons = (Button(scene.plain_names[seat], scene.tap("do", f"choose.{seat}"), Tone.MAIN) for seat in targets)
        return ["### 👉 " + _("Choose a player"), *rows(buttons, 3)]
    return [
        "### 👑 " + _("Where does your objective go?"),
        small(_("It will score there, face down. You draw a new one.")),
        row(*(Button(pile.name, scene.tap("do", f"discard.{pile}"), Tone.MAIN) for pile in Pile)),
    ]


def _pick(scene: Scene[View], offer: Offer) -> list[Block]:
    def note(card: Card) -> str | None:
        view = scene.view
        worths = {pile: worth(card, pile, view.objectives, view.laws.values[view.seat or 0]) for pile in Pile}
        return turn.by_pile(worths) if scene.preferences.hints and not is_rescaled(view) else None

    choices = [Choice(card_name(card), str(n), note(card)) for n, card in enumerate(offer.cards)]
    question = counted(offer.wanted, "Pick {n} card", "Pick {n} cards")
    where = _("To: {place}").format(place=listed([story.spot_name(scene.names, spot) for spot in offer.to]))
    return [f"### 🃏 {question}", where, *menus(question, scene.tap("do", "pick."), choices, offer.wanted)]


def notification(scene: Scene[View]) -> str:
    """What an awaited player's phone says. It is plain text, and public."""
    view, joker = scene.view, scene.view.joker
    if view.pickers:
        return _("Anomie: you have a choice to make.")
    if view.victim is not None:
        return _("Anomie: a King takes your objective. Pick its pile.")
    if joker and joker.stage in (Stage.DRAFT, Stage.SPREE):
        return _("Anomie: your Joker is waiting for its move.")
    if joker:
        claimed = joker.proposal and joker.proposal.claim
        question = _("Anomie: vote on {name}'s claim.") if claimed else _("Anomie: vote on {name}'s Joker.")
        return question.format(name=scene.plain_names[joker.seat])
    for move, events in reversed(list(scene.moves())):
        if events and isinstance(last := events[0], ev.Played):
            name, card = scene.at(move).plain_names[last.seat], card_name(last.card)
            sentence = _("Your turn in Anomie: {name} played {card} on {pile}.")
            return sentence.format(name=name, card=card, pile=last.pile.name)
    return _("Your turn in {game}.").format(game=_("Anomie"))
