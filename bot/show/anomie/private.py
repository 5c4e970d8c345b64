"""What only one seat knows, in words: its objectives, its mission and what it has peeked at."""

from bot.engine.anomie.missions import Mission, neighbour
from bot.engine.anomie.view import View
from bot.show.anomie import story
from bot.show.anomie.effects import tell
from bot.show.anomie.missions import describe_mission, mission_title
from bot.show.cards import card_list, rank_name, suit_name, suits_of_colour
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.text import counted, listed, small


def aims(scene: Scene[View], explained: bool) -> list[str]:
    view = scene.view
    if view.objectives:
        line = counted(len(view.objectives), "**Your objective:** {cards}", "**Your objectives:** {cards}")
        lines = ["🎯 " + line.format(cards=card_list(view.objectives)), *(_scoring(view) if explained else [])]
    else:
        lines = ["🎯 " + _("**You have no objective,** so the piles score nothing for you.")]
    if view.mission and view.seat is not None:
        lines.append("🕵️ " + mission(scene, view.mission, view.seat))
    return lines


def mission(scene: Scene[View], dealt: Mission, seat: int) -> str:
    beside = scene.names[neighbour(seat, len(scene.names))]
    return f"**{mission_title(dealt)}:** {describe_mission(dealt, beside)}"


def _scoring(view: View) -> list[str]:
    """The usual sums would mislead for several objectives, or once a Joker has changed what cards are worth."""
    objective, *others = view.objectives
    if others or objective.suit is None or view.seat is None or view.laws.values[view.seat]:
        return []
    sums = _("IN: +1 for {suit}, +3 for any {rank}\nOUT: −1 for {colour}, −3 for any {rank}")
    colour = listed(suits_of_colour(objective.suit))
    return [small(sums.format(suit=suit_name(objective.suit), rank=rank_name(objective.rank), colour=colour))]


def peeks(scene: Scene[View], room: int) -> list[str]:
    """The newest that fit in this many characters, so that they never crowd out the player's own cards."""
    view = scene.view
    seen = [f"👀 {story.shown(scene.names, glimpse)}" for glimpse in view.glimpses]
    seen += [tell(view.standings, scene.names)] if view.standings else []
    kept: list[str] = []
    while seen and (room := room - len(seen[-1])) >= 0:
        kept.insert(0, small(seen.pop()))
    more = counted(len(seen), "{n} more peek does not fit here.", "{n} more peeks do not fit here.")
    return [small(f"👀 {more}")] * bool(seen) + kept
