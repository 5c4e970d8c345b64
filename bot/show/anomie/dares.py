"""Claiming a dare's stake."""

from bot.domain.refusals import RefusedError, Why
from bot.engine.anomie.joker.moderation import is_forfeit
from bot.engine.anomie.moves import Claim
from bot.engine.anomie.view import View
from bot.show.anomie.in_force import dare_line
from bot.show.anomie.proposal import claim_wording
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Menu, Screen, Tone, row


def claim_button(scene: Scene[View]) -> list[Block]:
    """It names the only dare, if there is just one, so that it can never claim some later one."""
    dares = scene.view.dares
    if not dares or scene.view.joker or scene.state.pause:
        return []
    tap = scene.lasting_tap("dare", str(dares[0].number) if len(dares) == 1 else "")
    # Translators: a button, for claiming that a dare has been done or failed.
    return [row(Button(_("Claim"), tap, Tone.GOOD, "🎲"))]


def own_claim(view: View, seat: int, arg: str) -> Claim | None:
    """The claim that a tap on that button plainly means: that this seat has done the one dare."""
    dare = next((dare for dare in view.dares if str(dare.number) == arg), None)
    return Claim(seat, dare.number, seat) if dare and seat in dare.seats and not is_forfeit(dare) else None


def chosen_claim(seat: int, arg: str) -> Claim:
    dare, subject = map(int, arg.split("."))
    return Claim(seat, dare, subject)


def claim_screen(scene: Scene[View]) -> Screen:
    if not scene.view.dares:
        raise RefusedError(Why.STALE)
    blocks: list[Block] = []
    for dare in scene.view.dares:
        players = tuple(Choice(scene.plain_names[seat], str(seat)) for seat in dare.seats)
        question = _(claim_wording(dare).menu)
        blocks += [
            dare_line(scene, dare, 150),
            Menu(question, scene.lasting_tap("dare.claim", f"{dare.number}."), players),
        ]
    return Screen(blocks)


def claimed() -> Screen:
    return Screen([_("Your claim goes to the table.")])
