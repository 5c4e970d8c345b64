"""The private screens on which a lobby's house rules are typed, saved as a variant and used again."""

from collections.abc import Sequence
from typing import Any

from bot.domain.tables import Clearance, Person
from bot.domain.variants import NAME_LENGTH, SavedVariant
from bot.engine.anomie.joker.effects import MAX_HOUSE_RULES, MAX_TEXT
from bot.show.anomie import builder, drafting, house_rules
from bot.show.anomie.examples import HOUSE_RULES
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.proposal import in_quotes
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Form, Screen, Tone, menus, row
from bot.show.tap import Tap
from bot.show.text import escape, shorten, small


def editor(scene: Scene[Any], person: Person, saved: Sequence[SavedVariant]) -> Screen:
    rules, hosting = scene.state.setup.house_rules, person.id == scene.state.host
    intro = _("Rules in your own words that hold from the deal: “{one}”, “{other}”…")
    lines = house_rules.lobby_lines(scene) or [intro.format(one=_(HOUSE_RULES[0]), other=_(HOUSE_RULES[1]))]
    blocks: list[Block] = ["### " + _("House rules"), *lines]
    blocks += menus(_("Saved variants"), scene.lasting_tap("house.variant"), [_choice(variant) for variant in saved])
    if not hosting:
        return Screen([*blocks, small(_("The host chooses them."))])
    removals = [Choice(house_rules.in_words(house_rules.effects_of(rule)), str(n)) for n, rule in enumerate(rules)]
    blocks += menus(_("Remove a rule"), scene.lasting_tap("house.remove", f"{house_rules.checksum(rules)}."), removals)
    add = Button(_("Add a rule"), scene.lasting_tap("house.write"), Tone.MAIN, disabled=len(rules) >= MAX_HOUSE_RULES)
    return Screen(
        [*blocks, row(add, Button(_("Save as a variant"), scene.lasting_tap("house.name")) if rules else None)]
    )


def rule_form(tap: Tap, text: str) -> Form:
    note = _("One rule, in plain words. It cannot name a player.")
    return Form(_("House rules"), tap, _("What is the rule?"), note, _(HOUSE_RULES[1]), MAX_TEXT, text)


def name_form(tap: Tap) -> Form:
    note = _("Anyone who hosts a table in this server can use it.")
    return Form(_("Save as a variant"), tap, _("What is it called?"), note, _("Royal tax"), NAME_LENGTH)


def unread(scene: Scene[Any], draft: JokerDraft) -> Screen:
    """For words that gave no rule that can be played."""

    def edit(how: str) -> Tap:
        return scene.lasting_tap("house.use", f"{draft.checksum}.{how}")

    objection = builder.objection(draft.effects, house_rules.bounds_of(scene.state)) if draft.effects else None
    why = [f"🤔 {reason}"] if (reason := objection or drafting.doubt_of(draft)) else []
    rewrite = Button(_("Rewrite"), scene.lasting_tap("house.write", "again"))
    buttons = row(drafting.keep_words(draft, edit), rewrite, _back(scene))
    return Screen([in_quotes(draft.words), *why, *drafting.suggestions(house_rules.NO_NAMES, 0, draft, edit), buttons])


def variant_screen(scene: Scene[Any], person: Person, variant: SavedVariant) -> Screen:
    """Its whole text and its author, so that it also serves a moderator."""

    def tap(verb: str) -> Tap:
        return scene.lasting_tap(f"house.{verb}", str(variant.id))

    lines = [f"### {escape(variant.name)}", small(_("Saved by {name}").format(name=f"<@{variant.author}>"))]
    for rule, words in variant.rules:
        lines += [
            f"📜 {house_rules.in_words(house_rules.effects_of(rule))}",
            *[small(in_quotes(words))] * bool(words),
        ]
    held = variant.clearance is Clearance.HELD
    buttons = row(
        Button(_("Use it"), tap("load"), Tone.GOOD) if person.id == scene.state.host else None,
        Button(_("Release the words"), tap("release")) if held and person.moderator else None,
        Button(_("Delete"), tap("delete"), Tone.BAD) if person.moderator or person.id == variant.author else None,
        _back(scene),
    )
    return Screen([*lines, buttons])


def confirm_deletion(scene: Scene[Any], variant: SavedVariant) -> Screen:
    question = _("Delete **{name}** for the whole server?").format(name=escape(variant.name))
    delete = Button(_("Delete"), scene.lasting_tap("house.deleted", str(variant.id)), Tone.BAD)
    return Screen([question, row(delete, _back(scene))])


def _choice(variant: SavedVariant) -> Choice:
    held = variant.clearance is Clearance.HELD
    note = _("Words held for a moderator.") if held else "; ".join(words for _rule, words in variant.rules if words)
    return Choice(variant.name, str(variant.id), shorten(note, 100) or None)


def _back(scene: Scene[Any]) -> Button:
    return Button(_("Back"), scene.lasting_tap("house"))


def saved_without_words() -> Screen:
    note = _(
        "Saved, but without the words that others typed. To keep a dare or a rule on your honour, type it yourself."
    )
    return Screen([note])
