"""Where a Joker's player drafts the move: the form, the suggestions, the preview, the builder and the spree."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from bot.engine.anomie.fouls import Doubt
from bot.engine.anomie.joker.check import gives_away_objective, is_allowed, needs_approval
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects, HouseRule
from bot.engine.anomie.joker.free_move import TRIES, Stage
from bot.engine.anomie.view import JokerView, View
from bot.show.anomie import builder, story
from bot.show.anomie.effects import explain, short, warnings
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.proposal import chained, in_quotes, needs_a_majority, side_by_side
from bot.show.anomie.rules import JOKERS
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Caption, Choice, Form, Menu, Tone, menus, row, rows
from bot.show.tap import Tap
from bot.show.text import counted, escape, listed, shorten, small

_SUGGESTION_BUTTONS = 3
_LABEL_LENGTH = 38
"""What a button shows on a phone."""
_SPREE_LINES = 3
_Editor = Callable[[str], Tap]
"""Gives the tap that makes an edit."""


def form(tap: Tap, text: str = "", example: str = JOKERS[0]) -> Form:
    note = _("Anything at all, in plain words. Other players will see them.")
    return Form(_("Your free move"), tap, _("What do you do?"), note, _(example), MAX_TEXT, text)


def joker_panel(scene: Scene[View], joker: JokerView, step: str) -> list[Block]:
    draft, give_up = JokerDraft.current(scene), Button(_("Do nothing"), scene.tap("look", "give_up"))
    write, back = scene.tap("joker.write"), Button(_("Back"), scene.tap("look"))

    def edit(how: str) -> Tap:
        return scene.tap("joker.edit", f"{draft.checksum}.{how}")

    if step == "give_up":
        agree = Button(_("Do nothing"), scene.tap("do", "give_up"), Tone.BAD)
        return ["### 🃏 " + _("Do nothing?"), _("The Joker is spent, and you get no move."), row(agree, back)]
    if joker.stage is Stage.SPREE:
        return _spree(scene, joker, draft, edit, give_up)
    refused = ["❌ " + _("Refused.") + " " + story.tries_left(joker.tries_left)] * (joker.tries_left < TRIES)
    if scene.view.rules.spree:
        intro = _("From **Go**, you have {seconds} seconds to make all the moves that you can.")
        again = Button(_("Edit the last one"), scene.tap("joker.go", "again")) if refused else None
        go = row(Button(_("Go"), scene.tap("joker.go"), Tone.GOOD), again, give_up)
        return ["### 🃏 " + _("Your spree"), *refused, intro.format(seconds=scene.view.rules.spree_seconds), go]
    if step == "ideas":
        more = _idea_choices(joker, quick=False)
        quick = _idea_buttons(joker, lambda n: edit(f"idea.{n}"))
        return ["### 🃏 " + _("Pick an idea"), *quick, *menus(_("Rules, dares and more"), edit(""), more), row(back)]
    if draft == JokerDraft():
        intro = _("Anything at all: “{one}”, “{other}”…").format(one=_(JOKERS[1]), other=_(JOKERS[2]))
        ideas = Button(_("Ideas"), scene.tap("look", "ideas"))
        return [
            "### 🃏 " + _("Your free move"),
            intro,
            row(Button(_("Write your move"), write, Tone.MAIN), ideas, give_up),
        ]

    ready = is_allowed(draft.effects, joker.bounds) and not draft.lacks_words
    propose = Button(_("Propose"), scene.tap("joker.propose", draft.checksum), Tone.GOOD) if ready else None
    label = _("Add words") if not draft.words else _("Edit words") if draft.keeps_effects else _("Rewrite")
    rewrite = Button(label, write, Tone.PLAIN if ready or draft.suggestions or draft.no_move else Tone.MAIN)
    lines = [*refused, *preview(scene, joker, draft)]
    if step in ("change", "when"):
        page, other_step = other_page(step)
        turn_page = Button(page, scene.tap("look", other_step)) if draft.effects else None
        controls = row(rewrite if draft.lacks_words else propose, turn_page, back)
        return [*lines, *change_menus(scene, joker, draft, edit, timing=step == "when"), controls]
    change = Button(_("Change"), scene.tap("look", "change"))
    offers = suggestions(scene.plain_names, joker.seat, draft, edit)
    return [*lines, *offers, row(propose or keep_words(draft, edit), change), row(rewrite, give_up)]


def other_page(step: str) -> tuple[str, str]:
    """The label and step of the builder's other page."""
    return (_("What?"), "change") if step == "when" else (_("When?"), "when")


def preview(scene: Scene[View], joker: JokerView, joker_draft: JokerDraft) -> list[str]:
    effects, quotes = joker_draft.effects, [in_quotes(joker_draft.words)] if joker_draft.words else []
    lines = side_by_side(quotes, effects, scene.names, joker.seat) if effects else quotes
    lines += doubts(joker_draft)
    if not effects:
        return lines
    if objection := builder.objection(effects, joker.bounds):
        return [*lines, f"🚫 {objection}"]
    cautions = _giveaways(scene, joker, effects)
    cautions += [chained(effects)] if len(effects) > 1 else []
    cautions += ["⚠️ " + needs_a_majority()] if needs_approval(effects, joker.bounds) else []
    cautions += ["✏️ " + _("Add words to say what it is for.")] if joker_draft.lacks_words else []
    return lines + [small(caution) for caution in cautions]


def doubts(draft: JokerDraft) -> list[str]:
    """Why the words gave no move, or which of them played no part in it."""
    if draft.unread:
        unused = listed([in_quotes(draft.words[start:end]) for start, end in draft.unread])
        return ["⚠️ " + _("Not used: {words}").format(words=unused)]
    if draft.no_move:
        return ["📜 " + _("I see no move of cards or points in that. It can be kept on the players' honour.")]
    # Suggestions stand in for a doubt that says only that the words were not understood.
    vague = draft.doubt in (Doubt.NOT_UNDERSTOOD, Doubt.INCOMPLETE) and draft.suggestions
    why = draft.remark or (explain(draft.doubt) if draft.doubt and not vague else "")
    return [f"🤔 {why}"] if why else []


def _giveaways(scene: Scene[View], joker: JokerView, effects: Effects) -> list[str]:
    revealing = gives_away_objective(effects, joker.bounds)
    objective = [_("This would give away something about your objective.")] * revealing
    return [f"⚠️ {line}" for line in (*objective, *warnings(effects, scene.names, joker.seat))]


def suggestions(names: Sequence[str], seat: int, draft: JokerDraft, edit: _Editor) -> list[Block]:
    """A button for each. Where one is too long for its button, they are numbered and also given whole."""
    labels = [" ".join(short(effect, names, seat) for effect in effects) for effects in draft.suggestions]
    if not labels:
        return []
    # A menu is not worth it for one more, such as a language model's.
    count = len(labels) if len(labels) == _SUGGESTION_BUTTONS + 1 else _SUGGESTION_BUTTONS
    shown, heading = labels[:count], "**" + _("Did you mean…") + "**"
    if max(map(len, shown)) > _LABEL_LENGTH:
        heading += "".join(f"\n{n}. {escape(label)}" for n, label in enumerate(shown, 1))
        shown = [shorten(f"{n}. {_told_apart(label, labels)}", _LABEL_LENGTH) for n, label in enumerate(shown, 1)]
    buttons = [
        Button(label, edit(f"use.{n}"), Tone.PLAIN if draft.no_move else Tone.MAIN) for n, label in enumerate(shown)
    ]
    others = [Choice(_told_apart(label, labels), str(n), label) for n, label in enumerate(labels) if n >= count]
    return [Caption(heading), *rows(buttons, 1), *menus(_("More"), edit("use."), others)]


def _told_apart(label: str, labels: Sequence[str]) -> str:
    """From just before the word that sets it apart from the others, if that word would be cut off."""
    words = label.split()
    alike = (map(str.__eq__, words, other.split()) for other in labels if other != label)
    shared = max((sum(takewhile(bool, same)) for same in alike), default=0)
    fits = len(" ".join(words[: shared + 1])) <= _LABEL_LENGTH - len("1. …")
    return label if fits or shared < 2 else "…" + " ".join(words[shared - 1 :])


def keep_words(draft: JokerDraft, edit: _Editor) -> Button | None:
    """Unread words become a rule on the players' honour only when their author asks."""
    tone = Tone.MAIN if draft.no_move else Tone.PLAIN
    return Button(_("Just the words"), edit("rule"), tone, "📜") if draft.words and not draft.effects else None


def change_menus(
    scene: Scene[View], joker: JokerView, joker_draft: JokerDraft, tap: _Editor, timing: bool = False
) -> list[Block]:
    """The menus for what happens, or with `timing` for when."""
    effects, ideas = joker_draft.effects, _idea_choices(joker)
    if len(effects) > 1:
        ideas[:0] = [
            Choice(_("Keep only move {number}").format(number=n + 1), f"only.{n}") for n in range(len(effects))
        ]
    if joker_draft.words and effects not in ((), (HouseRule(),)):
        ideas += [Choice("📜 " + _("Just the words"), "rule"), Choice("🤐 " + _("Just the effect"), "wordless")]
    blocks: list[Block] = [] if timing else [*menus(_("Start from another idea"), tap(""), ideas)]
    for number, menu in enumerate(joker_draft.menus(scene.plain_names, joker.seat)):
        if menu.timing == timing:
            current = next((n for n, (_label, effect) in enumerate(menu.settings) if effect in effects[-1:]), None)
            choices = tuple(
                Choice(label, str(n), chosen=n == current)
                for n, (label, effect) in enumerate(menu.settings)
                if n == current or not builder.swaps_with_itself(effect, joker.bounds)
            )
            blocks.append(Menu(menu.prompt, tap(f"{'when' if timing else 'dial'}.{number}."), choices))
    return blocks


def _idea_choices(joker: JokerView, quick: bool = True) -> list[Choice]:
    ideas = enumerate(builder.ideas(joker.bounds))
    return [Choice(f"{idea.emoji} {idea.label}", f"idea.{n}") for n, idea in ideas if quick or not idea.quick]


def _idea_buttons(joker: JokerView, tap: Callable[[int], Tap]) -> list[Block]:
    ideas = enumerate(builder.ideas(joker.bounds))
    return [*rows((Button(idea.label, tap(n), emoji=idea.emoji) for n, idea in ideas if idea.quick), 2)]


def _spree(scene: Scene[View], joker: JokerView, draft: JokerDraft, edit: _Editor, give_up: Button) -> list[Block]:
    effects = joker.proposal.effects if joker.proposal else ()
    so_far = [f"{n}\\. {short(effect, scene.names, joker.seat)}" for n, effect in enumerate(effects, 1)]
    blocks: list[Block] = [
        "### 🃏 " + (counted(len(effects), "{n} move so far", "{n} moves so far") if effects else _("Go, go, go!")),
        *map(small, [*so_far[-_SPREE_LINES:], *_giveaways(scene, joker, effects)]),
    ]
    if draft.words:
        offers = suggestions(scene.plain_names, joker.seat, draft, edit)
        # Translators: a button that throws away the words just typed.
        drop = Button(_("Drop it"), edit("drop"))
        blocks += [*preview(scene, joker, draft), *offers, row(keep_words(draft, edit), drop)]
    else:
        blocks += _idea_buttons(joker, lambda n: scene.tap("do", f"add.{n}"))
    undo = Button(_("Undo"), scene.tap("do", "undo")) if effects else give_up
    write = Button(_("Type a move"), scene.tap("joker.write"), Tone.MAIN)
    return [*blocks, row(write, undo, Button(_("Stop"), scene.tap("do", "stop"), Tone.GOOD, disabled=not effects))]
