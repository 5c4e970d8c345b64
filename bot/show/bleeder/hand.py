"""A Bleeder hand: tap a card, then Lock in."""

from functools import partial

from bot.engine.bleeder.moves import Intent
from bot.engine.bleeder.patient import Condition
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit
from bot.show.bleeder import board, pictures
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Divider, Picture, Tone, row, rows
from bot.show.text import RANK_NAMES, card_button, card_list, card_name, cards_count, listed, paragraphs, small


def hand(scene: Scene[View], step: str) -> list[Block]:
    view = scene.view
    blocks: list[Block] = [f"### Bleeder: turn {view.turn} of {view.turns}"]
    if view.reveals:
        played = zip(scene.names, view.reveals[-1].cards, strict=True)
        blocks.append(small(f"Last turn: {', '.join(f'{name} {card_name(card)}' for name, card in played)}."))
    blocks += [*paragraphs([board.progress(view), *board.wound_states(view)], board.talk(scene)), Divider()]
    if view.hand:
        alt = f"Your hand of {cards_count(len(view.hand))}, which this message also lists."
        blocks.append(Picture("hand", alt, partial(pictures.hand, view)))

    if view.laid:
        blocks.append(f"🔒 You have locked in **{card_name(view.laid)}**. It is revealed when all four are down.")
        blocks += [small(f"Still in your hand: {card_list(view.hand)}")] if view.hand else []
        return blocks + board.talk_buttons(scene, None)
    if scene.prompt is None:
        return [*blocks, f"Your hand: {card_list(view.hand)}"]
    if step:
        return blocks + _confirm(scene, step)

    # As printed, closing a wound is what loses, and the colours would all point the wrong way.
    coloured = scene.preferences.hints and not view.rules.as_printed
    tones = [hint(view, card)[0] if coloured else Tone.PLAIN for card in view.hand]
    blocks.append("**Tap a card to play it.**")
    blocks += [small(_legend(view, tones))] if coloured else []
    buttons = [card_button(card, scene.tap("look", str(n)), tones[n]) for n, card in enumerate(view.hand)]
    return [*blocks, *rows(buttons, 4), *board.talk_buttons(scene, scene.prompt)]


def _confirm(scene: Scene[View], step: str) -> list[Block]:
    view = scene.view
    card = view.hand[int(step)]
    blocks: list[Block] = [f"**Play {card_name(card)}?** {hint(view, card)[1] if scene.preferences.hints else ''}"]
    unannounced = card.suit is Suit.HEARTS and view.intents.get(scene.seat or 0) is not Intent.HEART
    if unannounced and scene.prompt and view.prognosis.won is None:
        blocks += [
            small("Tell the team first, so that they can leave room for it:"),
            row(board.signal_button(scene, scene.prompt, Intent.HEART)),
        ]
    return [
        *blocks,
        row(Button("Lock in", scene.tap("do", f"play.{step}"), Tone.GOOD), Button("Back", scene.tap("look"))),
    ]


def hint(view: View, card: Card) -> tuple[Tone, str]:
    """What this card would do, from public cards and signals alone."""
    wound, rank = view.wounds[card.rank], RANK_NAMES[card.rank]
    if card.suit is Suit.HEARTS:
        others = [seat for seat, said in view.intents.items() if said is Intent.HEART and seat != view.seat]
        if len(others) >= view.rules.safe_hearts:
            return Tone.MAIN, f"It opens the {rank}. ⚠️ With the hearts that others plan, it would nick an artery."
        if card.rank in view.prognosis.lost:
            return Tone.MAIN, f"It opens the {rank}, which can no longer be closed."
        return Tone.MAIN, f"It opens the {rank}, ready to be bandaged."
    if wound.condition is Condition.CLOSED:
        return Tone.PLAIN, f"The {rank} is closed already, so this does no harm."
    if card.rank in view.prognosis.lost:
        return Tone.PLAIN, f"The {rank} is lost already, so this does no harm."
    if wound.condition is Condition.OPEN:
        closes = len(wound.bandages) + 1 >= view.rules.bandages_to_close
        return Tone.GOOD, f"It closes the {rank}." if closes else f"It bandages the {rank}."
    unless = " unless its heart is played this turn" if view.rules.same_turn_bandages else ""
    left = sum(other.rank == card.rank and other.suit is not Suit.HEARTS for other in view.unplayed)
    if left > view.rules.bandages_to_close:
        return Tone.PLAIN, f"No wound yet: this would be wasted{unless}. The {rank} has a bandage to spare."
    return Tone.BAD, f"No wound yet: this would be wasted{unless}, and the {rank} could then never be closed."


def _legend(view: View, tones: list[Tone]) -> str:
    sentences = {
        Tone.GOOD: "Green helps to close a wound: {cards}.",
        Tone.MAIN: "Blue opens a wound: {cards}.",
        Tone.PLAIN: "Grey neither helps nor loses a wound: {cards}.",
        Tone.BAD: "Red would lose a wound: {cards}.",
    }
    groups = {tone: [card_name(c) for c, t in zip(view.hand, tones, strict=True) if t is tone] for tone in sentences}
    return "\n".join(sentences[tone].format(cards=listed(cards)) for tone, cards in groups.items() if cards)
