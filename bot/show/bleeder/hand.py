"""A Bleeder hand: tap a card, then Lock in."""

from collections.abc import Sequence
from functools import partial

from bot.engine.bleeder.moves import Intent
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit
from bot.show.bleeder import board, pictures
from bot.show.bleeder.hints import Use, groups, hint
from bot.show.cards import card_button, card_list, card_name
from bot.show.scene import Scene
from bot.show.screen import CARDS_ABREAST, Block, Button, Caption, Divider, Picture, Row, Tone, row, rows
from bot.show.text import cards_count, counted, paragraphs, small


def hand(scene: Scene[View], step: str) -> list[Block]:
    view = scene.view
    blocks: list[Block] = [f"### Bleeder: turn {view.turn} of {view.turns}"]
    if view.reveals:
        played = zip(scene.names, view.reveals[-1].cards, strict=True)
        blocks.append(small(f"Last turn: {', '.join(f'{name} {card_name(card)}' for name, card in played)}."))
    blocks += [*paragraphs([board.progress(view), *board.wound_states(view)], board.talk(scene)), Divider()]
    if view.hand:
        alt = f"Your hand of {cards_count(len(view.hand))}, which this message also lists."
        blocks.append(Picture("hand", alt, partial(pictures.hand, view.hand, view.laid)))

    if view.laid:
        blocks.append(f"🔒 You have locked in **{card_name(view.laid)}**. It is revealed when all four are down.")
        blocks += [small(f"Still in your hand: {card_list(view.hand)}")] if view.hand else []
        return blocks + board.talk_buttons(scene)
    if scene.prompt is None:
        return [*blocks, f"Your hand: {card_list(view.hand)}"]
    if step:
        return blocks + _confirm(scene, step)

    return [*blocks, "**Tap a card to play it.**", *_cards(scene), *board.talk_buttons(scene)]


def _cards(scene: Scene[View]) -> list[Block]:
    """With hints, they are grouped under what they would do."""
    view = scene.view

    def buttons(cards: Sequence[Card], tone: Tone) -> list[Row]:
        return rows((card_button(c, scene.tap("look", str(view.hand.index(c))), tone) for c in cards), CARDS_ABREAST)

    # As printed, closing a wound is what loses, and the advice would all point the wrong way.
    if not scene.preferences.hints or view.rules.as_printed:
        return [*buttons(view.hand, Tone.PLAIN)]
    blocks: list[Block] = []
    uses = {card: hint(view, card)[0] for card in view.hand}
    for use, (tone, one, many) in groups(view.rules).items():
        if cards := [card for card in view.hand if uses[card] is use]:
            blocks += [Caption(small(counted(len(cards), one, many))), *buttons(cards, tone)]
            if use is Use.NICKS and _computer_could_give_way(scene):
                blocks.append(small("To play a heart, tap **A heart** first, and a computer will try to make room."))
    return blocks


def _computer_could_give_way(scene: Scene[View]) -> bool:
    view = scene.view
    planners = {seat for seat, said in view.intents.items() if said is Intent.HEART}
    return view.seat not in planners and any(not scene.state.seats[seat].attended for seat in planners - view.locked)


def _confirm(scene: Scene[View], step: str) -> list[Block]:
    view = scene.view
    card = view.hand[int(step)]
    blocks: list[Block] = [
        small(f"Your hand: {card_list(view.hand)}"),
        f"**Play {card_name(card)}?** {hint(view, card)[1] if scene.preferences.hints else ''}",
    ]
    unannounced = card.suit is Suit.HEARTS and view.intents.get(scene.seat or 0) is not Intent.HEART
    if unannounced and view.prognosis.won is None:
        blocks += [
            Caption(small("Tell the team first, so that they can leave room for it:")),
            row(board.signal_button(scene, Intent.HEART)),
        ]
    lock_in = Button("Lock in", scene.tap("do", f"play.{step}"), Tone.GOOD)
    return [*blocks, row(lock_in, Button("Back", scene.tap("look")))]
