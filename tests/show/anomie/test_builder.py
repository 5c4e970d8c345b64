"""The builder's menus, set at random, always give a preview and a move that the engine accepts or explains."""

import random

from bot.engine.anomie.game import Anomie
from bot.engine.anomie.moves import Propose
from bot.reader import Seating, read
from bot.show.anomie import builder
from bot.show.anomie.effects import describe
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.screen import MENU_LENGTH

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
        draft = JokerDraft().edited(f"idea.{idea}", NAMES, bounds)
        assert builder.objection(draft.effects, bounds) is None
        for _ in range(60):
            menus = draft.menus(NAMES, 0)
            assert all(len(menu.settings) <= MENU_LENGTH for menu in menus)
            number = chance.randrange(len(menus))
            draft = draft.edited(f"dial.{number}.{chance.randrange(len(menus[number].settings))}", NAMES, bounds)
            assert describe(draft.effects[0], NAMES, 0).endswith(".")
            assert JokerDraft.of(draft.draft(1), 1) == draft
            if builder.objection(draft.effects, bounds) is None:
                assert game.copy().play(Propose(0, draft.effects))[1].stands


def test_changing_the_player_keeps_the_whole_of_what_was_read():
    names = ("Mika", "Jo", "Sam", "Al")
    ours, theirs = (read(f"{name} gets a new objective", Seating(names, 0)).effects for name in ("Jo", "Al"))
    [menu] = [menu for menu in JokerDraft(ours).menus(names, 0) if not menu.timing]
    assert dict(menu.settings)["Player: Al"] == theirs[0]
