"""The rules and dares that Jokers and the house have left in force, a line each, and claiming a dare's stake."""

from collections import Counter
from collections.abc import Mapping

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Words
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.moderation import is_forfeit
from bot.engine.anomie.joker.parts import nested
from bot.engine.anomie.state import Decree, StandingRule
from bot.engine.anomie.view import View
from bot.engine.cards import JOKER_RANK, QUEEN
from bot.show.anomie.effects import describe, rule_line, short
from bot.show.anomie.proposal import author_of, claim_wording, words_of
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Menu, Screen, row
from bot.show.text import counted, small

_SHORT_QUOTE = 70


def newest(scene: Scene[View], most: int) -> list[str]:
    """As small print. Changes to final scores affect no play, so they are left to Details."""
    rules = lines(scene, whole=False)
    if len(rules) > most:
        more = counted(len(rules) - most + 1, "**Details** has {n} more rule.", "**Details** has {n} more rules.")
        rules = [*rules[len(rules) - most + 1 :], f"📜 {more}"]
    return [small("\n".join(rules))] if rules else []


def dare_line(scene: Scene[View], dare: StandingRule, length: int = fx.MAX_TEXT) -> str:
    author = [] if dare.proposal.house else [f"**{author_of(scene, dare.proposal)}:**"]
    return " ".join(["🎲", *author, *words_of(scene, dare.proposal, length), rule_line(dare, scene.names)])


def lines(scene: Scene[View], whole: bool = True) -> list[str]:
    view, length = scene.view, fx.MAX_TEXT if whole else _SHORT_QUOTE
    # A later hand size replaces an earlier one.
    sizes = view.laws.hand_sizes
    current = [d for d in view.laws.decrees if not isinstance(d.effect, fx.HandSize) or d.effect.size in sizes]
    decrees = [d for d in current if whole or not isinstance(d.effect, fx.ScoreChange)]
    repeats = Counter(_decree(scene, decree, whole, length) for decree in decrees)
    rules = [rule + (f" (×{times})" if times > 1 else "") for rule, times in repeats.items()]
    if {QUEEN, JOKER_RANK} <= view.laws.powerless:
        rules.append(_("Queens and Jokers have no power now."))
    rules += [_standing(scene, rule, length) for rule in view.in_force]
    return [f"📜 {rule}" for rule in rules] + [dare_line(scene, dare, length) for dare in view.dares]


def _standing(scene: Scene[View], rule: StandingRule, length: int) -> str:
    on_honour = fx.HouseRule() in nested([rule.effect])
    return " ".join([*(words_of(scene, rule.proposal, length) if on_honour else ()), rule_line(rule, scene.names)])


def _decree(scene: Scene[View], decree: Decree, whole: bool, length: int) -> str:
    if isinstance(decree.effect, fx.HouseRule) and (words := words_of(scene, decree.proposal, length)):
        return _("On your honour: {words}").format(words=" ".join(words))
    return (describe if whole else short)(decree.effect, scene.names, decree.proposal.seat)


def is_held(words: Mapping[int, Words], dare: StandingRule) -> bool:
    """Nobody can judge a dare whose words they may not read."""
    return any(words[move].clearance is Clearance.HELD for move in dare.proposal.said_at if move in words)


def claimable(scene: Scene[View]) -> list[StandingRule]:
    return [dare for dare in scene.view.dares if not is_held(scene.words, dare)]


def claim_button(scene: Scene[View]) -> list[Block]:
    """It names the only dare, if there is just one, so that it can never claim some later one."""
    dares = claimable(scene)
    if not dares or scene.view.joker or scene.state.pause:
        return []
    dare, *others = dares
    if others or not (is_forfeit(dare) or scene.seat in (None, *dare.seats)):
        return [row(Button(_("Claim a dare"), scene.lasting_tap("dare"), emoji="🎲"))]
    return [row(Button(_(claim_wording(dare).button), scene.lasting_tap("dare", str(dare.number)), emoji="🎲"))]


def is_own_claim(view: View, seat: int, arg: str) -> bool:
    """Whether a tap on that button plainly means that this seat has done the one dare."""
    return any(str(dare.number) == arg and seat in dare.seats and not is_forfeit(dare) for dare in view.dares)


def claim_screen(scene: Scene[View]) -> Screen:
    blocks: list[Block] = []
    for dare in claimable(scene):
        players = tuple(Choice(scene.plain_names[seat], str(seat)) for seat in dare.seats)
        tap = scene.lasting_tap("dare.claim", f"{dare.number}.")
        blocks += [dare_line(scene, dare, 150), Menu(_(claim_wording(dare).menu), tap, players)]
    if not blocks:
        raise RefusedError(Why.STALE)
    return Screen(blocks)


def claimed() -> str:
    return "🎲 " + _("Your claim goes to the table.")
