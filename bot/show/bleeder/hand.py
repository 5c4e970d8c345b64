"""A Bleeder hand: tap a card, then Lock in."""

from bot.engine.bleeder.moves import Intent
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit
from bot.show.bleeder import board, story
from bot.show.bleeder.hints import CAPTIONS, Use, caption, hint, use_of
from bot.show.cards import card_button, card_list, card_name
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import CARDS_ABREAST, Block, Button, Caption, Row, Tone, row, rows
from bot.show.text import small


def hand(scene: Scene[View], step: str) -> list[Block]:
    view = scene.view
    heading = _heading(view)
    if view.laid:
        # It leaves out the others' signals, so that it needs no edit until the reveal.
        locked = "🔒 " + _("You have locked in **{card}**.").format(card=card_name(view.laid))
        owns_up = view.prognosis.won is not None or _unannounced(view, view.laid)
        return [heading, locked, *_held(view), *(board.talk_buttons(scene) if owns_up else [])]
    if scene.prompt is None:
        return [heading, *_held(view)]
    if step:
        return [heading, *board.talk(scene), *_confirm(scene, step)]
    last = [small(_("Last turn: {cards}").format(cards=story.in_brief(view.reveals[-1])))] if view.reveals else []
    # Signals come after the cards, so that one arriving does not move the cards under a finger.
    return [heading, *last, _("Tap a card."), *_cards(scene), *board.talk(scene), *board.talk_buttons(scene)]


def _heading(view: View) -> str:
    heading = _("**Bleeder: turn {turn} of {turns}**").format(turn=view.turn, turns=view.turns)
    goal = "" if view.rules.as_printed else f"/{view.rules.wounds_to_close}"
    return f"{heading}\u2003✅{view.closed}{goal}" + ("" if view.blood is None else f"\u2002🩸{view.blood}")


def _held(view: View) -> list[str]:
    return [_("Your hand: {cards}").format(cards=card_list(view.hand))] if view.hand else []


def _cards(scene: Scene[View]) -> list[Block]:
    """With hints, they are grouped under what they would do."""
    view = scene.view

    def buttons(cards: list[Card], tone: Tone) -> list[Row]:
        return rows((card_button(c, scene.tap("look", str(view.hand.index(c))), tone) for c in cards), CARDS_ABREAST)

    # As printed, closing a wound is what loses, and the advice would all point the wrong way.
    if not scene.preferences.hints or view.rules.as_printed:
        return [*buttons(list(view.hand), Tone.PLAIN)]
    blocks: list[Block] = []
    uses = {card: use_of(view, card) for card in sorted(view.hand, key=view.urgency, reverse=True)}
    for use, (tone, _words) in CAPTIONS.items():
        if cards := [card for card in uses if uses[card] is use]:
            words = caption(view, use)
            if use is Use.NICKS and _computer_could_give_way(scene):
                words = _("Risks an artery: tap **A heart** to ask for room")
            elif use in (Use.TREATS, Use.OPENS) and view.urgency(cards[0]) > view.urgency(cards[-1]):
                words = _("{caption}, most pressing first").format(caption=words)
            blocks += [Caption(small(words)), *buttons(cards, tone)]
    return blocks


def _computer_could_give_way(scene: Scene[View]) -> bool:
    view = scene.view
    planners = {seat for seat, said in view.intents.items() if said is Intent.HEART}
    return view.seat not in planners and any(not scene.state.seats[seat].attended for seat in planners - view.locked)


def _unannounced(view: View, card: Card) -> bool:
    """Whether this is a heart that the team should still be told of."""
    told = view.intents.get(view.seat or 0) is Intent.HEART
    return card.suit is Suit.HEARTS and not told and not view.silent and view.prognosis.won is None


def _confirm(scene: Scene[View], step: str) -> list[Block]:
    view = scene.view
    card = view.hand[int(step)]
    blocks: list[Block] = ["### " + _("Play {card}?").format(card=card_name(card))]
    if scene.preferences.hints:
        blocks.append(hint(view, card)[1])
    if _unannounced(view, card):
        blocks += [Caption(small(_("Tell the team first:"))), row(board.signal_button(scene, Intent.HEART))]
    lock_in = Button(_("Lock in"), scene.tap("do", f"play.{step}"), Tone.GOOD)
    return [*blocks, row(lock_in, Button(_("Back"), scene.tap("look")))]
