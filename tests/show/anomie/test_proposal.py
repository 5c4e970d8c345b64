import pytest

from bot.discord.transport import payloads
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.moves import Add, Go, Panel, Stop
from bot.engine.cards import PACK
from bot.show import posts
from bot.show.anomie.effects import describe
from bot.show.panel import panel
from tests.show.anomie.support import after_joker, anomie
from tests.show.support import components, played, text


@pytest.mark.parametrize(
    ("vote", "voters", "phrase"),
    [
        ("majority", (1,), "0 of 1 have voted"),
        ("moderator", (1,), "or a moderator decides"),
        ("moderator", (1, 2), "0 of 2 have voted"),
    ],
)
def test_a_proposal_says_who_decides(vote, voters, phrase):
    sitting = after_joker(anomie(joker_vote=vote), fx.Reverse(), voters)
    assert phrase in text(sitting.presenter.board(sitting.scene()))


async def test_voters_see_the_whole_of_a_long_spree_at_a_crowded_table():
    cards = [str(card) for card in PACK if card.suit] * 2
    hands, objectives = [["JOKER"], *([card] for card in cards[:11])], [[card] for card in cards[11:23]]
    position = {"hands": hands, "objectives": objectives, "in": cards[23:]}
    sitting = played(Anomie(12, {"open_piles": "on", "joker": "spree"}, position=position), "0 play JOKER in free")
    sitting.state.names = {seat: f"long_name_with_marks_{seat}" for seat in range(12)}
    effect = idioms.move(fx.Cards(idioms.hand((1, 2, 3, 4)), fx.Take.RANDOM, 2), idioms.hand((0, 2, 3)))
    for move in (Go(0, Panel((1,))), *[Add(0, (effect,))] * fx.MAX_SPREE_EFFECTS, Stop(0)):
        sitting.game.play(move)
    exact = describe(effect, sitting.scene().names, 0)
    for screen in (
        posts.board_post(sitting.presenter, sitting.scene(), 1, 1),
        panel(sitting.presenter, sitting.scene(1)),
    ):
        sent = components((await payloads.render(screen)).view.to_components())
        assert sum(part.get("content", "").count(exact) for part in sent) == fx.MAX_SPREE_EFFECTS
