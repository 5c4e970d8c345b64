"""No legal game may take long to load. Work is counted in function calls, so the machine's speed does not matter.

COST_SEARCH=200 tries that many games in place of the usual few.
"""

import cProfile
import os
from contextlib import suppress
from random import Random

import pytest

from bot.engine.anomie import moves as mv
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, Match, MoveCards, Party, Place, Take, Transfer, Zone
from bot.engine.anomie.joker.idioms import DECK, GONE, IN, OUT, hand, move, objectives, top
from bot.engine.cards import JOKER, Suit
from bot.engine.errors import IllegalMoveError
from tests.engine.anomie import made_up
from tests.engine.support import claims, fouling

MOST_IN_A_MOVE = 300_000
MOST_IN_A_GAME = 2_000_000
NEW = Place(Zone.NEW)
JOKERS = move(Cards(NEW, Take.RANDOM, 30, Match(ranks=(0,))), hand())
OBJECTIVES = move(top(DECK, 40), objectives())
DOUBLE_IN = MoveCards((Transfer(Cards(IN), IN, copy=True),))
RECOUNTS = tuple(fx.CountAs(Suit(one), Suit(other)) for one, other in ((1, 3), (3, 4), (4, 2), (2, 1)))


def work(function, *args):
    profile = cProfile.Profile()
    profile.runcall(function, *args)
    return sum(entry.callcount for entry in profile.getstats())


def joker(game, *effects):
    game.play(mv.Play(0, JOKER, fx.Pile.IN, mv.Power()))
    game.play(mv.Propose(0, effects))


def with_a_joker(rules):
    games = (Anomie(4, {"decks": 2}, seed, rules=rules) for seed in range(100))
    return next(game for game in games if JOKER in game.view(0).hand)


def test_asking_who_leads_a_hundred_times_costs_about_as_much_as_an_ordinary_game():
    """With 41 objectives, 170 cards on a pile and 20 changes of suit, each answer once scored everything afresh."""

    def costly(game):
        joker(game, JOKERS, move(hand(Party.OTHERS), GONE), OBJECTIVES, move(DECK, IN), DOUBLE_IN)
        for _ in range(5):
            joker(game, *RECOUNTS, fx.ExtraTurns(turns=2))
        for _ in range(20):
            joker(game, *(fx.Points(Party.MOST_POINTS, -n) for n in range(2, 7)))
        joker(game, fx.EndGame())
        game.report()

    def ordinary(game):
        while not game.over:
            game.play(game.view(game.prompts()[0].seat).moves[0])

    game = with_a_joker(rules=1)
    assert work(costly, game) < 5 * work(ordinary, with_a_joker(rules=1))
    # As the first release scored it.
    assert game.outcome().scores == (4446, 116, 110, 116)


def heavy_ideas(rng):
    """Effects that make the table large, and effects whose cost grows with it."""
    everywhere = Place(Zone.ANYWHERE)
    like = Match(like=fx.Aspect.RANK, whose=Party.EACH)
    return [
        move(top(DECK, 6), objectives(Party.EACH)),
        MoveCards((Transfer(Cards(everywhere), rng.choice([IN, OUT, DECK, objectives(Party.EACH)]), copy=True),)),
        MoveCards((Transfer(Cards(NEW), GONE),) * 2),
        MoveCards((Transfer(Cards(everywhere, Take.HALF, match=like), Place(Zone.BACK), fx.Order.SHUFFLED),) * 4),
        move(Cards(IN, Take.PICKED, 40), OUT),
        move(top(IN), OUT),
        fx.Worth(2, who=(rng.randrange(4),)),
        fx.Points(Party.MOST_POINTS, -1, payer=Party.EACH, per=Cards(objectives(Party.LEAST_POINTS))),
        fx.If(fx.Is(Party.ME, Party.MOST_POINTS), (fx.PoolScores(Party.EACH),)),
        fx.ShowScores(),
        fx.ForEach((fx.Points(Party.ACTOR, 1, per=Cards(everywhere, match=like)),)),
        fx.Show(Cards(everywhere), Party.EACH),
        fx.Empower(fx.ANY, 0),
        *(made_up.effect(rng) for _ in range(8)),
    ]


def greedy_game(seed):
    """The log of a game in which every Joker tries to do as much as it can, as often as it can."""
    rng = Random(seed)
    options = {"decks": 2, "joker": "spree", "joker_deal": "each"}
    start = Anomie(rng.choice((4, 12)), options, seed, rules=Anomie.rules_version)
    game, log = start.copy(), []
    ideas = [idea for idea in rng.sample(heavy_ideas(rng), 8) if not isinstance(idea, fx.EndGame)]

    def attempt(move):
        with suppress(IllegalMoveError):
            game.play(move)
            log.append(move)

    while not game.over:
        seat = game.prompts()[0].seat
        if game.joker and not game.joker.resolution:
            attempt(mv.Go(seat))
            for _ in range(fx.MAX_SPREE_EFFECTS):
                several = tuple(rng.choices(ideas, k=fx.MAX_NESTED - 1))
                attempt(mv.Add(seat, (rng.choice([fx.When(several), fx.Dare(several, times=None), *several]),)))
            attempt(mv.Stop(seat))
        elif (dares := claims(game, seat)) and rng.random() < 0.5:
            attempt(mv.Claim(seat, rng.choice(dares), seat))
        else:
            moves = game.legal_moves(seat)
            attempt(next((move for move in moves if getattr(move, "power", None) == mv.Power()), moves[0]))
    return start, log


@pytest.mark.parametrize("seed", range(int(os.environ.get("COST_SEARCH", "2"))))
def test_no_game_found_takes_much_work_to_replay(seed):
    game, log = greedy_game(seed)
    costs = [work(game.play, move) for move in log]
    costs.append(work(game.view, 0))
    assert max(costs) < MOST_IN_A_MOVE
    assert sum(costs) < MOST_IN_A_GAME


def test_a_version_1_game_is_refused_past_its_limit_of_work():
    """Copies sent out of the game once let the table grow without end."""
    everything = Cards(Place(Zone.GONE))
    heavy = (
        move(Cards(NEW), GONE),
        MoveCards((Transfer(everything, Place(Zone.BACK), fx.Order.SHUFFLED),) * 4),
        fx.Show(everything, Party.EACH),
        move(Cards(NEW, Take.RANDOM, 1, Match(ranks=(0,))), hand()),
        fx.ExtraTurns(turns=2),
    )

    def until_refused(game):
        with fouling("as much as one game allows"):
            for _ in range(150):
                joker(game, *heavy)

    game = with_a_joker(rules=1)
    assert work(until_refused, game) < MOST_IN_A_GAME
    game.play(mv.GiveUp(0))
