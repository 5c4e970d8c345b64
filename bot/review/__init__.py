"""What Bleeder's deals and patients allow. Work is counted in steps, so each answer is the same on any machine."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import cast

from bot.domain.tables import Review
from bot.engine.bleeder.game import SEATS, Bleeder
from bot.engine.bleeder.moves import Move, Play
from bot.engine.bleeder.options import Rules
from bot.engine.cards import Card
from bot.engine.contract import Company
from bot.engine.dice import Dice
from bot.engine.options import Options
from bot.players.bleeder import PLAYERS
from bot.review.search import OutOfStepsError, Search

STEPS = 60_000
"""For a par, and again for a turning point and for a better card. One search may take half of what is left."""
ODDS_GAMES = 60


def review(start: Bleeder, moves: Sequence[str]) -> Review:
    """`start` is the game as dealt, and is left so."""
    game, turns = start.copy(), [start]
    for move in moves:
        game.play(game.parse_move(move))
        if game.turn > turns[-1].turn:
            turns.append(game.copy())
    par, proved = _par(start, game)
    if game.won is False and (slipped := _last_winnable(turns)):
        swap = _swap(slipped, game.reveals[slipped.turn - 1].cards)
        return Review(par, proved, slipped.turn, slipped.moves_made, swap)
    return Review(par, proved)


def winnable(start: Bleeder) -> bool:
    """Whether a winning line was found."""
    return bool(_Solver().can_win(start))


def odds(options: Options) -> float | None:
    """Roughly how often four `sharp` computers save a patient of the table's own making. None for any other game."""
    rules = Rules.of(options)
    if rules.patient or not rules.complications:
        return None
    return save_rate(tuple(sorted(options.items())), ODDS_GAMES, "odds")


@lru_cache(maxsize=256)
def save_rate(options: tuple[tuple[str, int | str], ...], games: int, seed: str) -> float:
    deals = (Bleeder(SEATS, dict(options), f"{seed}/{number}") for number in range(games))
    return sum(bool(played_by_computers(deal, to_the_end=False).won) for deal in deals) / games


def played_by_computers(start: Bleeder, to_the_end: bool = True) -> Bleeder:
    """A copy, played by four `sharp` computers to the end or else until the result is certain."""
    game, company, dice = start.copy(), Company(), Dice(start.seed, "computers")
    while not game.over and (to_the_end or game.won is None):
        moves = (PLAYERS["sharp"](game.view(prompt.seat), (), company, dice) for prompt in game.prompts())
        game.play(cast(Move, next(move for move in moves if move)))
    return game


class _Solver:
    """Searches that share one allowance of steps."""

    def __init__(self) -> None:
        self._steps = STEPS

    def best(self, game: Bleeder, goal: int, alive: bool) -> Bleeder | None:
        """The end of a line that closes `goal` wounds, as the engine plays it, or None if there is no such line."""
        search = Search(game, goal, alive)
        try:
            line = search.run(self._steps // 2)
        finally:
            self._steps -= search.steps
        if line is None:
            return None
        end = game.copy()
        for play in line:
            end.play(play)
        return end

    def can_win(self, game: Bleeder) -> bool | None:
        """None if it could not be settled."""
        if game.won is False:
            return False
        if game.rules.as_printed:
            # The search closes wounds, and here they must stay open.
            return played_by_computers(game).won or None
        with suppress(OutOfStepsError):
            # Without the blood there is far less to rule out.
            end = self.best(game, game.rules.wounds_to_close, alive=False)
            if end and not end.won:
                end = self.best(game, game.rules.wounds_to_close, alive=True)
            return False if end is None else end.won or None
        return None


def _par(start: Bleeder, played: Bleeder) -> tuple[int, bool]:
    """The most wounds that were or can be closed, and whether more is ruled out. A line that wins comes first."""
    solver, proved, closed = _Solver(), True, played.view().closed
    alive = bool(start.rules.blood and not start.rules.as_printed and (played.won or solver.can_win(start)))
    for goal in range(start.prognosis.most, closed, -1):
        try:
            end = solver.best(start, goal, alive)
        except OutOfStepsError:
            proved = False
        else:
            if end:
                return end.view().closed, proved and end.view().closed == goal
    return closed, proved


def _last_winnable(turns: list[Bleeder]) -> Bleeder | None:
    """The start of a turn with a winning line, where the next is proved to have none."""
    solver, next_is_lost = _Solver(), False
    for game in reversed(turns):
        if verdict := solver.can_win(game):
            return game if next_is_lost else None
        next_is_lost = verdict is False
    return None


def _swap(start: Bleeder, cards: Sequence[Card]) -> tuple[str, str] | None:
    """One of this turn's cards, and another from its hand with which there would still have been a winning line."""
    solver = _Solver()
    for seat, card in ((seat, card) for seat, hand in enumerate(start.hands) for card in hand if card not in cards):
        game = start.copy()
        for other, played in enumerate(cards):
            game.play(Play(other, card if other == seat else played))
        if solver.can_win(game):
            return str(cards[seat]), str(card)
    return None
