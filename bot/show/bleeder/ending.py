"""How a game of Bleeder ended, and which plays cost which wounds."""

from collections.abc import Sequence
from functools import partial

from bot.engine.bleeder.view import View
from bot.show.bleeder import board, pictures
from bot.show.bleeder.blame import Cause, Loss, blame
from bot.show.screen import Block, Picture
from bot.show.text import RANK_NAMES, card_name, listed, small

CAUSES = {
    Cause.ARTERY: "**{rank}:** lost to an artery on turn {turn}, when {name} played it.",
    Cause.TOO_EARLY: "**{rank}:** opened on turn {turn}, too late for {plays}.",
    Cause.SAME_TURN: "**{rank}:** opened on turn {turn}, which wasted {plays}.",
    Cause.UNDEALT: "**{rank}:** there were never enough bandages for it.",
}


def ending(view: View, names: Sequence[str], plain_names: Sequence[str]) -> list[Block]:
    won = view.prognosis.won
    verdict = "You win, as printed" if view.rules.as_printed else "The patient lives"
    heading = f"## 🎉 {verdict}!" if won else "## 🕯️ You have lost the patient"
    alt = f"The final state of all thirteen wounds. {view.closed} are closed."
    blocks: list[Block] = [heading, Picture("ending", alt, partial(pictures.ending, view, plain_names))]
    blocks += [board.progress(view), *board.wound_states(view)]
    if losses := blame(view):
        blocks += ["**The wounds that stayed open**", small("\n".join(_loss(loss, names) for loss in losses))]
    return blocks


def _loss(loss: Loss, names: Sequence[str]) -> str:
    plays = [f"{names[play.seat]}'s {card_name(play.card)} (turn {play.turn})" for play in loss.plays]
    return CAUSES[loss.cause].format(
        rank=RANK_NAMES[loss.rank], turn=loss.heart.turn, name=names[loss.heart.seat], plays=listed(plays)
    )
