"""Where a Joker's player drafts the move: the form, the preview, the builder and the spree."""

from collections.abc import Callable

from bot.engine.anomie.joker.check import gives_away_objective, needs_approval
from bot.engine.anomie.joker.effects import MAX_TEXT, HouseRule
from bot.engine.anomie.joker.free_move import TRIES, Stage
from bot.engine.anomie.view import JokerView, View
from bot.show.anomie import builder
from bot.show.anomie.effects import describe
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.proposal import side_by_side
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Form, Menu, Tap, Tone, row, rows
from bot.show.text import counted, escape, small

EXAMPLE = "everyone pass your hand to the left"
_REVEALS_OBJECTIVE = "This would give away something about your objective."
EXACT = "The bot does only what is listed. If that is not what you meant, **Change** adjusts it from menus."


def form(tap: Tap, text: str = "") -> Form:
    note = "Anything at all, in plain words. Other players will see them."
    return Form("Your free move", tap, "What do you do?", note, EXAMPLE, MAX_TEXT, text)


def joker_panel(scene: Scene[View], joker: JokerView, step: str) -> list[Block]:
    give_up = Button("Do nothing", scene.tap("do", "give_up"))
    if joker.stage is Stage.SPREE:
        return _spree(scene, joker, give_up)
    tries = counted(joker.tries_left, "You have one try left.", "You have {n} tries left.")
    again = tries if joker.tries_left < TRIES else ""
    if scene.view.rules.spree:
        intro = (
            f"From **Go** you have {scene.view.rules.spree_seconds} seconds to tap or type as many moves as you can. "
            "The table votes on them as one."
        )
        return ["### 🃏 Your spree", f"{intro} {again}", row(Button("Go", scene.tap("joker.go"), Tone.GOOD), give_up)]

    joker_draft = JokerDraft.of(scene.draft, scene.prompt.id if scene.prompt else None)
    write = scene.tap("joker.write")
    if step == "ideas":
        ideas = _ideas(scene, joker, "joker.edit", f"{joker_draft.checksum}.idea.")
        return ["### 🃏 Pick an idea", "You can adjust it next.", *ideas, row(Button("Back", scene.tap("look")))]
    if joker_draft == JokerDraft():
        intro = f"Do anything at all: seize a hand, take twenty objectives, throw a pile out of the window. {again}"
        buttons = row(Button("Write your move", write, Tone.MAIN), Button("Ideas", scene.tap("look", "ideas")), give_up)
        return ["### 🃏 Your free move", intro, buttons]

    blocks: list[Block] = ["### 🃏 Preview", *preview(scene, joker, joker_draft)]
    valid = builder.objection(joker_draft.effects, joker.bounds) is None
    propose = Button("Propose", scene.tap("joker.propose", joker_draft.checksum), Tone.GOOD) if valid else None
    if step == "change":
        menus = change_menus(
            scene, joker, joker_draft, lambda edit: scene.tap("joker.edit", f"{joker_draft.checksum}.{edit}")
        )
        return [*blocks, *menus, row(propose, Button("Back", scene.tap("look")))]
    rewrite = Button("Rewrite" if joker_draft.words else "Add words", write)
    return [
        *blocks,
        *([small(EXACT)] if joker_draft.effects and not joker_draft.remark and scene.preferences.hints else []),
        row(propose, Button("Change", scene.tap("look", "change"), Tone.MAIN)),
        row(rewrite, give_up),
    ]


def preview(scene: Scene[View], joker: JokerView, joker_draft: JokerDraft) -> list[str]:
    quotes = [f"“{escape(joker_draft.words)}”"] if joker_draft.words else []
    if not joker_draft.effects:
        return [*quotes, f"🚫 {joker_draft.remark} Tap **Change** to build a move from menus."]
    lines = side_by_side(quotes, joker_draft.effects, scene.names, joker.seat)
    if joker_draft.remark:
        lines.append(f"🤔 {joker_draft.remark} If you meant cards or points to move, tap **Change**.")
    if objection := builder.objection(joker_draft.effects, joker.bounds):
        return [*lines, f"🚫 {objection}"]
    moves, strict = len(joker_draft.effects), needs_approval(joker_draft.effects, joker.bounds)
    warnings = {
        f"This is {moves} moves chained together, and the voters will be told so.": moves > 1,
        _REVEALS_OBJECTIVE: gives_away_objective(joker_draft.effects, joker.bounds),
        "This hands out points or ends the game, so more must allow it than object.": strict,
    }
    return lines + [f"⚠️ {warning}" for warning, applies in warnings.items() if applies]


def change_menus(
    scene: Scene[View], joker: JokerView, joker_draft: JokerDraft, tap: Callable[[str], Tap]
) -> list[Block]:
    ideas = [Choice(f"{idea.emoji} {idea.label}", f"idea.{n}") for n, idea in enumerate(builder.ideas(joker.bounds))]
    if len(joker_draft.effects) > 1:
        ideas += [Choice(f"Keep only move {n + 1}", f"only.{n}") for n in range(len(joker_draft.effects))]
    if joker_draft.words and joker_draft.effects != (HouseRule(),):
        ideas.append(Choice("📜 Just the words: move no cards", "rule"))
        ideas.append(Choice("🤐 Just the effect: drop the words", "wordless"))
    blocks: list[Block] = [Menu("Start from another idea", tap(""), tuple(ideas))]
    for number, menu in enumerate(joker_draft.menus(scene.plain_names, joker.seat)):
        current = next((n for n, (_, effect) in enumerate(menu.settings) if effect in joker_draft.effects[-1:]), None)
        choices = tuple(Choice(label, str(n), chosen=n == current) for n, (label, _) in enumerate(menu.settings))
        blocks.append(Menu(menu.prompt, tap(f"dial.{number}."), choices))
    return blocks


def _ideas(scene: Scene[View], joker: JokerView, verb: str, lead: str) -> list[Block]:
    ideas = enumerate(builder.ideas(joker.bounds))
    return [*rows((Button(idea.label, scene.tap(verb, f"{lead}{n}"), emoji=idea.emoji) for n, idea in ideas), 2)]


def _spree(scene: Scene[View], joker: JokerView, give_up: Button) -> list[Block]:
    effects = joker.proposal.effects if joker.proposal else ()
    so_far = [f"{n}. {describe(effect, scene.names, joker.seat)}" for n, effect in enumerate(effects, 1)]
    revealing = gives_away_objective(effects, joker.bounds)
    finish = row(
        Button("Type a move", scene.tap("joker.write"), Tone.MAIN),
        Button("Stop", scene.tap("do", "stop"), Tone.GOOD),
        give_up if revealing else None,
    )
    return [
        "### 🃏 Go, go, go!",
        *(so_far or [small("Each tap is one more move.")]),
        *([f"⚠️ {_REVEALS_OBJECTIVE}"] if revealing else []),
        *_ideas(scene, joker, "do", "add."),
        finish,
    ]
