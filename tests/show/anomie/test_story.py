from bot.domain.tables import Seat
from bot.engine.anomie import events as ev
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.moves import Panel, Propose
from bot.engine.cards import JOKER, parse_card
from bot.show.anomie.story import opens_post
from bot.show.story import story
from tests.engine.support import anomie
from tests.show.support import Sitting, text


def test_a_post_holds_a_round_or_one_joker():
    lay, joker, vote = ev.Played(0, parse_card("2C"), Pile.IN), ev.JokerLaid(0, JOKER, Pile.IN), ev.Voted(1)
    posts = [[]]
    for event in (*[lay] * 5, joker, vote, ev.GaveUp(0), lay, lay):
        if posts[-1] and opens_post(Sitting(Anomie(4)).scene(), [event], posts[-1]):
            posts.append([])
        posts[-1].append(event)
    assert [len(post) for post in posts] == [4, 1, 3, 2]


def test_a_big_round_of_long_plays_is_split_to_fit_a_phone():
    lay, king = ev.Played(0, parse_card("2C"), Pile.IN), ev.Kinged(0, parse_card("KC"), Pile.IN, 1)
    scene = Sitting(Anomie(12)).scene()
    assert [opens_post(scene, [lay], earlier) for earlier in ([lay] * 11, [king] * 7)] == [False, True]


def told(game, *moves, computers=()):
    sitting = Sitting(game)
    for seat in computers:
        sitting.state.seats[seat] = Seat(None, "casual")
    sitting.state.names = dict(enumerate(("Mika", "Jo", "Sam", "Al")))
    for move in moves:
        sitting.log.append(tuple(game.play(game.parse_move(move) if isinstance(move, str) else move)))
    return text(story(sitting.presenter, sitting.scene(), 1, len(sitting.log)))


def test_a_verdict_names_who_objected_and_says_when_computers_carried_it():
    def verdict(panel, *ballots):
        return told(anomie("JOKER 2C | 3C | |"), "0 play JOKER in free", Propose(0, (fx.Reverse(),), panel), *ballots)

    assert "2 allowed it. Sam objected." in verdict(Panel((1, 2, 3)), "1 vote allow", "2 vote object", "3 vote allow")
    assert "stands.** 2 computers saw one plain move." in verdict(Panel((1,), computers=(2, 3)))


def test_only_the_first_computer_whose_hand_is_buried_remarks_on_it():
    game = anomie("AH 2C | AD 2D | 3C 4C | 5C 6C")
    lines = told(game, "0 play AH in target 2 in", "1 play AD in target 3 in", computers=(2, 3)).splitlines()
    assert ["🤖" in line for line in lines] == [False, True, False]
    assert "🤖" not in told(anomie("AH | | 3C 4C |"), "0 play AH in target 2 in")
