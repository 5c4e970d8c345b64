"""Computer anomists: good moves in plain positions, and legal ones in absurd positions."""

from random import Random

import pytest

from bot.engine.anomie.events import Played, Proposed
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Party, Pile, Place, Take, Zone
from bot.engine.anomie.joker.idioms import DECK, GONE, IN, OUT, hand, move, objectives, top
from bot.engine.anomie.moves import Add, Ballot, Go, House, Panel, Play, Power, Propose, Run, Stop, Vote
from bot.engine.cards import JOKER, parse_card
from bot.engine.contract import Company
from bot.engine.dice import Dice
from bot.lab.trial import Trial
from bot.players.anomie import PLAYERS
from bot.players.anomie.conduct import repertoire
from bot.players.anomie.table import after, caused_by, remembered, transferred
from bot.players.anomie.world import THEORIES, World, suspicions
from bot.players.contract import LEVELS
from tests.engine.anomie import made_up
from tests.engine.support import anomie, is_legal

every_level = pytest.mark.parametrize("level", LEVELS)
thinkers = pytest.mark.parametrize("level", ["casual", "sharp"])
LAY_JOKER = Play(0, JOKER, Pile.IN, Power())


def position(hand, options=None, missions=None, **stacks):
    """Seat 0, whose objective is 7H, is to play."""
    layout = {
        "hands": [hand.split(), ["2C"], ["3C"], ["4C"]],
        "objectives": [["7H"], ["9C"], ["4S"], ["10S"]],
        "missions": missions,
    } | {name.rstrip("_"): cards.split() for name, cards in stacks.items()}
    return Anomie(4, options, position=layout)


def midgame(**options):
    return position("JOKER JD QD", options, deck="KD AD KS 5H QS 6C AS", in_="8S 9D 2H JS 6D", out="7C 3H AH 8C 5S 4D")


def choice(level, game, seat=0):
    return Trial(game).next_move({seat: PLAYERS[level]})


@thinkers
def test_a_card_of_its_own_rank_goes_in(level):
    assert choice(level, position("7D")) == Play(0, parse_card("7D"), Pile.IN)


@thinkers
def test_a_mission_to_come_last_sends_it_out_instead(level):
    game = position("7D", {"missions": "all"}, ["last", "tied", "tied", "tied"])
    assert choice(level, game) == Play(0, parse_card("7D"), Pile.OUT)


@thinkers
def test_a_jack_digs_for_the_best_run(level):
    game = position("JC", {"runs": "fixed"}, out="5S 6S 7D 7S 8S 9S")
    assert choice(level, game) == Play(0, parse_card("JC"), Pile.IN, Power(run=Run(2, 2)))


def test_random_reaches_every_legal_move():
    game = position("JC 5D", {"runs": "any"}, in_="2D", out="5S 6S 7D")
    chosen = {PLAYERS["random"](game.view(0), [], Company(), Dice(0, roll)) for roll in range(200)}
    assert chosen == set(game.legal_moves(0))


def test_an_objective_is_inferred_from_play():
    plays = {Pile.IN: "2S 5S KS 9H", Pile.OUT: "2H 3D 5C 6C 8H"}
    events = [Played(1, parse_card(card), pile) for pile, cards in plays.items() for card in cards.split()]
    weights = suspicions(position("7D").view(0), events)[1]
    assert THEORIES[weights.index(max(weights))][1] == parse_card("9S")


def assert_foreseen(game, foreseen):
    """Both piles hold what the player expected, the Joker aside."""
    for spot, cards in remembered(game.view(0)).items():
        if spot.zone in (Zone.IN, Zone.OUT):
            seen = [card for card in foreseen[spot] if card]
            assert len(cards) == len(foreseen[spot])
            assert set(seen) <= {piece.card for piece in game.state.layout[spot]}


def test_jacks_queens_and_aces_are_foreseen_as_the_engine_plays_them():
    game = position("JD QD AD", {"runs": "any"}, in_="8S 9D 2H", out="7C 3H AH 8C")
    view = game.view(0)
    for play in game.legal_moves(0):
        twin = game.copy()
        twin.play(play)
        assert_foreseen(twin, after(remembered(view), caused_by(view, remembered(view), play)))


def test_every_trick_is_foreseen_as_the_engine_plays_it():
    game = midgame()
    table = remembered(game.view(0))
    for family in repertoire(0, 4):
        for trick in family:
            assert_foreseen(game.rehearse((trick,)), after(table, transferred(table, 0, trick)))


@every_level
@pytest.mark.parametrize("joker", ["one_move", "spree"])
def test_a_refused_joker_is_not_proposed_again(level, joker):
    trial = Trial(midgame(joker=joker), Company(frozenset({1, 2, 3})))
    trial.play(LAY_JOKER)
    for _ in range(3):
        trial.run({0: PLAYERS[level]})
        for seat in (1, 2):
            trial.play(Vote(seat, Ballot.OBJECT))
    proposals = [event.proposal for event in trial.events if isinstance(event, Proposed)]
    assert [proposal.panel for proposal in proposals] == [Panel((1, 2, 3))] * 3
    effects = [effect for proposal in proposals for effect in proposal.effects]
    assert len(set(effects)) == len(effects)


@every_level
def test_jokers_vary(level):
    game = midgame()
    game.play(LAY_JOKER)
    assert len({PLAYERS[level](game.view(0), [], Company(), Dice(0, roll)) for roll in range(20)}) >= 5


@thinkers
def test_jokers_serve_the_objective(level):
    game = midgame()
    game.play(LAY_JOKER)

    def lead(position):
        mine, *others = position.report()["scores"]
        return mine - sum(others) / 3

    proposals = [PLAYERS[level](game.view(0), [], Company(), Dice(0, roll)) for roll in range(10)]
    assert sum(lead(game.rehearse(proposal.effects)) > lead(game) for proposal in proposals) >= 8


@every_level
@pytest.mark.parametrize(("effect", "ballot"), [(move(IN, GONE), Ballot.ALLOW), (fx.HouseRule(), Ballot.ABSTAIN)])
def test_a_computer_in_a_voters_seat_allows_only_a_plain_move(level, effect, ballot):
    game = midgame()
    game.play(LAY_JOKER)
    game.play(Propose(0, (effect,), Panel((1,))))
    assert choice(level, game, seat=1) == Vote(1, ballot)


@every_level
def test_a_spree_that_a_person_began_is_put_to_the_table_as_it_stands(level):
    game = midgame(joker="spree")
    for made in (LAY_JOKER, Go(0), Add(0, (fx.Reverse(),))):
        game.play(made)
    assert choice(level, game) == Stop(0)


NEW = Place(Zone.NEW)
MAYHEM = {
    "twenty objectives": (move(top(NEW, 20), objectives((1,))),),
    "no objectives": (move(objectives(Party.EACH), GONE),),
    "sixty cards": (move(top(NEW, 30), hand((1,))),) * 2,
    "closed and powerless": (fx.ClosePile(Pile.IN, Party.EACH, None), fx.PowerOff((11, 13))),
    "protected": (fx.Protect(Party.EACH), move(top(NEW, 8), DECK)),
    "new values": (fx.Worth(-10), fx.Worth(10), fx.Worth(10), fx.LowestWins(), fx.OpenHand(Party.EACH)),
    "everyone picks": (move(Cards(hand(Party.EACH), Take.PICKED, picker=Party.OWNERS_LEFT), OUT),),
    "a pick from the deck": (move(Cards(DECK, Take.PICKED, 2), objectives()),),
    "nothing left": (move(IN, GONE), move(OUT, GONE), move(DECK, GONE)),
}


@every_level
@pytest.mark.parametrize("mayhem", MAYHEM)
def test_they_play_on_after_any_joker(level, mayhem):
    trial = Trial(position("JOKER JOKER JD QD", {"runs": "fixed"}, deck="KD AD 5H", in_="8S 9D", out="7C 3H"))
    trial.play(LAY_JOKER)
    trial.play(Propose(0, MAYHEM[mayhem]))
    trial.run(dict.fromkeys(range(4), PLAYERS[level]))
    assert trial.game.over


@pytest.mark.parametrize("level", ["casual", "sharp"])
@pytest.mark.parametrize(
    ("then", "pile"),
    [
        (fx.Points(fx.Party.ACTOR, -9), fx.Pile.OUT),
        (fx.Points(fx.Party.ALL_BUT_ACTOR, -9), fx.Pile.IN),
        (idioms.move(idioms.IN, idioms.GONE), fx.Pile.OUT),
    ],
)
def test_it_allows_for_what_a_rule_would_do(level, then, pile):
    """With no rule, its heart would go on IN."""
    game = anomie("5H | | |", in_="2H 3H 4H 6H 8H", objectives="KH | 9C | JS | QC")
    game.play(House((fx.When((then,), pile=fx.Pile.IN),)))
    assert Trial(game).next_move({0: PLAYERS[level]}).pile is pile


@pytest.mark.parametrize("level", PLAYERS)
def test_it_plays_on_under_any_rules_that_a_table_can_make(level):
    for seed in range(2):
        rng = Random(seed)
        trial = Trial(Anomie(4, {"length": "short", "runs": rng.choice(["off", "any"])}, seed, rules=2))
        trial.play(House((fx.Empower(fx.Match(ranks=(2, 3, 4)), rng.choice((0, 1, 11, 12, 13))),)))
        while len(trial.moves) < fx.MAX_HOUSE_RULES:
            if is_legal(trial.game, rule := House((made_up.of(rng.choice([fx.When, fx.When, fx.Forbid]), rng),))):
                trial.play(rule)
        trial.run(dict.fromkeys(range(4), PLAYERS[level]))
        assert trial.game.over


@pytest.mark.parametrize("level", PLAYERS)
def test_it_leaves_the_jokers_that_were_dealt_one_each(level):
    trial = Trial(Anomie(4, {"joker_deal": "each", "length": "short"}, 3))
    trial.run(dict.fromkeys(range(4), PLAYERS[level]))
    assert {event.seat for event in trial.events if isinstance(event, Played) and not event.card.suit} == {0, 1, 2, 3}


@pytest.mark.parametrize("power", [12, 13])
def test_thinking_is_bounded_however_many_moves_there_are(monkeypatch, power):
    game = Anomie(12, {"runs": "any"}, 1, rules=3)
    stacked = (move(top(NEW, 30), IN), move(top(NEW, 30), OUT), fx.HandSize(10), fx.Empower(fx.ANY, power))
    game.play(House(stacked))
    weighed, scores_after = [], World.scores_after
    monkeypatch.setattr(World, "scores_after", lambda *args: weighed.append(1) or scores_after(*args))
    assert is_legal(game, choice("sharp", game))
    assert len(weighed) < 200 < len(game.legal_moves(0))


@pytest.mark.parametrize("seats", [4, 7, 12])
def test_nobody_sits_and_watches_a_party(seats):
    def laid(seed, rules):
        trial = Trial(Anomie(seats, {"joker_deal": "each", "length": "short"}, seed, rules=rules))
        trial.run(dict.fromkeys(range(seats), PLAYERS["random"]))
        return [sum(isinstance(e, Played) and e.seat == seat for e in trial.events) for seat in range(seats)]

    assert min(min(laid(seed, rules=3)) for seed in range(3)) >= 4
    assert min(min(laid(seed, rules=2)) for seed in range(3)) < 4
