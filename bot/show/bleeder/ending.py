"""How a game of Bleeder ended, and which plays cost which wounds."""

from collections.abc import Sequence
from functools import partial

from bot.engine.bleeder.view import View
from bot.show.bleeder import board, pictures
from bot.show.bleeder.blame import Cause, Loss, Played, blame
from bot.show.cards import card_name
from bot.show.screen import Block, Picture
from bot.show.text import listed, paragraphs, small

CAUSES = {
    Cause.ARTERY: "**The artery on turn {turn}:** {plays}.",
    Cause.TOO_EARLY: "**{heart}** came on turn {turn}, too late for {plays}.",
    Cause.SAME_TURN: "**{heart}** came on turn {turn}, not soon enough for {plays}.",
    Cause.UNDEALT: "**{heart}** never had enough bandages.",
}


def ending(view: View, names: Sequence[str], plain_names: Sequence[str]) -> list[Block]:
    if view.rules.as_printed:
        heading = "## 🎉 You win, as printed!" if view.prognosis.won else "## 🕯️ You lose, as printed"
        causes = "**What kept the other wounds open**"
    else:
        heading = "## 🎉 The patient lives!" if view.prognosis.won else "## 🕯️ You have lost the patient"
        causes = "**What cost the other wounds**"
        if view.prognosis.won and not blame(view):
            heading = "## 🎉 Every wound is closed, and the patient lives!"
    alt = f"The final chart of wounds, with {view.closed} closed. The text gives the same details."
    # An artery costs several wounds, and is told once.
    by_cause = sorted(blame(view), key=lambda loss: loss.cause.value)
    losses = dict.fromkeys(_loss(loss, names) for loss in by_cause)
    return [
        heading,
        Picture("ending", alt, partial(pictures.ending, view, plain_names)),
        *paragraphs(
            [board.progress(view), *board.wound_states(view)],
            [causes, small("\n".join(losses))] if losses else [],
        ),
    ]


def _loss(loss: Loss, names: Sequence[str]) -> str:
    def told(play: Played) -> str:
        if play.played_out:
            return f"the {card_name(play.card)} (after Finish now)"
        when = "" if loss.cause is Cause.ARTERY else f" (turn {play.turn})"
        return f"{names[play.seat]}'s {card_name(play.card)}{when}"

    plays = [told(play) for play in loss.plays]
    return CAUSES[loss.cause].format(heart=card_name(loss.heart.card), turn=loss.heart.turn, plays=listed(plays))
