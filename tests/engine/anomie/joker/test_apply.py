"""Jokers that change scores, turns and settings."""

import pytest

from bot.engine.anomie.events import Rolled, ScoresShown, Skipped
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, Party, Pile
from bot.engine.anomie.joker.idioms import GONE, IN, LAID, hand, move, objectives, take_back
from bot.engine.anomie.moves import Add, Propose
from bot.engine.cards import ACE, JACK, KING, QUEEN, Card, Suit
from tests.engine.support import anomie, fouling, free_move, play, where

ME, HEARTS = Party.ME, fx.Match(suits=(Suit.HEARTS,))


def table(**changed):
    """Scores stand at 3, 3, -2 and -1."""
    hands = "JOKER 2C 3C 4C | KC 5C 6C | JOKER 7C 8C | JC 2S 3S"
    return anomie(hands, **{"in_": "2H 9D* KH 7S", "out": "3D 4H"} | changed)


def after(*effects, **changed):
    game = table(**changed)
    free_move(game, *effects)
    return game


def turns(game, count):
    seats = []
    for _ in range(count):
        seats.append(game.view().turn)
        game.play(game.timeout_move(seats[-1]))
    return seats


@pytest.mark.parametrize(
    ("effect", "scores"),
    [
        (fx.HouseRule(), [3, 3, -2, -1]),
        (fx.Points(Party.OTHERS, -2), [3, 1, -4, -3]),
        (fx.Points(ME, 2, payer=Party.EACH), [9, 1, -4, -3]),
        (fx.Points(ME, 5, per=Cards(IN, match=HEARTS)), [13, 3, -2, -1]),
        (fx.Points(Party.MOST_POINTS, -1), [2, 2, -2, -1]),
        (fx.Multiply(Party.EACH, -2), [-6, -6, 4, 2]),
        (fx.Multiply(Party.EACH, over=2), [1, 1, -1, 0]),
        (fx.SetScore((2,), 10), [3, 3, 10, -1]),
        (fx.SwapScores(ME, Party.LEAST_POINTS), [-2, 3, 3, -1]),
        (fx.PoolScores((0, 3)), [2, 3, -2, 2]),
        (fx.Worth(2, HEARTS), [4, 3, -5, -2]),
        (fx.Worth(0, pile=Pile.OUT), [5, 3, 1, 1]),
        (fx.Worth(-1, line=fx.Aspect.RANK, who=ME), [-3, 3, -2, -1]),
        (fx.Worth(0, fx.Match(face=fx.Face.DOWN)), [3, 0, -2, -2]),
        (fx.CountAs(Suit.DIAMONDS, Suit.HEARTS), [4, 3, -2, 1]),
    ],
    ids=str,
)
def test_scores(effect, scores):
    assert after(effect).report()["scores"] == scores


@pytest.mark.parametrize(("how", "faces"), [({"die": 4}, {1, 2, 3, 4}), ({"coin": True}, {1, -1})])
def test_points_by_chance(how, faces):
    seen = set()
    for seed in range(25):
        game = table(seed=seed)
        rolled = free_move(game, fx.Points(ME, 10, **how))[-1]
        assert isinstance(rolled, Rolled)
        assert game.report()["scores"][0] == 3 + 10 * rolled.value
        seen.add(rolled.value)
    assert seen == faces


def test_ruling_joker_scores_apply_to_the_final_score_in_the_order_played():
    double, gift = fx.Multiply(ME, 2), fx.Points(ME, 10)
    assert after(double, gift).report()["scores"][0] == 16
    game = after(gift, double)
    assert game.report()["scores"][0] == 26
    play(game, "1 play 5C in", "2 play 7C in")
    assert game.report()["scores"][0] == 32


def test_card_values_change_twenty_times_in_a_game_at_most():
    game = table(joker="spree")
    play(game, "0 play JOKER out free", "0 go", Add(0, (fx.Worth(1),) * 12), "0 stop", "1 play 5C in")
    play(game, "2 play JOKER out free", "2 go", Add(2, (fx.Worth(1),) * 8))
    with fouling("20 times in a game"):
        play(game, Add(2, (fx.CountAs(Suit.CLUBS, Suit.HEARTS),)))


def test_scores_stop_at_a_million():
    assert after(fx.Points(ME, 1000), *[fx.Multiply(ME, 10)] * 4).report()["scores"][0] == 1_000_000


@pytest.mark.parametrize(
    ("effect", "order"),
    [
        (fx.Skip(Party.LEFT), [2, 3, 0, 1, 2]),
        (fx.Skip(Party.OTHERS, 2), [0, 0, 1, 2, 3]),
        (fx.ExtraTurns(ME, 2), [0, 0, 1, 2, 3]),
        (fx.ExtraTurns((2,)), [1, 2, 2, 3, 0]),
        (fx.Reverse(), [3, 2, 1, 0, 3]),
    ],
    ids=str,
)
def test_turns(effect, order):
    assert turns(after(effect), 5) == order


def test_a_skip_is_announced():
    assert free_move(table(), fx.Skip((1, 2)))[-2:] == [Skipped(1), Skipped(2)]


def test_ruling_no_endless_game_skips_and_extra_turns_reach_two_rounds():
    seat = after(*[fx.Skip((3,), 2), fx.ExtraTurns((3,), 2)] * 2).view().seats[3]
    assert (seat.skips, seat.extra_turns) == (2, 2)


@pytest.mark.parametrize(("length", "then"), [(1, (Pile.IN, Pile.OUT)), (2, (Pile.OUT,)), (None, (Pile.OUT,))])
def test_a_closed_pile(length, then):
    game = after(fx.ClosePile(Pile.IN, turns=length))
    with fouling("closed that pile"):
        play(game, "1 play 5C in")
    play(game, "1 play 5C out")
    assert game.view().seats[1].may_lay_on == then


def test_ruling_no_endless_game_a_restriction_that_leaves_no_move_lapses():
    game = after(fx.ClosePile(Pile.IN, turns=None), fx.ClosePile(Pile.OUT, turns=None))
    assert game.view().seats[1].may_lay_on == (Pile.OUT,)


@pytest.mark.parametrize(
    ("effects", "winners"),
    [
        ((fx.EndGame(),), (0, 1)),
        ((fx.EndGame((3,)),), (3,)),
        ((fx.LowestWins(), fx.EndGame()), (2,)),
    ],
)
def test_ending_the_game(effects, winners):
    game = after(*effects)
    assert (game.outcome().winners, game.outcome().gifted) == (winners, True)
    assert where(game)["out"] == "JOKER 3D 4H"


def test_an_open_hand():
    seats = after(fx.OpenHand(Party.LEFT)).view().seats
    assert [str(seat.open_hand) for seat in seats] == ["None", "(5C, 6C, KC)", "None", "None"]


def test_a_protected_objective_is_safe_from_kings_and_jokers():
    game = after(fx.Protect(), move(objectives(Party.EACH), GONE))
    with fouling("not protected"):
        play(game, "1 play KC in target 0")
    play(game, "1 play 5C in")
    with fouling("protected objective"):
        free_move(game, move(objectives((0,)), GONE))
    assert where(game)["objectives"] == "7H | 9C | 4S | 10D"


def test_a_power_switched_off():
    with fouling("no power"):
        play(after(fx.PowerOff((13,))), "1 play KC in target 0")


def test_hand_size():
    game = after(fx.HandSize(5, ME), fx.HandSize(1, Party.LEFT), deck="5S 6S 8S 9S")
    play(game, "1 play 5C in")
    assert [seat.cards for seat in game.view().seats] == [5, 2, 3, 3]


def test_a_house_rule_moves_nothing_and_stays_listed():
    assert [decree.effect for decree in after(fx.HouseRule()).view().laws.decrees] == [fx.HouseRule()]


def test_swapped_seats_change_the_order_of_play_and_who_is_on_whose_left():
    game = after(fx.SwapSeats(ME, (2,)), fx.Points(Party.LEFT, 100))
    assert (game.view().order, game.report()["scores"][3]) == ((2, 1, 0, 3), 99)
    assert turns(game, 4) == [3, 2, 1, 0]


def test_someone_who_sits_out_is_passed_over_and_still_scores():
    game = after(fx.SitOut((1,)))
    assert game.view().seats[1].sits_out
    assert turns(game, 9) == [2, 3, 0] * 3
    assert (game.over, where(game)["hands"], len(game.outcome().scores)) == (True, "| KC 5C 6C | |", 4)


def test_the_last_player_left_plays_on():
    assert turns(after(fx.SitOut(Party.EACH)), 3) == [0, 0, 0]


def test_sitting_out_everyone_who_has_cards_is_ending_the_game():
    game = anomie("JOKER | 2C | 3C |", joker_reach="cards")
    with fouling("the game's end"):
        free_move(game, fx.SitOut((1, 2)))


def test_a_look_at_the_scores_is_private_unless_it_is_for_everyone():
    game = table()
    assert not any(isinstance(event, ScoresShown) for event in free_move(game, fx.ShowScores()))
    assert [game.view(seat).standings for seat in (0, 1, None)] == [ScoresShown((3, 3, -2, -1)), None, None]
    assert free_move(table(), fx.ShowScores(Party.EACH))[-1] == ScoresShown((3, 3, -2, -1))


@pytest.mark.parametrize(("who", "hands"), [(None, "2C | 3C | 5C 4C |"), ((1,), "2C | 3C 6C | 5C |")])
def test_the_last_card_laid_can_be_taken_back(who, hands):
    game = anomie("7C 2C | 6C 3C | 4C 5C | JOKER")
    play(game, "0 play 7C in", "1 play 6C in", "2 play 4C in")
    free_move(game, take_back(who))
    assert where(game)["hands"] == hands


def test_the_last_card_laid_is_one_card_however_many_it_is_dealt_to():
    game = anomie("7C 2C | JOKER | |", in_="2H 3H 4H")
    play(game, "0 play 7C in")
    free_move(game, fx.MoveCards((fx.Transfer(Cards(LAID), hand(Party.EACH), apiece=True),)))
    assert where(game)["in_"] == "2H 3H 4H"


def test_with_no_card_laid_there_is_nothing_to_take_back():
    assert where(after(take_back()))["in_"] == "2H 9D* KH 7S"


@pytest.mark.parametrize(
    ("borrowed", "real"),
    [
        (fx.Borrow(JACK), "JS out take"),
        (fx.Borrow(QUEEN, (1,)), "QS out target 1"),
        (fx.Borrow(ACE, (1,), Pile.IN), "AS out target 1 in"),
        (fx.Borrow(KING, (1,)), "KS out target 1"),
    ],
)
def test_a_borrowed_power_does_what_its_card_would(borrowed, real):
    card = real.split()[0]
    joker, twin = (anomie(f"{first} | 5C 6C | 7C | 8C", in_="2H 9D* KH 7S", deck="2D") for first in ("JOKER", card))
    free_move(joker, borrowed)
    play(twin, f"0 play {real}")
    for game in (joker, twin) if borrowed.power == KING else ():
        assert game.view().victim == 1
        play(game, "1 discard in")
    ours, theirs = where(joker), where(twin)
    assert ours.pop("out").replace("JOKER", "").split() == theirs.pop("out").replace(card, "").split()
    assert ours == theirs


def test_a_borrowed_king_passes_over_the_protected_and_the_empty_handed():
    game = anomie("JOKER | 5C | 7C |", deck="2D 3D")
    free_move(game, fx.Protect((1,)), fx.Borrow(KING, Party.EACH))
    assert [prompt.seat for prompt in game.prompts()] == [2]


def test_kings_can_be_jokers_and_land_as_kings():
    game = after(fx.Empower(fx.Match(ranks=(KING,)), 0))
    assert [str(move) for move in game.legal_moves(1) if move.power] == ["1 play KC in free", "1 play KC out free"]
    play(game, "1 play KC in free", Propose(1, (move(IN, GONE),)))
    assert where(game)["in_"] == "KC"


def test_the_later_of_giving_and_taking_a_power_holds():
    give, take = fx.Empower(fx.Match(ranks=(KING,)), ACE), fx.PowerOff((KING,))
    king = Card(KING, Suit.CLUBS)
    assert [after(*order).view().laws.power_of(king) for order in ((give, take), (take, give))] == [None, ACE]
