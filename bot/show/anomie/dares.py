"""Claiming a dare's stake."""

from collections.abc import Mapping

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Words
from bot.engine.anomie.joker.moderation import is_forfeit
from bot.engine.anomie.state import StandingRule
from bot.engine.anomie.view import View
from bot.show.anomie.in_force import dare_line
from bot.show.anomie.proposal import claim_wording
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Menu, Screen, row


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


def claimed() -> Screen:
    return Screen([_("Your claim goes to the table.")])
