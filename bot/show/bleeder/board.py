"""The patient and the team's signals, in words."""

from collections import defaultdict
from functools import partial

from bot.engine.bleeder.moves import Intent
from bot.engine.bleeder.patient import Condition, Wound
from bot.engine.bleeder.view import View
from bot.engine.cards import RANK_MARKS
from bot.engine.contract import Prompt
from bot.show.bleeder import pictures
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Picture, Tap, Tone, row
from bot.show.text import counted, listed, small

SAID = {
    Intent.HEART: "❤️ **A heart:** {names}",
    Intent.BANDAGE: "🩹 **A bandage:** {names}",
    Intent.EITHER: "🤝 **A heart or a bandage, as needed:** {names}",
    Intent.NOTHING_SAFE: "🤷 **Nothing safe:** {names}",
}
SIGNALS = {
    Intent.HEART: ("A heart", "❤️"),
    Intent.BANDAGE: ("A bandage", "🩹"),
    Intent.NOTHING_SAFE: ("Nothing safe", "🤷"),
}


def board(scene: Scene[View]) -> list[Block]:
    view = scene.view
    alt = f"The last reveal and the thirteen wounds, of which {view.closed} are closed. The text gives each one."
    picture = Picture("board", alt, partial(pictures.board, view, scene.plain_names))
    return [f"### Turn {view.turn} of {view.turns}", picture, *patient(view), *talk(scene)]


def patient(view: View) -> list[str]:
    return [progress(view), *wound_states(view)]


def wound_states(view: View) -> list[str]:
    groups: dict[str, list[str]] = defaultdict(list)
    for wound in view.wounds.values():
        groups[_state(view, wound)].append(RANK_MARKS[wound.rank])
    order = sorted(groups, key=lambda state: (not state.startswith("Open"), state))
    wasted = [RANK_MARKS[w.rank] for w in view.wounds.values() for _ in w.wasted]
    lines = [f"{state}: {' '.join(groups[state])}." for state in order]
    lines += [f"Bandages wasted: {' '.join(wasted)}."] if wasted else []
    return [small("\n".join(lines))]


def progress(view: View) -> str:
    if view.rules.as_printed:
        return f"**{view.closed} closed.** As printed, you win by leaving twice as many open as closed."
    return f"**{view.closed} closed,** of the {view.rules.wounds_to_close} that you need."


def _state(view: View, wound: Wound) -> str:
    if wound.condition is Condition.CLOSED:
        return "Closed"
    if wound.rank in view.prognosis.lost:
        return "Lost"
    if wound.condition is Condition.UNOPENED:
        return "Not opened yet"
    needed = view.rules.bandages_to_close - len(wound.bandages)
    return counted(needed, "Open, needing one more bandage", "Open, needing {n} bandages")


def talk(scene: Scene[View]) -> list[str]:
    view, lines = scene.view, []
    for intent, sentence in SAID.items():
        if names := [scene.names[seat] for seat, said in sorted(view.intents.items()) if said is intent]:
            lines.append(sentence.format(names=listed(names)))
    if lines:
        safe = counted(view.rules.safe_hearts, "One heart a turn is safe.", "{n} hearts a turn are safe.")
        lines.insert(0, f"What people mean to play. {safe}")
    if view.locked:
        lines.append(f"🔒 **Locked in:** {listed([scene.names[seat] for seat in sorted(view.locked)])}")
    if view.finishers:
        lines.append(f"⏩ **Ready to finish:** {listed([scene.names[seat] for seat in sorted(view.finishers)])}")
    return lines


def talk_buttons(scene: Scene[View], prompt: Prompt | None) -> list[Block]:
    view, blocks = scene.view, list[Block]()
    if view.prognosis.won is not None:
        if scene.seat not in view.finishers:
            blocks.append(row(Button("Finish now", scene.lasting_tap("do", "finish"), Tone.GOOD, "⏩")))
    elif prompt:
        said = view.intents.get(scene.seat) if scene.seat is not None else None
        taps = {intent: Tap("do", scene.state.id, prompt.id, f"say.{intent}") for intent in SIGNALS}
        blocks.append(small("Tell the team what you mean to play:"))
        blocks.append(row(*(Button(label, taps[i], emoji=e, disabled=i is said) for i, (label, e) in SIGNALS.items())))
    return blocks
