"""The ending: who won, every objective, where each point came from, and the Jokers retold."""

from collections import Counter
from functools import partial

from bot.engine.anomie.events import Decided
from bot.engine.anomie.joker.effects import Aspect, CountAs, Pile
from bot.engine.anomie.scoring import Score
from bot.engine.anomie.view import Ending, View
from bot.engine.cards import Card
from bot.show.anomie import pictures, private
from bot.show.anomie.board import alt_text
from bot.show.anomie.effects import short
from bot.show.anomie.pictures.scoresheet import ASPECTS, BIG_TABLE, ranking
from bot.show.anomie.proposal import author_of, brief, words_of
from bot.show.cards import card_list, rank_name, suit_name, suits_of_colour
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Picture
from bot.show.text import counted, listed, shorten, signed, small

JOKERS_RETOLD = 3


def ending(scene: Scene[View]) -> list[Block]:
    view, end = scene.view, scene.view.ending
    assert end is not None
    alt = alt_text([_total(scene, end, seat) + "." for seat in ranking(end, view.laws.lowest_wins)])
    picture = Picture("ending", alt, partial(pictures.ending, view, scene.plain_credits))
    jokers = [_joker(scene, verdict, whole=False) for verdict in view.verdicts if verdict.stands][-JOKERS_RETOLD:]
    size = "###" if len(end.winners) > 2 else "##"
    heading = f"{size} {'🏆 ' * bool(end.winners)}{_winners(scene, end)}"
    retold = [small("\n".join(jokers))] if jokers and len(view.seats) < BIG_TABLE else []
    return [heading, *_why(view, end), picture, *retold]


def result(scene: Scene[View]) -> str:
    """For one seat."""
    end = scene.view.ending
    assert end is not None and scene.seat is not None
    points = end.scores[scene.seat].total
    if scene.seat in end.winners:
        return "🏆 " + counted(points, "You won with {n} point.", "You won with {n} points.")
    return _winners(scene, end) + " " + counted(points, "You scored {n} point.", "You scored {n} points.")


def itemised(scene: Scene[View], end: Ending) -> list[str]:
    """All that the picture shows, with the missions and every Joker in full."""
    lines = []
    for seat in ranking(end, scene.view.laws.lowest_wins):
        items = [", ".join(_items(scene, seat, end.scores[seat]))]
        items += [private.mission(scene, end.missions[seat], seat)] if end.missions else []
        lines += [_total(scene, end, seat), *(small(item) for item in items if item)]
    for pile, cards in end.piles.items():
        lines.append(f"**{pile.name}:** {card_list(sorted(cards)) or '—'}")
        if buried := end.buried[pile]:
            lines.append(small(_("Face down in {pile}: {cards}").format(pile=pile.name, cards=card_list(buried))))
    return lines + [small(_joker(scene, verdict, whole=True)) for verdict in scene.view.verdicts]


def _winners(scene: Scene[View], end: Ending) -> str:
    if not end.winners:
        return _("Nobody wins.")
    names = listed([scene.credits[seat] for seat in end.winners])
    return counted(len(end.winners), "{names} wins!", "{names} win!").format(names=names)


def _why(view: View, end: Ending) -> list[str]:
    if end.declared:
        return [_("A Joker said so.")]
    if end.missions:
        return [_("Missions decide. **Details** has them.")]
    return [_("The lowest score wins.")] if view.laws.lowest_wins else []


def _total(scene: Scene[View], end: Ending, seat: int) -> str:
    score = end.scores[seat]
    line = counted(score.total, "**{name}: {n} point** with {cards}", "**{name}: {n} points** with {cards}")
    objectives = card_list(tally.objective for tally in score.tallies) or _("no objective")
    return "🏆 " * (seat in end.winners) + line.format(name=scene.credits[seat], cards=objectives)


def _items(scene: Scene[View], seat: int, score: Score) -> list[str]:
    points: Counter[tuple[Pile, Aspect]] = Counter()
    for tally in score.tallies:
        for line in tally.lines:
            points[line.pile, line.aspect] += line.points
    # Once one suit counts as another, an objective no longer says which cards scored.
    recounted = any(isinstance(value, CountAs) for value in scene.view.laws.values[seat])
    only = score.tallies[0].objective if len(score.tallies) == 1 and not recounted else None
    item = _("{points} in {pile} ({kind})")
    items = [item.format(points=signed(n), pile=p.name, kind=_kind(only, a)) for (p, a), n in points.items() if n]
    if score.changes:
        items.append(_("{points} from Jokers and rules").format(points=signed(sum(n for _by, n in score.changes))))
    return items


def _kind(objective: Card | None, aspect: Aspect) -> str:
    if objective is None or objective.suit is None:
        return _(ASPECTS[aspect])
    if aspect is Aspect.RANK:
        return rank_name(objective.rank)
    return suit_name(objective.suit) if aspect is Aspect.SUIT else listed(suits_of_colour(objective.suit))


def _joker(scene: Scene[View], verdict: Decided, whole: bool) -> str:
    proposal = verdict.proposal
    if whole:
        told = " → ".join([*words_of(scene, proposal, 80), shorten(brief(scene, proposal), 160)])
    else:
        told = " ".join(words_of(scene, proposal, 60)[:1]) or short(proposal.effects[0], scene.names, proposal.seat)
    name = scene.credits[proposal.claim.subject] if proposal.claim else author_of(scene, proposal)
    return f"{'❌' if not verdict.stands else '🎲' if proposal.claim else '🃏'} {name}: {told}"
