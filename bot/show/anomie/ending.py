"""The ending: who won, every objective, where each point came from, each mission, and the Jokers retold."""

from collections.abc import Sequence
from functools import partial

from bot.engine.anomie.events import Decided
from bot.engine.anomie.joker.effects import Aspect, CountAs, HouseRule, Pile
from bot.engine.anomie.missions import fulfilled
from bot.engine.anomie.scoring import LINES, Score
from bot.engine.anomie.view import Ending, View
from bot.engine.cards import BLACK, RED, Card
from bot.show.anomie.board import COLOURS, alt_text
from bot.show.anomie.proposal import author_of, in_short, words_of
from bot.show.anomie.rules import mission_card, mission_title
from bot.show.art import colours, shapes
from bot.show.art.canvas import INNER, MARGIN, Box, Canvas
from bot.show.art.cards import CHIP, MINI, Spread, sprite
from bot.show.art.lettering import SMALL, player, shortened
from bot.show.art.page import Band, page, stacked, titled
from bot.show.cards import card_list, rank_name, suits_named
from bot.show.language import N_, _
from bot.show.scene import Scene
from bot.show.screen import Block, Picture
from bot.show.text import counted, listed, shorten, signed, small

_RETELLING = 1800
"""Characters, shared among the Jokers."""
# Translators: what a computer player says when it wins.
_BOASTS = (N_("All according to plan."), N_("Beginner's luck, I am sure."), N_("Good game, humans."))
# Translators: column headings in a picture. At most 6 characters each.
ASPECTS = {Aspect.SUIT: N_("suit"), Aspect.COLOUR: N_("colour"), Aspect.RANK: N_("rank")}
COLUMNS = dict(zip(LINES, (156, 190, 228, 264), strict=True))
"""The centre of each line of the scoring."""
TOTAL_COLUMN = 328
ROW = 38
_JOKER_COLUMN = 293
_SLIM_ROW = 19
_ONE_DECK = 54
BIG_TABLE = 7
"""From this many seats, the ending is made more compact so that it fits a phone."""


def ending(scene: Scene[View]) -> list[Block]:
    view, end = scene.view, scene.view.ending
    assert end is not None
    alt = alt_text([_total(scene, end, seat) + "." for seat in ranking(end, view.laws.lowest_wins)])
    picture = Picture("ending", alt, partial(scoresheet, view, scene.plain_credits))
    size = "###" if len(end.winners) > 2 else "##"
    heading = f"{size} {'🏆 ' * bool(end.winners)}{_winners(scene, end)}"
    boast = scene.remark(end.winners[0], _(_BOASTS[end.winners[0] % len(_BOASTS)])) if len(end.winners) == 1 else []
    jokers = [verdict for verdict in view.verdicts if verdict.stands and not verdict.proposal.claim]
    retold = [_joker(scene, verdict, _RETELLING // len(jokers)) for verdict in jokers]
    explained = [*_missions(scene, end), *retold, *_adjustments(scene, end)]
    why = {
        _("A Joker said so."): end.declared,
        _("Missions decide."): end.missions,
        _("The lowest score wins."): view.laws.lowest_wins,
    }
    own = [] if scene.seat is None else [_own_points(end, scene.seat)]
    return [heading, *[line for line, holds in why.items() if holds][:1], *own, *boast, picture, *map(small, explained)]


def progress(view: View) -> str:
    if view.ending is None:
        left = view.deck + sum(seat.cards for seat in view.seats)
        return counted(left, "{n} card left to lay", "{n} cards left to lay")
    best = view.ending.scores[ranking(view.ending, view.laws.lowest_wins)[0]].total
    return counted(best, "Won with {n} point", "Won with {n} points") if view.ending.winners else _("Nobody wins.")


def result(scene: Scene[View]) -> str:
    end = scene.view.ending
    assert end is not None and scene.seat is not None
    return f"{'🏆' if scene.seat in end.winners else _winners(scene, end)} {_own_points(end, scene.seat)}"


def _own_points(end: Ending, seat: int) -> str:
    if seat in end.winners:
        return counted(end.scores[seat].total, "You won with {n} point.", "You won with {n} points.")
    return counted(end.scores[seat].total, "You scored {n} point.", "You scored {n} points.")


def itemised(scene: Scene[View], end: Ending) -> list[str]:
    """All that the picture shows, with the missions and every Joker in full."""
    lines = []
    for seat in ranking(end, scene.view.laws.lowest_wins):
        items = [", ".join(_items(scene, seat, end.scores[seat]))]
        items += [mission_card(end.missions[seat], scene.names, seat, quoted=True)] if end.missions else []
        lines += [_total(scene, end, seat), *(small(item) for item in items if item)]
    for pile, cards in end.piles.items():
        lines.append(f"**{pile.name}:** {card_list(sorted(cards)) or '—'}")
        if buried := end.buried[pile]:
            lines.append(small(_("Face down in {pile}: {cards}").format(pile=pile.name, cards=card_list(buried))))
    return lines + [small(_joker(scene, verdict, 400)) for verdict in scene.view.verdicts]


def _winners(scene: Scene[View], end: Ending) -> str:
    if not end.winners:
        return _("Nobody wins.")
    names = listed([scene.credits[seat] for seat in end.winners])
    return counted(len(end.winners), "{names} wins!", "{names} win!").format(names=names)


def _missions(scene: Scene[View], end: Ending) -> list[str]:
    """How each came out. At a big table, Details has their words."""
    done = fulfilled(end.missions, [score.total for score in end.scores])
    marks = [f"{'✅' if seat in done else '❌'}\u00a0{scene.credits[seat]}" for seat in range(len(end.missions))]
    if len(marks) >= BIG_TABLE:
        return [" · ".join(f"{marks[n]}: {mission_title(end.missions[n])}" for n in ranking(end, False))]
    return [f"{marks[n]} · {mission_card(dealt, scene.names, n, quoted=True)}" for n, dealt in enumerate(end.missions)]


def _adjustments(scene: Scene[View], end: Ending) -> list[str]:
    totals = {seat: score.adjusted for seat, score in enumerate(end.scores) if score.adjusted is not None}
    told = ", ".join(f"{scene.credits[seat]} {signed(total)}" for seat, total in totals.items())
    return ["⚡ " + _("From Jokers, rules and dares: {points}").format(points=told)] if totals else []


def _total(scene: Scene[View], end: Ending, seat: int) -> str:
    score = end.scores[seat]
    line = counted(score.total, "**{name}: {n} point** with {cards}", "**{name}: {n} points** with {cards}")
    objectives = card_list(score.objectives) or _("no objective")
    return "🏆 " * (seat in end.winners) + line.format(name=scene.credits[seat], cards=objectives)


def _items(scene: Scene[View], seat: int, score: Score) -> list[str]:
    # Once one suit counts as another, an objective no longer says which cards scored.
    recounted = any(isinstance(value, CountAs) for value in scene.view.laws.values[seat])
    only = score.objectives[0] if len(score.objectives) == 1 and not recounted else None
    item = _("{points} in {pile} ({kind})")
    lines = score.lines.items()
    items = [item.format(points=signed(n), pile=pile.name, kind=_kind(only, what)) for (pile, what), n in lines if n]
    adjusted = _("{points} from Jokers, rules and dares")
    return items if score.adjusted is None else [*items, adjusted.format(points=signed(score.adjusted))]


def _kind(objective: Card | None, aspect: Aspect) -> str:
    if objective is None or objective.suit is None:
        return _(ASPECTS[aspect])
    if aspect is Aspect.RANK:
        return rank_name(objective.rank)
    return suits_named([objective.suit] if aspect is Aspect.SUIT else RED if objective.suit.red else BLACK)


def _joker(scene: Scene[View], verdict: Decided, length: int) -> str:
    """Its words and every move, in about this many characters."""
    proposal = verdict.proposal
    moves = [shorten(move, max(length // len(proposal.effects), 40)) for move in in_short(scene, proposal)]
    words = words_of(scene, proposal, min(length // 3, 80))
    # The words are all there is to a rule on the players' honour.
    done = [] if words and proposal.effects == (HouseRule(),) else moves
    told = " → ".join(filter(None, map(" ".join, (words, done))))
    name = scene.credits[proposal.claim.subject] if proposal.claim else author_of(scene, proposal)
    return f"{'❌' if not verdict.stands else '🎲' if proposal.claim else '🃏'} {name}: {told}"


def scoresheet(view: View, names: Sequence[str]) -> bytes:
    end = view.ending
    assert end is not None
    adjusted = any(score.adjusted is not None for score in end.scores)
    rows = [_row(end, seat, names[seat]) for seat in ranking(end, view.laws.lowest_wins)]
    heads = Band(24, lambda canvas, top: _column_heads(canvas, top, adjusted))
    return page([heads, stacked(rows, gap=2), *_piles(end)])


def ranking(end: Ending, lowest_wins: bool) -> list[int]:
    """The seats, winners first and then by score."""
    sign = 1 if lowest_wins else -1
    return sorted(range(len(end.scores)), key=lambda seat: (seat not in end.winners, sign * end.scores[seat].total))


def _column_heads(canvas: Canvas, top: float, adjusted: bool) -> None:
    canvas.shape(shapes.target, MARGIN + 18, top + 19, 14, colours.MUTED)
    for pile in Pile:
        left, right = (x for (on, _aspect), x in COLUMNS.items() if on is pile)
        canvas.text(pile.name, (left + right) / 2, top + 6, 13, COLOURS[pile], "centre")
    for (pile, aspect), x in COLUMNS.items():
        canvas.text(shortened(_(ASPECTS[aspect]), SMALL, 38), x, top + 21, SMALL, COLOURS[pile], "centre")
    if adjusted:
        canvas.shape(shapes.jester, _JOKER_COLUMN, top + 19, 14, colours.GOLD)


def _row(end: Ending, seat: int, name: str) -> Band:
    """One player's points. Several objectives are summed."""
    score, won = end.scores[seat], seat in end.winners
    height, size = (_SLIM_ROW, CHIP) if len(end.scores) >= BIG_TABLE else (ROW, MINI)
    mission = mission_title(end.missions[seat]) if end.missions and height == ROW else ""

    def draw(canvas: Canvas, top: float) -> None:
        canvas.panel(Box(MARGIN, top, INNER, height), colours.PANEL, 6)
        x, y = MARGIN + 5, top + height / 2
        if len(score.objectives) == 1:
            canvas.place(sprite(score.objectives[0], size, colours.PANEL), x, y - size.height / 2)
        else:
            canvas.text(f"×{len(score.objectives)}", x + size.width / 2, y, SMALL, colours.MUTED, "centre")
        x += size.width + 6
        ink = colours.GOLD if won else colours.PAPER
        canvas.text(player(name, seat, 13, 140 - x), x, y - 7 if mission else y, 13, ink)
        canvas.text(shortened(mission, SMALL, 140 - x), x, y + 8, SMALL, colours.LILAC)
        _points(canvas, score, y)
        if won:
            canvas.panel(Box(TOTAL_COLUMN - 19, top + 1, 38, height - 2), colours.GOLD, 5)
        total = _figure(score.total)
        ink = colours.TABLE if won else colours.PAPER
        canvas.text(total, TOTAL_COLUMN, y, 15 if len(total) < 4 else SMALL, ink, "centre")

    return Band(height, draw)


def _points(canvas: Canvas, score: Score, y: float) -> None:
    cells = {COLUMNS[line]: points for line, points in score.lines.items()}
    if score.adjusted is not None:
        cells[_JOKER_COLUMN] = score.adjusted
    for x, points in cells.items():
        colour = colours.MINT if points > 0 else colours.CORAL if points else colours.MUTED
        figure = _figure(points, "+")
        canvas.text(figure, x, y, 13 if len(figure) < 4 else SMALL, colour, "centre")


def _piles(end: Ending) -> list[Band]:
    """By suit, so that the scores are easy to check."""
    total = sum(map(len, end.piles.values()))
    size, columns, gap = (MINI, 13, 2) if total <= _ONE_DECK and len(end.scores) < BIG_TABLE else (CHIP, 11, 1.5)
    by_suit = {pile: sorted(cards, key=lambda card: (str(card.suit), card)) for pile, cards in end.piles.items()}
    return [titled(p.name, Spread(cards, size, columns, gap), COLOURS[p]) for p, cards in by_suit.items() if cards]


def _figure(points: int, plus: str = "") -> str:
    """A number short enough for its column, however much Jokers have multiplied it."""
    sign, amount = "−" if points < 0 else plus if points else "", abs(points)
    if amount >= 1_000_000:
        return f"{sign}{amount // 1_000_000}M"
    return sign + (f"{amount // 1000}k" if amount >= 10_000 else str(amount))
