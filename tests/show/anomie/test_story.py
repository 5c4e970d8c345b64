from bot.engine.anomie import events as ev
from bot.engine.anomie.joker.effects import Pile
from bot.engine.cards import JOKER, parse_card
from bot.show.anomie.story import opens_post


def test_a_post_holds_a_round_or_one_joker():
    lay, joker, vote = ev.Played(0, parse_card("2C"), Pile.IN), ev.JokerLaid(0, JOKER, Pile.IN), ev.Voted(1)
    posts = [[]]
    for event in (*[lay] * 5, joker, vote, ev.GaveUp(0), lay, lay):
        if posts[-1] and opens_post(4, [event], posts[-1]):
            posts.append([])
        posts[-1].append(event)
    assert [len(post) for post in posts] == [4, 1, 3, 2]
