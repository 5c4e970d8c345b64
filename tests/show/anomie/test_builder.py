"""The builder's menus, set at random, always give a preview and a move that the engine accepts or explains."""

import random
from typing import get_args

import pytest

from bot.drafting.editor import edited
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.moves import Propose
from bot.reader import Seating, read
from bot.show.anomie import builder, drafting
from bot.show.anomie.builder import effect_menus
from bot.show.anomie.effects import describe
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.screen import MENU_LENGTH
from bot.show.tap import Tap
from tests.engine.anomie import made_up
from tests.show.support import played

NAMES = [f"Player {n}" for n in range(12)]
POSITION = {
    "hands": [["JOKER", "2C"], *([f"{rank}D"] for rank in (*range(2, 11), "J", "Q"))],
    "objectives": [[f"{rank}H"] for rank in (*range(2, 11), "J", "Q", "K")],
    "deck": ["2S", "3S"],
    "in": ["7S"],
    "out": ["8S", "9S*"],
}


def test_every_idea_can_be_varied_previewed_saved_and_played():
    game, chance = Anomie(len(NAMES), position=POSITION), random.Random(0)
    game.play(game.parse_move("0 play JOKER in free"))
    bounds = game.view(0).joker.bounds
    assert len(builder.ideas(bounds)) >= 10
    for idea in range(len(builder.ideas(bounds))):
        draft = edited(JokerDraft(), f"idea.{idea}", NAMES, bounds)
        assert builder.objection(draft.effects, bounds) is None
        for _ in range(20):
            menus = draft.menus(NAMES, 0)
            assert all(len(menu.settings) <= MENU_LENGTH for menu in menus)
            number = chance.randrange(len(menus))
            draft = edited(draft, f"dial.{number}.{chance.randrange(len(menus[number].settings))}", NAMES, bounds)
            assert describe(draft.effects[0], NAMES, 0).endswith(".")
            assert JokerDraft.of(draft.draft(1), 1) == draft
            if builder.objection(draft.effects, bounds) is None:
                assert game.copy().play(Propose(0, draft.effects))[1].stands


def test_changing_the_player_keeps_the_whole_of_what_was_read():
    names = ("Mika", "Jo", "Sam", "Al")
    ours, theirs = (read(f"{name} gets a new objective", Seating(names, 0)).effects for name in ("Jo", "Al"))
    [menu] = [menu for menu in JokerDraft(ours).menus(names, 0) if not menu.timing]
    assert dict(menu.settings)["Player: Al"] == theirs[0]


def joker_laid():
    game = Anomie(4, position={key: cards[:4] for key, cards in POSITION.items()})
    return played(game, "0 play JOKER in free")


def test_the_builder_makes_every_new_form():
    bounds = joker_laid().game.view(0).joker.bounds
    made = {type(idea.effect) for idea in builder.ideas(bounds)}
    made |= {type(effect) for menu in effect_menus(fx.Reverse(), NAMES, 0) for _, effect in menu.settings}
    assert made >= {*get_args(fx.Lasting), fx.If, fx.Borrow, fx.Empower, fx.SwapSeats, fx.SitOut, fx.ShowScores}


@pytest.mark.parametrize("label", ["Swap the piles", "Swap hands", "Swap seats"])
def test_no_menu_offers_a_swap_with_oneself(label):
    scene = joker_laid().scene(0)
    joker = scene.view.joker
    [draft] = [JokerDraft((idea.effect,)) for idea in builder.ideas(joker.bounds) if idea.label == label]
    last = drafting.change_menus(scene, joker, draft, lambda edit: Tap("edit", arg=edit))[-1]
    offered = {choice.label for choice in last.choices}
    assert len(offered) > 3 and not offered & {"With: the IN pile", "Whose: me", "With: me"}


@pytest.mark.parametrize("kind", [kind for kind in get_args(fx.Effect) if kind.__struct_fields__])
def test_every_kind_of_effect_that_has_fields_has_menus_of_its_own(kind):
    menus = effect_menus(made_up.of(kind, random.Random(0)), NAMES, 0)
    assert {type(effect) for menu in menus if not menu.timing for _, effect in menu.settings} == {kind}
