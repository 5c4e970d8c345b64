"""A lobby's house rules: as they were read, and the private screens on which they are typed."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Person, TableState
from bot.domain.variants import SavedVariant
from bot.engine.anomie.joker.bounds import Bounds, house_bounds
from bot.engine.anomie.joker.effects import MAX_HOUSE_RULES, MAX_TEXT, Effects, HouseRule
from bot.engine.anomie.moves import House, parse_move
from bot.show import variants
from bot.show.anomie import builder, drafting
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.proposal import NO_NAMES, in_full, in_quotes
from bot.show.anomie.rules import HOUSE_RULES
from bot.show.language import _
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Form, Screen, Tone, menus, plain, row
from bot.show.tap import Tap
from bot.show.text import small


def effects_of(rule: str) -> Effects:
    move = parse_move(rule)
    assert isinstance(move, House)
    return move.effects


def _checksum(rules: Sequence[str]) -> str:
    return f"{zlib.crc32(repr(rules).encode()):x}"


def chosen(rules: Sequence[str], arg: str) -> int:
    """The number in a menu's `arg`, provided that the menu was made for these rules."""
    seen, number = arg.split(".")
    if seen != _checksum(rules):
        raise RefusedError(Why.STALE)
    return int(number)


def bounds_of(state: TableState) -> Bounds:
    """What one more rule may do."""
    earlier = tuple(effect for rule in state.setup.house_rules for effect in effects_of(rule))
    return house_bounds(state.setup.options, max(len(state.seats), len(NO_NAMES)), earlier)


def all_in_words(rules: Sequence[str], words: Mapping[int, str]) -> list[str]:
    """`words` are those typed for each rule, where they may be shown. They name a rule kept on the players' honour."""
    return [
        _("On your honour: {words}").format(words=in_quotes(words[n]))
        if words.get(n) and effects_of(rule) == (HouseRule(),)
        else in_full(effects_of(rule))
        for n, rule in enumerate(rules)
    ]


def _line(scene: Scene[Any], number: int, effects: Effects) -> str:
    """The words as typed, if they may be shown, and the effect as read."""
    words = scene.quote(number, MAX_TEXT)
    if words and effects == (HouseRule(),):
        return "📜 " + _("On your honour: {words}").format(words=words)
    return f"📜 {in_full(effects)}" + (f"\n{small(words)}" if words else "")


def lobby_lines(scene: Scene[Any]) -> list[Block]:
    return [_line(scene, n, effects_of(rule)) for n, rule in enumerate(scene.state.setup.house_rules)]


def option_buttons(scene: Scene[Any]) -> list[Button]:
    return [Button(_("House rules"), scene.lasting_tap("house"), emoji="📜")]


def editor(presenter: AnyPresenter, scene: Scene[Any], person: Person, saved: Sequence[SavedVariant]) -> Screen:
    setup, rules = scene.state.setup, scene.state.setup.house_rules
    intro = _("Rules in your own words that hold from the deal: “{one}”, “{other}”…")
    lines = lobby_lines(scene) or [intro.format(one=_(HOUSE_RULES[0]), other=_(HOUSE_RULES[1]))]
    blocks: list[Block] = ["### " + _("House rules"), *lines, *variants.saved_menu(presenter, scene, saved)]
    if person.id != scene.state.host:
        return Screen([*blocks, small(_("The host chooses them."))])
    shown = {n: words.text for n, words in scene.words.items() if words.clearance is Clearance.SHOWN}
    removals = [Choice(plain([told]), str(n)) for n, told in enumerate(all_in_words(rules, shown))]
    blocks += menus(_("Remove a rule"), scene.lasting_tap("house.remove", f"{_checksum(rules)}."), removals)
    add = Button(_("Add a rule"), scene.lasting_tap("house.write"), Tone.MAIN, disabled=len(rules) >= MAX_HOUSE_RULES)
    return Screen([*blocks, row(add, variants.save_button(scene) if rules or setup.options else None)])


def form(tap: Tap, text: str) -> Form:
    note = _("One rule, in plain words. It cannot name a player.")
    return Form(_("House rules"), tap, _("What is the rule?"), note, _(HOUSE_RULES[1]), MAX_TEXT, text)


def unread(scene: Scene[Any], draft: JokerDraft) -> Screen:
    """For words that gave no rule that can be played."""

    def edit(how: str) -> Tap:
        return scene.lasting_tap("house.use", f"{draft.checksum}.{how}")

    objection = draft.effects and builder.objection(draft.effects, bounds_of(scene.state))
    why = [f"🚫 {objection}"] if objection else drafting.doubts(draft)
    rewrite = Button(_("Rewrite"), scene.lasting_tap("house.write"))
    buttons = row(drafting.keep_words(draft, edit), rewrite, Button(_("Back"), scene.lasting_tap("house")))
    return Screen([in_quotes(draft.words), *why, *drafting.suggestions(NO_NAMES, 0, draft, edit), buttons])
