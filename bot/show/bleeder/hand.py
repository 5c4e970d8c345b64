"""A Bleeder hand, and the moves that its buttons make.

A card that can do no harm plays on one tap. Any other asks first, and a heart is signalled as it is picked. A hint
says only what `View.use` finds, and the cards of a group stay in rank order: which wound, and when, is the game.
"""

from collections.abc import Sequence, Set

from bot.domain.refusals import RefusedError, Why
from bot.engine.bleeder.moves import MAX_SIGNALS, Finish, Intent, Move, Play, Signal
from bot.engine.bleeder.patient import TURN_SIZE, Result
from bot.engine.bleeder.view import Use, View
from bot.engine.cards import Card, Suit
from bot.engine.contract import Company
from bot.show.bleeder import board, story
from bot.show.bleeder.rules import safe_hearts, wound_list
from bot.show.cards import card_button, card_list, card_name
from bot.show.language import N_, _
from bot.show.scene import Scene
from bot.show.screen import CARDS_ABREAST, Block, Button, Caption, Row, Tone, row, rows
from bot.show.tap import ONE_TAP, Tap
from bot.show.text import small

QUIET = "quiet."
"""It starts the steps of a hand that signals nothing. The rest of a step is the place of the card to confirm."""
MOST_GROUPS = 4
GROUPS = {
    # Translators: each of these stands over a group of cards, and says what playing one would do.
    Use.TREATS: (Tone.GOOD, N_("Treats a wound")),
    Use.HARMLESS: (Tone.GOOD, N_("Harmless")),
    Use.OPENS: (Tone.MAIN, N_("Opens a wound")),
    # Next to OPENS, so that the hearts stay under a finger when a signal arrives.
    Use.NICKS: (Tone.BAD, N_("Risks an artery")),
    Use.WASTED: (Tone.PLAIN, N_("Early: risky")),
    Use.LOSES: (Tone.BAD, N_("Early: loses a wound")),
}


def hand(scene: Scene[View], step: str) -> list[Block]:
    view = scene.view
    heading = _("**Bleeder: turn {turn} of {turns}**").format(turn=view.turn, turns=view.turns)
    held = [_("Your hand: {cards}").format(cards=card_list(view.hand))] if view.hand else []
    if view.laid:
        # It leaves out the others' signals, so that it needs no edit until the reveal.
        locked = "🔒 " + _("You have locked in **{card}**.").format(card=card_name(view.laid))
        owns_up = view.prognosis.won is not None or _unannounced(view, view.laid)
        return [heading, locked, *held, *(board.talk_buttons(scene) if owns_up else [])]
    if scene.prompt is None:
        return [heading, *held]
    last = [small(_("Last turn: {cards}").format(cards=story.in_brief(view.reveals[-1])))] if view.reveals else []
    # Of those who have locked in, only a heart still matters, and the others then cost no edit.
    said = board.talk(scene, without=view.locked - view.hearts_planned)
    picture, talk = board.picture(view), ["\u2002".join(said)] if said else []
    mode = QUIET * step.startswith(QUIET)
    if place := step.removeprefix(QUIET):
        return [heading, picture, *last, *talk, *_confirm(scene, int(place), mode)]
    # Signals come last, so that one arriving moves no card under a finger. From turn 2 they replace a caption.
    buttons = _talk_buttons(scene, mode, captioned=not (talk and last))
    return [heading, picture, *last, *_advice(scene), *_cards(scene, mode), *talk, *buttons]


def moves(view: View, company: Company, arg: str) -> Sequence[Move]:
    """A "lay" first says what kind of card it is, unless the team knows or all have locked in. A "play" does not."""
    assert view.seat is not None
    match arg.split("."):
        case ["play" | "lay" as verb, place]:
            card = view.hand[int(place)]
            heart = card.suit is Suit.HEARTS
            known = view.seat in view.intents and heart == (view.seat in view.hearts_planned)
            tells = verb == "lay" and not known and _may_signal(view) and len(view.locked) < TURN_SIZE - 1
            return [*[Signal(view.seat, Intent.HEART if heart else Intent.BANDAGE)] * tells, Play(view.seat, card)]
        case ["say", _intent, turn] if int(turn) != view.turn:
            raise RefusedError(Why.STALE)
        case ["say", intent, *_turn]:
            return [Signal(view.seat, Intent(intent))]
    return [Finish(view.seat)]


def _may_signal(view: View) -> bool:
    said = sum(signal.seat == view.seat for signal in view.signals)
    return said < MAX_SIGNALS and not view.silent and view.prognosis.won is None


def _unannounced(view: View, card: Card) -> bool:
    return card.suit is Suit.HEARTS and view.seat not in view.hearts_planned and _may_signal(view)


def _hinted(scene: Scene[View]) -> bool:
    """As printed, closing a wound is what loses, and the advice would all point the wrong way."""
    return scene.preferences.hints and not scene.view.rules.as_printed


def _giving_way(scene: Scene[View], mode: str) -> set[int]:
    """The computers that would withdraw their heart on hearing of the reader's."""
    view = scene.view
    planners = {seat for seat, said in view.intents.items() if said is Intent.HEART} - view.locked
    return set() if mode else {seat for seat in planners if not scene.state.seats[seat].attended}


def _advice(scene: Scene[View]) -> list[str]:
    """What to do on the first turn, and the deadline of any wound that this hand can help."""
    view, lines = scene.view, []
    if not view.reveals and not view.rules.as_printed:
        lines.append(_("No wound is open yet. Open one with a heart, or else give up a bandage."))
    urgent = {card.rank for card in view.hand if card.rank in view.rules.urgent and view.use(card) is not Use.HARMLESS}
    if wounds := wound_list(sorted(urgent - view.prognosis.lost)):
        lines.append("⏱️ " + _("Close {wounds} by turn {turn}.").format(wounds=wounds, turn=view.rules.due))
    return lines


def _cards(scene: Scene[View], mode: str) -> list[Block]:
    view, giving_way = scene.view, _giving_way(scene, mode)
    uses = {card: view.use(card, giving_way) for card in view.hand}

    def buttons(cards: Sequence[Card], tone: Tone) -> list[Row]:
        return rows((card_button(card, _tap(scene, card, uses[card], mode), tone) for card in cards), CARDS_ABREAST)

    if not _hinted(scene):
        return [Caption(_("Tap a card.")), *buttons(view.hand, Tone.PLAIN)]
    blocks: list[Block] = []
    # Five groups do not fit on a phone, so the two green ones become one.
    crowded = len(set(uses.values())) > MOST_GROUPS
    groups = {card: Use.TREATS if crowded and use is Use.HARMLESS else use for card, use in uses.items()}
    for use, (tone, caption) in GROUPS.items():
        if cards := [card for card in view.hand if groups[card] is use]:
            if crowded and use is Use.TREATS:
                caption = N_("Treats a wound, or is harmless")
            elif view.use(cards[0]) is not use:
                caption = N_("Opens a wound, if a computer makes room")
            elif use is Use.LOSES and view.rules.same_turn_bandages:
                caption = N_("Loses a wound, unless its heart comes too")
            blocks += [Caption(small(_(caption))), *buttons(cards, tone)]
    return blocks


def _tap(scene: Scene[View], card: Card, use: Use, mode: str) -> Tap:
    view, place = scene.view, scene.view.hand.index(card)
    harmless = use is Use.HARMLESS or (use is Use.TREATS and not view.rules.as_printed) or len(view.hand) == 1
    if harmless and not scene.preferences.confirm:
        return scene.tap("do", ONE_TAP + _playing(place, mode))
    if _unannounced(view, card) and not mode:
        return scene.tap("do", f"say.{Intent.HEART}.{view.turn}>{place}")
    return scene.tap("look", f"{mode}{place}")


def _playing(place: int, mode: str) -> str:
    return f"{'play' if mode else 'lay'}.{place}"


def _talk_buttons(scene: Scene[View], mode: str, captioned: bool) -> list[Block]:
    if scene.view.silent or scene.view.prognosis.won is not None:
        return board.talk_buttons(scene)
    if mode:
        back = Button(_("Back"), scene.tap("look"))
        return [Caption(small("🤫 " + _("Your card will not be signalled."))), row(back)]
    plans = (board.signal_button(scene, intent) for intent in (Intent.BANDAGE, Intent.NOTHING_SAFE))
    # Translators: it shares a row with two signal buttons, so keep it to 12 letters or so.
    buttons = row(*plans, Button(_("Keep quiet"), scene.tap("look", QUIET)))
    return [Caption(small(_("Your plan:"))), buttons] if captioned else [buttons]


def _confirm(scene: Scene[View], place: int, mode: str) -> list[Block]:
    view, card = scene.view, scene.view.hand[place]
    use, giving_way = view.use(card), _giving_way(scene, mode)
    blocks: list[Block] = ["### " + _("Play {card}?").format(card=card_name(card))]
    blocks += [hint(view, card, giving_way)] if scene.preferences.hints else []
    unsound = _hinted(scene) and view.use(card, giving_way) in (Use.NICKS, Use.LOSES)
    lock_in = Button(_("Lock in"), scene.tap("do", _playing(place, mode)), Tone.BAD if unsound else Tone.GOOD)
    presses = use is Use.NICKS and view.rules.urgent and _may_signal(view) and not mode
    pressing = board.signal_button(scene, Intent.PRESSING) if presses else None
    return [*blocks, row(lock_in, Button(_("Back"), scene.tap("look", mode)), pressing)]


def hint(view: View, card: Card, giving_way: Set[int] = frozenset()) -> str:
    sentences = _heart(view, card, giving_way) if card.suit is Suit.HEARTS else _bandage(view, card)
    if card.rank in view.rules.urgent and card.rank not in view.prognosis.lost and view.use(card) is not Use.HARMLESS:
        sentences.append(_("It must close by turn {turn}."))
    return " ".join(sentences).format(wound=wound_list([card.rank]), turn=view.rules.due)


def _heart(view: View, card: Card, giving_way: Set[int]) -> list[str]:
    if view.use(card, giving_way) is Use.NICKS:
        return ["⚠️", _("If the others play the hearts expected of them, it nicks an artery.")]
    if view.use(card) is Use.NICKS:
        return [_("It opens a wound if a computer makes room, as it will when it can."), safe_hearts(view.rules)]
    if card.rank in view.prognosis.lost:
        return [_("It opens a wound that can no longer be closed.")]
    deep = card.rank in view.rules.deep
    return [_("It opens a deep wound.") if deep else _("It opens a wound."), safe_hearts(view.rules)]


def _bandage(view: View, card: Card) -> list[str]:
    use, result = view.use(card), view.trial(card)
    if result is Result.REJECTED:
        return [_("The patient is allergic to it, so it does nothing.")]
    if use is Use.HARMLESS:
        return [_("{wound} is closed already.") if result is Result.SPARE else _("{wound} is lost already.")]
    if use is Use.TREATS:
        return [_("It closes {wound}.") if result is Result.CLOSED else _("It bandages {wound}.")]
    early = (
        _("Unless {wound} comes this turn, it is wasted.")
        if view.rules.same_turn_bandages
        else _("{wound} is not open yet, so it is wasted.")
    )
    if use is Use.LOSES:
        return [early, _("That wound could then never be closed.")]
    elsewhere = [other for other in view.unplayed if other.rank == card.rank and other not in view.hand]
    if sum(view.trial(other) is Result.WASTED for other in elsewhere) < view.to_spare(card.rank):
        return [early, _("That wound can spare it.")]
    return [early, _("That wound can spare it, unless others waste theirs at the same time.")]
