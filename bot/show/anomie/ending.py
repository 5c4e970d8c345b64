"""The ending: every objective, where each point came from, and the Jokers retold."""

from collections import Counter
from functools import partial

from bot.engine.anomie.joker.effects import Aspect, CountAs, Pile
from bot.engine.anomie.missions import neighbour
from bot.engine.anomie.scoring import Score
from bot.engine.anomie.view import Ending, View
from bot.engine.cards import Card
from bot.show.anomie import pictures
from bot.show.anomie.missions import describe_mission, mission_title
from bot.show.anomie.proposal import brief, words_of
from bot.show.cards import RANK_NAMES, SUIT_NAMES, card_list, suits_of_colour
from bot.show.scene import Scene
from bot.show.screen import Block, Picture
from bot.show.text import counted, listed, shorten, signed, small

JOKERS_RETOLD = 6


def ending(scene: Scene[View]) -> list[Block]:
    view, end = scene.view, scene.view.ending
    assert end is not None
    winners = listed([scene.names[seat] for seat in end.winners])
    heading = counted(len(end.winners), "## 🏆 {names} wins!", "## 🏆 {names} win!").format(names=winners)
    blocks: list[Block] = [heading if end.winners else "## Nobody wins"]
    if end.declared:
        blocks.append("A Joker said so.")
    elif end.missions:
        blocks.append("Everyone who fulfilled their mission wins.")
    elif view.laws.lowest_wins:
        blocks.append("A Joker ruled that the lowest score wins.")
    alt = "Each player's objective and score, which this message also lists."
    blocks.append(Picture("ending", alt, partial(pictures.ending, view, scene.plain_names)))
    sign = 1 if view.laws.lowest_wins else -1
    for seat in sorted(range(len(end.scores)), key=lambda n: (n not in end.winners, sign * end.scores[n].total)):
        blocks.append(_player(scene, end, seat))
    buried = [f"Face down in {pile.name}: {card_list(cards)}" for pile, cards in end.buried.items() if cards]
    return blocks + (["", small("\n".join(buried))] if buried else []) + _jokers(scene)


def _player(scene: Scene[View], end: Ending, seat: int) -> str:
    score = end.scores[seat]
    objectives = [tally.objective for tally in score.tallies]
    total = counted(score.total, "{n} point", "{n} points")
    held = f"with {card_list(objectives)}" if objectives else "with no objective"
    details = [", ".join(_items(scene, seat, score)) or "Nothing scored."]
    if end.missions:
        mission, beside = end.missions[seat], scene.names[neighbour(seat, len(end.scores))]
        details.append(f"{mission_title(mission)}: “{describe_mission(mission, beside)}”")
    headline = f"{'🏆 ' if seat in end.winners else ''}**{scene.names[seat]}: {total}** {held}"
    return headline + "\n" + small("\n".join(details))


def _items(scene: Scene[View], seat: int, score: Score) -> list[str]:
    points: Counter[tuple[Pile, Aspect]] = Counter()
    for tally in score.tallies:
        for line in tally.lines:
            points[line.pile, line.aspect] += line.points
    # Once one suit counts as another, an objective no longer says which cards scored.
    recounted = any(isinstance(value, CountAs) for value in scene.view.laws.values[seat])
    only = score.tallies[0].objective if len(score.tallies) == 1 and not recounted else None
    items = [f"{signed(n)} for {_kind(only, aspect)} in {pile.name}" for (pile, aspect), n in points.items() if n]
    gifts: Counter[int] = Counter()
    for adjustment, change in score.changes:
        gifts[adjustment.proposer] += change
    return items + [f"{signed(change)} from {scene.names[giver]}'s Joker" for giver, change in gifts.items()]


def _kind(objective: Card | None, aspect: Aspect) -> str:
    if objective is None or objective.suit is None:
        return f"matching {aspect}s"
    colour = listed(suits_of_colour(objective.suit))
    kinds = {Aspect.SUIT: SUIT_NAMES[objective.suit], Aspect.COLOUR: colour}
    return kinds.get(aspect, f"{RANK_NAMES[objective.rank]}s")


def _jokers(scene: Scene[View]) -> list[Block]:
    verdicts = scene.view.verdicts
    # Moves that stood matter more than those refused.
    kept = sorted(sorted(range(len(verdicts)), key=lambda n: verdicts[n].stands)[-JOKERS_RETOLD:])
    lines = []
    for verdict in (verdicts[n] for n in kept):
        proposal = verdict.proposal
        told = [*words_of(scene, proposal, 80), shorten(brief(scene, proposal), 160)]
        lines.append(f"{'✅' if verdict.stands else '❌'} {scene.names[proposal.seat]}: {' → '.join(told)}")
    if more := len(verdicts) - len(kept):
        lines.append(f"Replay has {more} more.")
    return ["", "**🃏 The Jokers**", small("\n".join(lines))] if lines else []
