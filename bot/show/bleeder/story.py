"""Bleeder's events in words."""

from collections.abc import Callable, Sequence

from bot.engine.bleeder.patient import Result, Reveal
from bot.engine.bleeder.view import Certain, Event, FinishedEarly
from bot.show.cards import card_name
from bot.show.language import N_, _
from bot.show.text import small

RESULTS = {
    Result.OPENED: N_("{name}: {card} opens a wound"),
    Result.SET_ASIDE: N_("{name}: {card} is lost"),
    Result.BANDAGED: N_("{name}: {card} bandages"),
    Result.CLOSED: N_("{name}: {card} closes"),
    Result.SPARE: N_("{name}: {card} spare"),
    Result.WASTED: N_("{name}: {card} wasted"),
    Result.REJECTED: N_("{name}: {card} does nothing"),
}
TOO_SOON = N_("{name}: {card} a turn too soon")
_SIGNS = {
    Result.OPENED: "🩸",
    Result.SET_ASIDE: "💥",
    Result.BANDAGED: "🩹",
    Result.CLOSED: "✅",
    Result.SPARE: "👌",
    Result.WASTED: "🗑️",
    Result.REJECTED: "🤧",
}


def narrate(
    names: Sequence[str], events: Sequence[Event], players: Callable[[int], Sequence[str]] | None = None
) -> list[str]:
    """`players` gives the names for a turn, where seats may have changed hands."""
    lines = []
    for event in events:
        match event:
            case Reveal():
                heading = _("**Turn {turn}. An artery! Too many hearts.**") if event.artery else _("**Turn {turn}.**")
                lines.append(heading.format(turn=event.turn))
                lines += tell_reveal(players(event.turn) if players else names, event)
            case Certain(won=True):
                lines.append("🎉 " + _("**The win is now certain.**"))
            case Certain():
                lines.append("🕯️ " + _("**The game can no longer be won.**"))
            case FinishedEarly():
                lines.append("⏩ " + _("The table agrees to finish."))
                turn = _("Turn {turn}: {cards}")
                lines += [small(turn.format(turn=each.turn, cards=in_brief(each))) for each in event.reveals]
    return lines


def tell_reveal(names: Sequence[str], reveal: Reveal) -> list[str]:
    plays = list(zip(names, reveal.cards, reveal.results, strict=True))
    fresh = {card.rank for _name, card, result in plays if result is Result.OPENED}
    lines = []
    for name, card, result in plays:
        sentence = TOO_SOON if result is Result.WASTED and card.rank in fresh else RESULTS[result]
        lines.append(f"{_SIGNS[result]} {_(sentence).format(name=name, card=card_name(card))}")
    return lines


def in_brief(reveal: Reveal) -> str:
    """The four cards on one line, each with the sign of what it did."""
    return "\u2002".join(card_name(card) + _SIGNS[did] for card, did in zip(reveal.cards, reveal.results, strict=True))
