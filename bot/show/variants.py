"""The private screens on which a lobby's options and house rules are saved under a name, and used again."""

from collections.abc import Sequence
from typing import Any

from bot.domain.tables import Clearance, Person, Setup
from bot.domain.variants import NAME_LENGTH, SavedVariant
from bot.show.language import _
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Form, Menu, Screen, Tone, menus, plain, row, rows
from bot.show.setup import changed_options
from bot.show.tap import Tap
from bot.show.text import escape, shorten, small


def saved_menu(presenter: AnyPresenter, scene: Scene[Any], saved: Sequence[SavedVariant]) -> list[Menu]:
    return menus(_("Saved variants"), scene.lasting_tap("house.variant"), [_choice(presenter, each) for each in saved])


def save_button(scene: Scene[Any]) -> Button:
    return Button(_("Save as a variant"), scene.lasting_tap("house.name"))


def variants_screen(
    presenter: AnyPresenter, scene: Scene[Any], person: Person, saved: Sequence[SavedVariant]
) -> Screen:
    """For a game that has no screen of its own to list them on."""
    setup = scene.state.setup
    intro = _("Choose a table's options, then save them under a name for anyone in this server to use.")
    blocks: list[Block] = ["### " + _("Saved variants"), *(changed_options(presenter, Setup(setup.options)) or [intro])]
    saving = [save_button(scene)] if setup.options and person.id == scene.state.host else []
    return Screen([*blocks, *saved_menu(presenter, scene, saved), *rows(saving)], presenter.accent)


def name_form(tap: Tap) -> Form:
    note = _("Anyone who hosts a table in this server can use it.")
    return Form(_("Save as a variant"), tap, _("What is it called?"), note, _("Royal tax"), NAME_LENGTH)


def variant_screen(presenter: AnyPresenter, scene: Scene[Any], person: Person, variant: SavedVariant) -> Screen:
    """Its whole text and its author, so that it also serves a moderator."""
    lines = [f"### {escape(variant.name)}", small(_("Saved by {name}").format(name=f"<@{variant.author}>"))]
    lines += changed_options(presenter, Setup(variant.options))
    for rule, words in variant.rules:
        lines += [f"📜 {each}" for each in presenter.house_rules_in_words([rule], {})]
        lines += [small(_("“{words}”").format(words=escape(words)))] if words else []
    held, its_author = variant.clearance is Clearance.HELD, person.id == variant.author
    buttons = row(
        Button(_("Use it"), _tap(scene, "load", variant), Tone.GOOD) if person.id == scene.state.host else None,
        Button(_("Release the words"), _tap(scene, "release", variant)) if held and person.moderator else None,
        Button(_("Delete"), _tap(scene, "delete", variant), Tone.BAD) if person.moderator or its_author else None,
        _back(presenter, scene),
    )
    return Screen([*lines, buttons])


def confirm_use(presenter: AnyPresenter, scene: Scene[Any], variant: SavedVariant) -> Screen:
    question = _("This table has rules of its own. Add **{name}** to them, or replace them?")
    add = Button(_("Add to them"), _tap(scene, "load", variant, ".keep"), Tone.MAIN)
    replace = Button(_("Replace them"), _tap(scene, "load", variant, ".replace"), Tone.BAD)
    return Screen([question.format(name=escape(variant.name)), row(add, replace, _back(presenter, scene))])


def confirm_overwrite(scene: Scene[Any], variant: SavedVariant) -> Screen:
    question = _("You have saved a variant as **{name}** already. Replace it?").format(name=escape(variant.name))
    overwrite = Button(_("Replace it"), _tap(scene, "overwrite", variant), Tone.BAD)
    return Screen([question, row(Button(_("Another name"), scene.lasting_tap("house.name"), Tone.MAIN), overwrite)])


def confirm_deletion(presenter: AnyPresenter, scene: Scene[Any], variant: SavedVariant) -> Screen:
    question = _("Delete **{name}** for the whole server?").format(name=escape(variant.name))
    return Screen(
        [question, row(Button(_("Delete"), _tap(scene, "deleted", variant), Tone.BAD), _back(presenter, scene))]
    )


def saved_without_words() -> Screen:
    note = _(
        "Saved, but without the words that others typed. To keep a dare or a rule on your honour, type it yourself."
    )
    return Screen([note])


def _choice(presenter: AnyPresenter, variant: SavedVariant) -> Choice:
    typed = "; ".join(words for _rule, words in variant.rules if words)
    note = typed or " ".join(plain(changed_options(presenter, Setup(variant.options))).split())
    held = variant.clearance is Clearance.HELD
    return Choice(
        variant.name, str(variant.id), _("Words held for a moderator.") if held else shorten(note, 100) or None
    )


def _tap(scene: Scene[Any], verb: str, variant: SavedVariant, how: str = "") -> Tap:
    return scene.lasting_tap(f"house.{verb}", f"{variant.id}{how}")


def _back(presenter: AnyPresenter, scene: Scene[Any]) -> Button:
    return Button(_("Back"), scene.lasting_tap(presenter.editor))
