from bot.engine.anomie import events as ev
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.effects import Pile
from bot.engine.cards import JOKER, parse_card
from bot.show.anomie.story import opens_post


def test_a_post_holds_a_round_or_one_joker():
    lay, joker, vote = ev.Played(0, parse_card("2C"), Pile.IN), ev.JokerLaid(0, JOKER, Pile.IN), ev.Voted(1)
    posts = [[]]
    for event in (*[lay] * 5, joker, vote, ev.GaveUp(0), lay, lay):
        if posts[-1] and opens_post(Anomie(4).view(), [event], posts[-1]):
            posts.append([])
        posts[-1].append(event)
    assert [len(post) for post in posts] == [4, 1, 3, 2]


def test_a_big_round_of_long_plays_is_split_to_fit_a_phone():
    lay, king = ev.Played(0, parse_card("2C"), Pile.IN), ev.Kinged(0, parse_card("KC"), Pile.IN, 1)
    view = Anomie(12).view()
    assert [opens_post(view, [lay], earlier) for earlier in ([lay] * 11, [king] * 7)] == [False, True]
