"""Computer paramedics beside people."""

import pytest

from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.moves import HEART_INTENTS, MAX_SIGNALS, Finish, Intent, Play, Signal
from bot.engine.cards import Suit, parse_card
from bot.engine.contract import Company
from bot.engine.dice import Dice
from bot.lab.experiment import Experiment, conduct
from bot.lab.trial import Trial
from bot.players.bleeder import PLAYERS
from bot.players.contract import LEVELS
from tests.engine.bleeder.support import case, played

talkers = pytest.mark.parametrize("level", ["casual", "sharp"])
HANDS = [
    ["2H", "3C", "4C", "5C"],
    ["3H", "2C", "4D", "5D"],
    ["4H", "2D", "3D", "5S"],
    ["5H", "2S", "3S", "4S"],
]


class Table:
    def __init__(self, level, people=(0,), hands=HANDS, **options):
        game = Bleeder(4, {"wounds_to_close": 2} | options, position=hands and {"hands": hands})
        self.trial = Trial(game, Company(frozenset(people)))
        self.game = game
        self.computers = {seat: PLAYERS[level] for seat in range(4) if seat not in people}
        self.trial.run(self.computers)

    def play(self, move):
        self.trial.play(move)
        self.trial.run(self.computers)

    @property
    def hearts_promised(self):
        return sorted(self.game.view().hearts_planned)


@talkers
def test_they_speak_once_each_and_wait_for_the_person(level):
    view = Table(level).game.view()
    assert sorted(signal.seat for signal in view.signals) == [1, 2, 3]
    assert not view.locked


@talkers
def test_room_is_left_for_a_silent_person_and_used_once_they_promise_a_bandage(level):
    table = Table(level)
    assert len(table.hearts_promised) == 1
    table.play(Signal(0, Intent.BANDAGE))
    assert len(table.hearts_promised) == 2


@talkers
def test_a_computer_gives_up_the_heart_to_a_person(level):
    table = Table(level, safe_hearts=1)
    assert len(table.hearts_promised) == 1
    table.play(Signal(0, Intent.HEART))
    assert table.hearts_promised == [0]
    table.play(Play(0, parse_card("2H")))
    assert not table.game.reveals[0].artery


@talkers
def test_a_computer_gives_up_the_heart_to_one_that_holds_nothing_else(level):
    hands = [["2C", "3C", "4C"], ["5H", "2D", "3D"], ["5C", "2S", "3S"], ["2H", "3H", "4H"]]
    assert Table(level, hands=hands, safe_hearts=1).hearts_promised == [3]


@talkers
def test_a_dithering_person_never_leaves_an_artery_promised(level):
    table = Table(level, safe_hearts=1)
    for said in range(MAX_SIGNALS):
        table.play(Signal(0, Intent.HEART if said % 2 else Intent.NOTHING_SAFE))
        assert len(table.hearts_promised) <= 1
    assert table.hearts_promised == [0]


@talkers
def test_a_computer_can_take_over_a_seat_that_has_no_signals_left(level):
    table = Table(level)
    for said in range(MAX_SIGNALS):
        table.play(Signal(0, Intent.HEART if said % 2 else Intent.BANDAGE))
    table.trial.company = Company()
    table.trial.run(dict.fromkeys(range(4), PLAYERS[level]))
    assert table.game.over
    assert table.game.reveals[0].cards[0].suit is Suit.HEARTS


@talkers
@pytest.mark.parametrize("people", [(0,), (1, 3), (0, 1, 2)])
def test_they_play_what_they_said_whatever_people_say(level, people):
    table, dice = Table(level, people, hands=None, safe_hearts=1), Dice(level, len(people))
    game = table.game
    while not game.over:
        for seat in people:
            table.play(Signal(seat, dice.choice(list(Intent))))
            assert not game.view().locked & table.computers.keys()
            table.play(dice.choice(game.legal_moves(seat)))
    said = {}
    for move in table.trial.moves:
        if isinstance(move, Signal):
            said[move.seat] = move.intent
        elif move.seat in table.computers:
            assert (said.pop(move.seat) in HEART_INTENTS) == (move.card.suit is Suit.HEARTS)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("people", [(0,), (0, 1)])
def test_they_second_a_vote_to_finish_only_once_most_people_have_joined_it(level, people):
    table = Table(level, people, wounds_to_close=13)
    assert table.game.prognosis.won is False
    assert not table.game.finishers
    for seat in people:
        assert not table.game.finishers & table.computers.keys()
        table.play(Finish(seat))
    assert table.game.finished_early


def win_rate(level, games=40, **options):
    findings = conduct(Experiment("bleeder", (level,) * 4, options, games, "test"), 1, lambda: None)
    return next(parts[None].mean for figure, parts in findings.figures.items() if figure.key == "win_rate")


def test_each_level_saves_more_patients_than_the_last():
    random, casual, sharp = (win_rate(level, difficulty="serious") for level in LEVELS)
    assert random < casual < sharp
    assert sharp >= 0.95


@talkers
def test_they_leave_wounds_open_when_that_is_the_win(level):
    assert win_rate(level, win="as_printed") == 1


def first_turns(level, hands, turns, safe_hearts=1, **complications):
    with case(safe_hearts, 2, **complications):
        game = Table(level, (), [hand.split() for hand in hands], patient=1).game
    return [{str(card) for card in reveal.cards} for reveal in game.reveals[:turns]]


@talkers
def test_they_open_an_urgent_wound_first_and_close_it_at_once(level):
    hands = "2H 3C 9C 5C", "3H 9D 2D 5D", "4H 9S 2C 3D", "5H 4C 4D 2S"
    first, second = first_turns(level, hands, 2, urgent=(5,), due=2)
    assert "5H" in first
    assert {"5C", "5D"} <= second


@talkers
def test_they_pass_with_the_allergy_and_keep_a_deep_wounds_bandages(level):
    hands = "2H 3H 4H", "2C 3C 4S", "2D 3D 3S", "4C 4D 2S"
    assert first_turns(level, hands, 1, allergy=Suit.SPADES)[0] >= {"4S", "3S", "2S"}
    hands = "4H 3H 2H", "2C 3C 4C", "2D 3D 4D", "2S 3S 4S"
    assert first_turns(level, hands, 1, safe_hearts=2, deep=(2, 3))[0] >= {"4C", "4D", "4S"}


@talkers
def test_they_stop_the_bleeding_before_they_pass(level):
    turns = "5H 9C 9D 9S", "2C 2D 2S 3C", "5C 5D 4C 4D"
    with case(blood=20):
        view = played(*turns, stop=1, patient=1).view(0)
    assert str(PLAYERS[level].triage(view).bandage) == "5C"


@talkers
def test_on_a_silent_turn_they_leave_the_heart_to_the_rota(level):
    with case(1, 2, silent=(1,)):
        table = Table(level, people=(3,), patient=1)
    table.play(Play(3, parse_card("2S")))
    assert [card.suit is Suit.HEARTS for card in table.game.reveals[0].cards] == [True, False, False, False]


def test_the_last_patient_takes_skill_and_talk():
    sharp = win_rate("sharp", 25, patient=12)
    assert sharp >= 0.55
    assert max(win_rate(level, 25, patient=12) for level in ("casual", "rota")) <= sharp / 2


def test_sharp_wins_most_critical_games():
    assert win_rate("sharp", 25, difficulty="critical") >= 0.8


def test_sharp_opens_one_wound_at_a_time_while_blood_drains():
    assert win_rate("sharp", 5, blood=26) == 1


def test_every_sharp_gives_up_the_same_wound_when_there_is_no_time_for_all():
    hands = "2H 3H 4H", "2C 3C 4C", "2D 3D 4D", "2S 3S 4S"
    assert first_turns("sharp", hands, 1)[0] >= {"4C", "4D", "4S"}


def pressing_table():
    table = Table("sharp", safe_hearts=1, urgent="4", due=2)
    assert table.game.view().intents[2] is Intent.PRESSING
    table.play(Signal(0, Intent.HEART))
    return table


def test_sharp_presses_for_an_urgent_wound_and_a_person_can_make_way():
    table = pressing_table()
    assert table.hearts_promised == [0, 2]
    table.play(Signal(0, Intent.BANDAGE))
    table.play(Play(0, parse_card("3C")))
    assert parse_card("4H") in table.game.reveals[0].cards


def test_sharp_gives_way_to_a_person_who_presses_too():
    table = pressing_table()
    table.play(Signal(0, Intent.PRESSING))
    assert table.hearts_promised == [0]


def test_sharp_gives_way_to_a_person_who_plays_the_heart_anyway():
    table = pressing_table()
    table.play(Play(0, parse_card("2H")))
    assert not table.game.reveals[0].artery


@talkers
def test_a_computer_makes_way_for_one_that_presses_unless_it_holds_only_hearts(level):
    def first_reveal(*hands):
        options = {"safe_hearts": 1, "wounds_to_close": 1, "urgent": "2,3", "due": 2}
        trial = Trial(Bleeder(4, options, position={"hands": [hand.split() for hand in hands]}))
        trial.play(Signal(1, Intent.HEART))
        trial.run(dict.fromkeys(range(4), PLAYERS["sharp"]) | {1: PLAYERS[level]})
        assert Signal(0, Intent.PRESSING) in trial.moves
        return [str(card) for card in trial.game.reveals[0].cards[:2]]

    assert first_reveal("2H 9C 9D", "5H 9S 8S", "2C 5C 8C", "2D 5D 8D") in (["2H", "8S"], ["2H", "9S"])
    assert first_reveal("2H 9C 9D", "5H 6H 7H", "2C 5C 8C", "2D 5D 8D") == ["9C", "5H"]
