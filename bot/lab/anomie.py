"""What the lab measures in Anomie."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import fmean
from typing import cast

from bot.engine.anomie.events import JokerLaid, Played
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.parts import nested
from bot.engine.anomie.moves import House
from bot.engine.cards import JOKER
from bot.engine.errors import MalformedError, excerpt
from bot.lab.figures import Figure, Observation
from bot.lab.trial import WIN_SHARE, HouseRule, Subject, Trial, observe_winners
from bot.players.anomie import PLAYERS

SEAT_SHARE = Figure(
    "win_share_by_seat",
    "Share of wins by seat",
    rate=True,
    words=("harder on the first seat", "kinder to the first seat"),
)
SCORE = Figure("score", "Score", per_player=True)
SPREAD = Figure("score_spread", "Highest score less lowest", words=("closer", "less close"))
TURNS = Figure("turns", "Turns a game", words=("shorter", "longer"))
FEWEST = Figure("fewest_turns", "Cards laid by whoever lays fewest")
HALFWAY = Figure("halfway_leader_share", "Share of wins for the leader at halfway", rate=True)
FULFILLED = Figure("fulfilled", "Missions fulfilled", rate=True, per_player=True)
MISSIONS = Figure("mission_success", "Success by mission", rate=True)
JOKER_SHARE = Figure("joker_share", "Seats that laid a Joker", rate=True)
JOKER_WINS = Figure("win_share_by_joker", "A seat's share of wins, with a Joker or without", rate=True)
JOKER_SWING = Figure("joker_swing", "Points that a Joker gains on the average rival")
JOKER_UPSETS = Figure("joker_lead_changes", "Jokers that change who leads", rate=True)


def observe(trial: Trial, seats: list[int]) -> Iterator[Observation]:
    report = trial.game.report()
    scores, winners = report["scores"], report["winners"]
    shares = [1 / len(winners) if seat in winners else 0 for seat in range(len(seats))]
    yield from observe_winners(trial, seats)
    yield from (Observation(SCORE, scores[seat], player) for player, seat in enumerate(seats))
    yield from (Observation(SEAT_SHARE, share, seat) for seat, share in enumerate(shares))
    yield Observation(SPREAD, max(scores) - min(scores))
    laid = Counter(event.seat for event in trial.events if isinstance(event, Played))
    yield Observation(TURNS, laid.total())
    yield Observation(FEWEST, min(laid[seat] for seat in seats))
    yield from _jokers(trial, shares)
    if missions := report.get("missions"):
        yield from (Observation(FULFILLED, seat in winners, player) for player, seat in enumerate(seats))
        yield from (Observation(MISSIONS, seat in winners, mission) for seat, mission in enumerate(missions))
    else:
        halfway = next(islice(trial.replay(), max(len(trial.moves) // 2 - 1, 0), None))
        leaders = _leaders(cast(Anomie, halfway))
        yield Observation(HALFWAY, sum(shares[seat] for seat in leaders) / len(leaders))


def _leaders(game: Anomie) -> list[int]:
    scores = game.state.totals()
    best = min(scores) if game.state.laws.lowest_wins else max(scores)
    return [seat for seat, score in enumerate(scores) if score == best]


def _jokers(trial: Trial, shares: list[float]) -> Iterator[Observation]:
    """Who had one, how they fared, and what each Joker did to the standings at the time."""
    plays = (event for event in trial.events if isinstance(event, Played))
    players = {play.seat for play in plays if play.card == JOKER or isinstance(play, JokerLaid)}
    yield Observation(JOKER_SHARE, len(players) / len(shares))
    for seat, share in enumerate(shares):
        yield Observation(JOKER_WINS, share, "with" if seat in players else "without")
    before: Anomie | None = None
    for game in cast(Iterator[Anomie], trial.replay()):
        if game.joker and not before:
            before = game.copy()
        elif before and before.joker and not game.joker:
            gains = [now - then for now, then in zip(game.state.totals(), before.state.totals(), strict=True)]
            own = gains.pop(before.joker.seat)
            yield Observation(JOKER_SWING, own - fmean(gains))
            yield Observation(JOKER_UPSETS, _leaders(game) != _leaders(before))
            before = None


def read_rule(text: str) -> HouseRule:
    # Only a run with house rules needs the reader, and never its workers.
    from bot import reader
    from bot.show.anomie.effects import describe, explain

    def in_words(effects: Iterable[fx.Effect]) -> str:
        # A house rule names no player.
        return " ".join(describe(effect, ("",), 0) for effect in effects)

    reading = reader.read_rule(text)
    if reading.doubt:
        hint = next((f" The nearest rule is: {in_words(guess)}" for guess in reader.suggest_rule(text)), "")
        raise MalformedError(f"The rule {excerpt(text)} cannot be read outright. {explain(reading.doubt)}{hint}")
    if any(isinstance(effect, fx.HouseRule | fx.Dare) for effect in nested(reading.effects)):
        raise MalformedError(f"The rule {excerpt(text)} needs people to keep or judge it, so it cannot be simulated.")
    return HouseRule(text, in_words(reading.effects), str(House(reading.effects)))


SUBJECT = Subject(PLAYERS, observe, (WIN_SHARE, SEAT_SHARE, SPREAD), read_rule)
