"""What the lab measures in Anomie."""

from collections.abc import Iterator

from bot.engine.anomie.events import Played
from bot.lab.figures import Figure, Observation
from bot.lab.trial import WIN_SHARE, Subject, Trial, observe_winners
from bot.players.anomie import PLAYERS

SEAT_SHARE = Figure("win_share_by_seat", "Share of wins by seat", rate=True)
SCORE = Figure("score", "Score", per_player=True)
SPREAD = Figure("score_spread", "Highest score less lowest")
TURNS = Figure("turns", "Turns a game")
HALFWAY = Figure("halfway_leader_share", "Share of wins for the leader at halfway", rate=True)
FULFILLED = Figure("fulfilled", "Missions fulfilled", rate=True, per_player=True)
MISSIONS = Figure("mission_success", "Success by mission", rate=True)


def observe(trial: Trial, seats: list[int]) -> Iterator[Observation]:
    report = trial.game.report()
    scores, winners = report["scores"], report["winners"]
    shares = [1 / len(winners) if seat in winners else 0 for seat in range(len(seats))]
    yield from observe_winners(trial, seats)
    yield from (Observation(SCORE, scores[seat], player) for player, seat in enumerate(seats))
    yield from (Observation(SEAT_SHARE, share, seat) for seat, share in enumerate(shares))
    yield Observation(SPREAD, max(scores) - min(scores))
    yield Observation(TURNS, sum(isinstance(event, Played) for event in trial.events))
    if missions := report.get("missions"):
        yield from (Observation(FULFILLED, seat in winners, player) for player, seat in enumerate(seats))
        yield from (Observation(MISSIONS, seat in winners, mission) for seat, mission in enumerate(missions))
    else:
        leaders = _halfway_leaders(trial)
        yield Observation(HALFWAY, sum(shares[seat] for seat in leaders) / len(leaders))


def _halfway_leaders(trial: Trial) -> list[int]:
    game = type(trial.game)(trial.game.seats, trial.game.options, trial.game.seed, rules=trial.game.version)
    for move in trial.moves[: len(trial.moves) // 2]:
        game.play(move)
    scores = game.report()["scores"]
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


SUBJECT = Subject(PLAYERS, observe, (WIN_SHARE, SEAT_SHARE, SPREAD))
