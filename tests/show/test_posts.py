"""However much happens at once, the channel is told all of it."""

import pytest

from bot.discord.transport import payloads
from bot.domain.tables import Status
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.moves import Add, Go, Panel, Stop
from bot.engine.cards import PACK, parse_card
from bot.show import posts
from bot.show.anomie.effects import describe
from bot.show.cards import card_name
from bot.show.panel import panel
from tests.show.support import Sitting, components

CARDS = [str(card) for card in PACK if card.suit] * 2
LONG = idioms.move(fx.Cards(idioms.hand((1, 2, 3, 4)), fx.Take.RANDOM, 2), idioms.hand((0, 2, 3)))


def crowded(hands, **options):
    position = {"hands": hands, "objectives": [[card] for card in CARDS[:12]], "in": CARDS[40:]}
    sitting = Sitting(Anomie(12, {"open_piles": "on", "missions": "all", **options}, position=position))
    sitting.state.names = {seat: f"long_name_with_marks_{seat}" for seat in range(12)}
    return sitting


def make(sitting, *moves):
    for move in moves:
        game = sitting.game
        sitting.log.append(tuple(game.play(game.parse_move(move) if isinstance(move, str) else move)))
    sitting.state.status = Status.OVER if sitting.game.over else Status.PLAYING


async def sent(screen):
    parts = components((await payloads.render(screen.without_pictures())).view.to_components())
    return "\n".join(part["content"] for part in parts if "content" in part)


async def channel(sitting):
    """Every post after the deal, as Discord would get it."""
    presenter, scene, first, told = sitting.presenter, sitting.scene(), 1, []
    while end := posts.next_post(presenter, scene, first):
        compose = posts.past_post if posts.next_post(presenter, scene, end) else posts.board_post
        told.append(await sent(compose(presenter, scene, first, end)))
        first = end
    return told


def after_spree(last):
    sitting = crowded([["JOKER"], *([card] for card in CARDS[12:23])], joker="spree")
    effects = [LONG] * (fx.MAX_SPREE_EFFECTS - 1) + [last]
    make(sitting, "0 play JOKER in free", Go(0, Panel()), *(Add(0, (effect,)) for effect in effects))
    if sitting.game.view().joker:
        make(sitting, Stop(0))
    return sitting, [describe(effect, sitting.scene().names, 0) for effect in effects]


@pytest.mark.parametrize("last", [LONG, fx.EndGame()], ids=["on a board", "on the ending"])
async def test_the_verdict_on_a_long_spree_has_every_effect_whole(last):
    sitting, effects = after_spree(last)
    lines = (await channel(sitting))[-1].splitlines()
    assert [line for line in lines if line in effects] == effects


async def test_a_hand_recalls_a_long_spree_briefly_and_keeps_its_own_words():
    sitting, effects = after_spree(LONG)
    screen = panel(sitting.presenter, sitting.scene(sitting.game.prompts()[0].seat))
    shown = await sent(screen)
    assert "Joker" in shown and shown.count(effects[0]) < len(effects) / 2
    assert all(block in shown for block in screen.blocks if isinstance(block, str))


async def test_a_long_ending_is_not_cut_to_fit_under_the_last_round():
    sitting = crowded([[card] for card in CARDS[12:24]])
    sitting.state.names = dict.fromkeys(range(12), "_" * 24)
    make(sitting, *(f"{seat} play {card} out" for seat, card in enumerate(CARDS[12:24])))
    ending = [block for block in sitting.presenter.ending(sitting.scene()) if isinstance(block, str)]
    told = await channel(sitting)
    assert all(block in told[-1] for block in ending)
    assert ("\n".join(told).count(" OUT."), told[-1].count(" OUT.")) == (12, 1)


async def test_a_hand_laid_all_at_once_is_one_sentence():
    sitting = crowded([CARDS[12:40], *[[]] * 11])
    make(sitting, *(f"0 play {card} out" for card in CARDS[12:40]))
    story = "\n".join(await channel(sitting))
    assert story.count(" OUT.\n") <= 2
    assert all(card_name(parse_card(card)) in story for card in CARDS[12:40])
