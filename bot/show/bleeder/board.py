"""The patient and the team's signals, in words."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from bot.engine.bleeder.moves import Intent
from bot.engine.bleeder.patient import Condition, Wound
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit
from bot.show.bleeder import pictures
from bot.show.cards import card_list
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Caption, Picture, row
from bot.show.text import counted, listed, paragraphs, small

SAID = {
    Intent.HEART: ("❤️ {names} means to play a heart.", "❤️ {names} mean to play hearts."),
    Intent.BANDAGE: ("🩹 {names} means to play a bandage.", "🩹 {names} mean to play bandages."),
    Intent.EITHER: ("🤝 {names} can play either kind.", "🤝 {names} can play either kind."),
    Intent.NOTHING_SAFE: ("🤷 {names} has nothing safe.", "🤷 {names} have nothing safe."),
}
SIGNALS = {
    Intent.HEART: ("A heart", "❤️"),
    Intent.BANDAGE: ("A bandage", "🩹"),
    Intent.NOTHING_SAFE: ("Nothing safe", "🤷"),
}


def board(scene: Scene[View]) -> list[Block]:
    view = scene.view
    alt = f"The four players and the chart of wounds, with {view.closed} closed. The text gives the same details."
    # Without what changes within a turn, the picture is drawn once a turn.
    settled = replace(view, locked=frozenset(), signals=(), finishers=frozenset())
    picture = Picture("board", alt, partial(pictures.board, settled, scene.plain_names))
    patient = [f"Turn {view.turn} of {view.turns}. {progress(view)}", *wound_states(view)]
    return [picture, *paragraphs(patient, [*talk(scene), *locked_in(scene)])]


def wound_states(view: View) -> list[str]:
    """The state of every wound, the most urgent first."""
    if not view.reveals:
        needed = counted(view.rules.bandages_to_close, "One bandage closes one.", "It takes {n} bandages to close one.")
        return [small(f"No wound is open yet. {needed}")]
    groups: dict[tuple[int, str], list[Card]] = defaultdict(list)
    for wound in view.wounds.values():
        if wound.condition is not Condition.UNOPENED or Card(wound.rank, Suit.HEARTS) in view.unplayed:
            groups[_state(view, wound)].append(Card(wound.rank, Suit.HEARTS))
    lines = [f"{state}: {card_list(hearts)}" for (_, state), hearts in sorted(groups.items())]
    if wasted := [card for wound in view.wounds.values() for card in wound.wasted]:
        lines.append(f"Bandages wasted: {len(wasted) if view.over else card_list(wasted)}")
    return [small("\n".join(lines))] if lines else []


def progress(view: View) -> str:
    if view.rules.as_printed:
        return f"**{view.closed} closed.** As printed, you win by leaving twice as many open as closed."
    return f"**{view.closed} closed,** and the goal {'was' if view.over else 'is'} {view.rules.wounds_to_close}."


def _state(view: View, wound: Wound) -> tuple[int, str]:
    if wound.condition is Condition.CLOSED:
        return 5, "Closed"
    if wound.rank in view.prognosis.lost:
        return 6, "Lost"
    if wound.condition is Condition.UNOPENED:
        return 4, "Not opened yet"
    needed = view.rules.bandages_to_close - len(wound.bandages)
    return needed, counted(needed, "Open, one bandage to go", "Open, {n} bandages to go")


def talk(scene: Scene[View]) -> list[str]:
    """What the team has said this turn."""
    view, lines = scene.view, []

    def say(seats: Iterable[int], one: str, many: str) -> None:
        if names := [scene.names[seat] for seat in sorted(seats)]:
            lines.append(counted(len(names), one, many).format(names=listed(names)))

    if view.prognosis.won is None:
        for intent, forms in SAID.items():
            say((seat for seat, said in view.intents.items() if said is intent), *forms)
    else:
        lines.append(_certainty(view))
        say(view.finishers, "⏩ {names} is ready to finish.", "⏩ {names} are ready to finish.")
    return lines


def _certainty(view: View) -> str:
    if not view.prognosis.won:
        return "🕯️ The game cannot be won now."
    if view.rules.as_printed or view.closed >= view.rules.wounds_to_close:
        return "🎉 The win is certain."
    return "🎉 The win is certain: the bandages still in your hands will close enough wounds."


def locked_in(scene: Scene[View]) -> list[str]:
    """For the board alone. In the hands, each lock-in would cost three more edits."""
    names = [scene.names[seat] for seat in sorted(scene.view.locked)]
    sentence = counted(len(names), "🔒 {names} has locked in.", "🔒 {names} have locked in.")
    return [sentence.format(names=listed(names))] if names else []


def signal_button(scene: Scene[View], intent: Intent) -> Button:
    """Valid for the whole turn, not just the prompt, so that a player can still signal after locking in."""
    label, emoji = SIGNALS[intent]
    said = scene.seat is not None and scene.view.intents.get(scene.seat) is intent
    return Button(label, scene.lasting_tap("do", f"say.{intent}.{scene.view.turn}"), emoji=emoji, disabled=said)


def talk_buttons(scene: Scene[View]) -> list[Block]:
    view = scene.view
    if scene.state.pause:
        return []
    if view.prognosis.won is not None:
        finish = Button("Finish now", scene.lasting_tap("do", "finish"), emoji="⏩")
        return [] if scene.seat in view.finishers else [row(finish)]
    safe = counted(view.rules.safe_hearts, "Only one heart a turn is safe.", "Only {n} hearts a turn are safe.")
    how = "Play your card from **My hand**. " if scene.seat is None else ""
    return [
        Caption(small(f"{how}{safe} You can tell the team your plan:")),
        row(*(signal_button(scene, intent) for intent in SIGNALS)),
    ]
