"""How a game of Bleeder ended, and which plays cost which wounds."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from bot.engine.bleeder.view import View
from bot.engine.cards import Card
from bot.show.bleeder import board
from bot.show.bleeder.blame import Cause, Loss, blame, bled_out
from bot.show.cards import card_list, card_name
from bot.show.language import N_, _
from bot.show.screen import Block
from bot.show.text import listed, small

_BLAMELESS = {
    Cause.TOO_EARLY: N_("⌛ Opened too late: {wounds}"),
    Cause.SAME_TURN: N_("⌛ Opened too late: {wounds}"),
    Cause.OVERDUE: N_("⏱️ Not closed in time: {wounds}"),
    Cause.UNDEALT: N_("🃏 Too few bandages were dealt: {wounds}"),
}
_UNLUCKY = N_("🎲 Bad luck, spare bandages wasted at once: {wounds}")


def ending(
    view: View,
    names: Sequence[str],
    plain_names: Sequence[str] = (),
    players: Callable[[int], Sequence[str]] | None = None,
) -> list[Block]:
    """`players` gives the names for a turn, where seats may have changed hands. No picture shows `plain_names`."""
    blocks: list[Block] = [f"## {verdict(view)}", board.picture(view)]
    if turn := bled_out(view):
        blocks.append("🩸 " + _("The blood ran out on turn {turn}.").format(turn=turn))
    # As printed, leaving a wound open is the aim.
    if not view.rules.as_printed and (losses := blame(view)):
        on_turn = players or (lambda turn: names)
        lines = [*_arteries(losses, on_turn), *_wasted(losses, on_turn), *_blameless(losses)]
        blocks += [_("**What cost wounds**"), small("\n".join(lines))]
    return blocks


def verdict(view: View) -> str:
    if view.rules.as_printed:
        return "🎉 " + _("You win, as printed!") if view.prognosis.won else "🕯️ " + _("You lose, as printed")
    return "🎉 " + _("The patient lives!") if view.prognosis.won else "🕯️ " + _("The patient is lost")


def _arteries(losses: Sequence[Loss], players: Callable[[int], Sequence[str]]) -> Iterator[str]:
    """An artery costs several wounds, and is told once."""
    for turn, loss in sorted({loss.heart.turn: loss for loss in losses if loss.cause is Cause.ARTERY}.items()):
        line = _("Artery on turn {turn}: {cards}").format(turn=turn, cards=card_list(play.card for play in loss.plays))
        if culprits := [players(turn)[play.seat] for play in loss.at_fault]:
            line += " " + _("(unexpected from {names})").format(names=listed(culprits))
        yield f"💥 {line}"


def _wasted(losses: Sequence[Loss], players: Callable[[int], Sequence[str]]) -> Iterator[str]:
    by_name = defaultdict(list)
    plays = [play for loss in losses if loss.cause is not Cause.ARTERY for play in loss.at_fault]
    for play in sorted(plays, key=lambda play: play.turn):
        told = _("{card} (turn {turn})").format(card=card_name(play.card), turn=play.turn)
        by_name[players(play.turn)[play.seat]].append(told)
    for name, cards in by_name.items():
        yield "🗑️ " + _("{name} wasted {cards}").format(name=name, cards=listed(cards))


def _blameless(losses: Sequence[Loss]) -> Iterator[str]:
    by_cause: dict[str, list[Card]] = defaultdict(list)
    for loss in losses:
        if loss.cause is not Cause.ARTERY and not loss.at_fault:
            by_cause[_UNLUCKY if loss.unlucky else _BLAMELESS[loss.cause]].append(loss.heart.card)
    for sentence, hearts in by_cause.items():
        yield _(sentence).format(wounds=card_list(hearts))
