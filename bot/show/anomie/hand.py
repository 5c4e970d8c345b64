"""An Anomie hand: the cards as buttons, enough of the table to decide, and whatever this seat is being asked."""

from bot.engine.anomie import events as ev
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.view import Offer, View
from bot.engine.cards import Card
from bot.show.anomie import dares, drafting, in_force, private, story, turn
from bot.show.anomie.details import cards_held
from bot.show.anomie.proposal import author_of, ballot, before_the_table
from bot.show.cards import card_name
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Tone, menus, row
from bot.show.text import counted, listed, small

_PEEKS_LENGTH = 600
_RULES = 4
_RECENT_LAYS = 3


def hand(scene: Scene[View], step: str) -> list[Block]:
    view, joker = scene.view, scene.view.joker
    if scene.prompt is None:
        # This changes only when the seat's own cards do, so that other players' moves cost no edit.
        return [*_pending(view), *_own(scene, explained=True), *turn.idle_cards(scene), *dares.claim_button(scene)]
    if view.offer:
        return _under_heading(_pick(scene, view.offer), _own(scene, cards=True))
    if view.victim is not None:
        return _under_heading(_discard(scene), _own(scene, explained=True))
    if joker and (vote := before_the_table(scene, joker)):
        whose = [f"🃏 **{author_of(scene, joker.proposal)}**"] if joker.proposal and not joker.proposal.claim else []
        return [*whose, *vote, *_own(scene, cards=True), *ballot(scene)]
    if joker:
        context = [] if joker.stage is Stage.SPREE else [*_table(scene), *_own(scene, cards=True), ""]
        return [*context, *drafting.joker_panel(scene, joker, step)]
    recent, first_turn = _recently(scene)
    if step and not step.isdecimal():
        return _under_heading(turn.turn(scene, step), [*_table(scene), *_rules(scene), *_own(scene)])
    context = [*recent, *_table(scene), *_rules(scene), *_own(scene, explained=first_turn)]
    return [*_under_heading(turn.turn(scene, step), context), *dares.claim_button(scene)]


def _pending(view: View) -> list[str]:
    joker = view.joker
    if not (joker and joker.seat == view.seat and joker.stage in (Stage.HELD, Stage.VOTE)):
        return []
    if joker.proposal and joker.proposal.claim:
        return ["🎲 " + _("Your claim goes to the table.")]
    return ["🃏 " + _("Your move is before the table.")]


def _under_heading(blocks: list[Block], lines: list[str]) -> list[Block]:
    return [blocks[0], *lines, *blocks[1:]]


def _own(scene: Scene[View], explained: bool = False, cards: bool = False) -> list[str]:
    """Here and below, someone who has pictures off is left out, since Details stands above their hand."""
    if not scene.preferences.pictures:
        return []
    held = [cards_held(scene.view)] if cards or not 0 < len(scene.view.hand) <= turn.PAGE else []
    return [*private.peeks(scene, _PEEKS_LENGTH), *private.aims(scene, explained and scene.preferences.hints), *held]


def _rules(scene: Scene[View]) -> list[str]:
    return in_force.newest(scene, _RULES) if scene.preferences.pictures else []


def _table(scene: Scene[View]) -> list[str]:
    view = scene.view
    tops = [
        f"**{pile.name}** {card_name(seen.top) + ' ' if seen.top else ''}({seen.size})"
        for pile, seen in view.piles.items()
    ]
    deck = _("**Deck** ({size})").format(size=view.deck)
    return ["\u2003".join([*tops, deck])] if scene.preferences.pictures else []


def _recently(scene: Scene[View]) -> tuple[list[str], bool]:
    """What has happened since this seat last laid a card, and whether it has yet to lay one."""
    since: list[tuple[int, ev.Event]] = []
    first_turn = True
    for move, event in reversed([(move, event) for move, events in scene.moves() for event in events]):
        if isinstance(event, ev.Played) and event.seat == scene.seat:
            first_turn = False
            break
        since.insert(0, (move, event))
    lays = [(move, event) for move, event in since if isinstance(event, ev.Played)][-_RECENT_LAYS:]
    laid = ", ".join(f"{scene.name_at(e.seat, move)} {card_name(e.card)}→{e.pile.name}" for move, e in lays)
    news = [story.headline(scene.at(move), event) for move, event in since if _concerns(scene.seat, event)][-2:]
    return [small(line) for line in (laid, *news) if line], first_turn


def _concerns(seat: int | None, event: ev.Event) -> bool:
    """Whether it may have changed this seat's cards behind its back."""
    if isinstance(event, ev.Queened | ev.Aced):
        return event.victim == seat
    return isinstance(event, ev.Fired) or (isinstance(event, ev.Decided) and event.stands)


def _discard(scene: Scene[View]) -> list[Block]:
    return [
        "### 👑 " + _("Where does your objective go?"),
        small(_("It will score there, face down. You draw a new one.")),
        row(*(Button(pile.name, scene.tap("do", f"discard.{pile}"), Tone.MAIN) for pile in Pile)),
    ]


def _pick(scene: Scene[View], offer: Offer) -> list[Block]:
    def note(card: Card) -> str | None:
        return turn.worths(scene.view, card, tuple(Pile)) if scene.preferences.hints else None

    choices = [Choice(card_name(card), str(n), note(card)) for n, card in enumerate(offer.cards)]
    question = counted(offer.wanted, "Pick {n} card", "Pick {n} cards")
    where = _("To: {place}").format(place=listed([story.spot_name(scene.names, spot) for spot in offer.to]))
    return [f"### 🃏 {question}", where, *menus(question, scene.tap("do", "pick."), choices, offer.wanted)]
