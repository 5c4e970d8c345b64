"""Every screen of unruly games fits Discord's limits, and every button in a hand leads to a legal move."""

import random
from pathlib import Path

import pytest

from bot.discord.transport import payloads
from bot.domain.refusals import Why
from bot.domain.tables import News, Notice, Seat, Setup, Status, TableState, Words
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.moves import Panel, Play, Propose
from bot.engine.bleeder.game import Bleeder
from bot.engine.contract import Company
from bot.games import GAMES, presenters
from bot.show import guide, posts
from bot.show.anomie.builder import objection
from bot.show.names import distinct
from bot.show.notices import NOTICES
from bot.show.panel import panel
from bot.show.refusals import REFUSALS
from bot.show.scene import Scene
from bot.show.screen import Menu, Picture, Row, Tap
from bot.show.text import escape

NEW = fx.Place(fx.Zone.NEW)
UNRULY = [
    (idioms.move(idioms.top(idioms.DECK, 20), idioms.objectives()),),
    (idioms.move(NEW, idioms.hand()), idioms.move(NEW, idioms.OUT)),
    (fx.OpenHand(fx.Party.EACH), fx.HouseRule(), fx.Skip(fx.Party.OTHERS, 2), fx.ClosePile(fx.Pile.IN)),
    (idioms.move(fx.Cards(idioms.DECK, fx.Take.PICKED, 3), idioms.hand()),),
    (fx.Show(fx.Cards(idioms.DECK), fx.Party.EACH), fx.Show(fx.Cards(idioms.hand(fx.Party.EACH)))),
    (fx.Points(fx.Party.EACH, 5, die=20), fx.HouseRule()),
]


class Sitting:
    """A game between people with the longest of names, who type the longest of words."""

    def __init__(self, game):
        self.game, self.presenter, seats = game, GAMES[game.name].presenter, range(game.seats)
        self.state = TableState(
            id=2**48 - 1,
            guild=1,
            channel=2,
            game=game.name,
            rules=1,
            setup=Setup(game.options),
            host=0,
            seats=[Seat(n, "casual") for n in seats],
            names=dict.fromkeys(seats, "*_~" * 11),
            status=Status.PLAYING,
        )
        self.log, self.words = [Notice(News.STARTED)], {}

    def scene(self, seat=None):
        game = self.game
        return Scene(self.state, game.view(seat), self.log, self.words, game.prompts(), seat=seat, link="https://x")

    def step(self, chance):
        game, seat = self.game, self.game.prompts()[0].seat
        # Listing every run of a 200-card pile is slow, and the view leaves them out.
        moves = getattr(game.view(seat), "moves", None) or game.legal_moves(seat)
        move = chance.choice([m for m in moves if isinstance(m, Play) and m.power and not m.card.rank] or moves)
        joker = getattr(game.view(), "joker", None)
        if joker and joker.stage is Stage.DRAFT and not objection(effects := chance.choice(UNRULY), joker.bounds):
            self.words[game.moves_made] = Words(seat, "*" * fx.MAX_TEXT)
            move = Propose(seat, effects, Panel(((seat + 1) % game.seats,)))
        elif joker and joker.stage is Stage.VOTE:
            move = moves[1]
        self.log.append(tuple(game.play(move)))
        self.state.status = Status.OVER if game.over else Status.PLAYING


def components(payload):
    for component in payload:
        yield component
        yield from components(component.get("components", ()))


async def assert_fits(screen):
    assert all(0 < len(block.alt) <= 1024 for block in screen.blocks if isinstance(block, Picture))
    parts = list(components((await payloads.render(screen.without_pictures())).view.to_components()))
    texts = [part["content"] for part in parts if "content" in part]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) + sum(isinstance(block, Picture) for block in screen.blocks) <= 40
    assert all(text.strip() for text in texts)
    assert sum(map(len, texts)) <= 4000
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    assert all(0 < len(part["label"]) <= 80 for part in parts if "label" in part)
    assert all(0 < len(part["options"]) <= 25 for part in parts if "options" in part)


def taps(screen):
    for block in screen.blocks:
        if isinstance(block, Row):
            yield from ((b.tap.verb, b.tap.arg) for b in block.buttons if isinstance(b.tap, Tap))
        elif isinstance(block, Menu):
            yield from ((block.tap.verb, block.tap.arg.lstrip(",") + choice.value) for choice in block.choices)


@pytest.mark.parametrize(
    "game",
    [
        Bleeder(4, {"bandages_to_close": 3}, seed=1),
        Anomie(4, {"runs": "fixed"}, seed=2),
        Anomie(12, {"runs": "any", "missions": "all"}, seed=3),
    ],
    ids=["bleeder", "four", "twelve"],
)
async def test_every_screen_fits_and_every_tap_is_legal(game):
    sitting, chance, presenter = Sitting(game.copy()), random.Random(0), GAMES[game.name].presenter
    while not sitting.game.over:
        seat, step = sitting.game.prompts()[0].seat, ""
        scene = sitting.scene(seat)
        for _ in range(5):
            await assert_fits(screen := panel(presenter, scene, step))
            verb, step = chance.choice([tap for tap in taps(screen) if tap[0] in ("look", "do")])
            if verb == "do":
                trial = sitting.game.copy()
                for move in presenter.moves(scene.view, Company(), step):
                    trial.play(move)
                break
        sitting.step(chance)
        await assert_fits(posts.board_post(presenter, sitting.scene(), len(sitting.log) - 1, len(sitting.log)))
    assert game.name == "bleeder" or any(verdict.stands for verdict in sitting.game.view().verdicts)


@pytest.mark.parametrize("runs", ["off", "fixed", "any"])
def test_every_legal_play_can_be_tapped(runs):
    position = {
        "hands": [["JH", "QH", "KH", "AH", "JOKER", "2C"], ["3C"], [], ["4C"]],
        "objectives": [["5C"], ["6C"], ["7C"], ["8C"]],
        "in": ["2D", "3D*", "4D", "5D"],
        "out": ["2S", "3S"],
    }
    sitting = Sitting(Anomie(4, {"runs": runs}, position=position))
    scene, steps, seen, reached = sitting.scene(0), [""], {""}, set()
    while steps:
        for verb, arg in taps(panel(sitting.presenter, scene, steps.pop())):
            if verb == "do":
                reached.update(sitting.presenter.moves(scene.view, Company(), arg))
            elif arg not in seen:
                seen.add(arg)
                steps.append(arg)
    assert reached == set(sitting.game.legal_moves(0))


@pytest.mark.parametrize("presenter", presenters().values(), ids=list(GAMES))
async def test_every_page_of_the_rules_fits_whole(presenter):
    for number, page in enumerate(presenter.rules):
        screen = guide.rules_screen(presenter, number, 1, Setup())
        await assert_fits(screen)
        assert page.text in screen.blocks
        assert len(page.text) < 3900
    assert set(presenter.option_help) == {option.name for option in presenter.options}
    assert all(len(words.line) <= 100 for words in presenter.option_help.values())


def test_the_rules_doc_is_what_the_bot_shows():
    doc = Path(__file__).parents[2] / "docs" / "rules.md"
    assert doc.read_text("utf-8") == guide.rulebook(presenters().values()), "Run make docs."


def test_every_refusal_and_notice_has_its_sentence():
    assert set(REFUSALS) == set(Why)
    assert set(NOTICES) == set(News) - {News.STARTED}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Jo's hand, please!", "Jo's hand, please!"),
        ("**a** _b_ ||c|| `d`", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\`"),
        ("[a](https://x.y) [b](https://x.y)", r"\[a\](https\://x\.y) \[b\](https\://x\.y)"),
        ("discord.gg/abc", r"discord\.gg/abc"),
        ("@everyone <@1> <t:1:R>", "@\u200beveryone \\<@\u200b1\\> \\<t\\:1\\:R\\>"),
        ("a\n# b\n> c", r"a \# b \> c"),
        ("1. one", r"1\. one"),
        ("-# small", r"\-\# small"),
        ("a\u202eb\u200b", "ab"),
    ],
)
def test_typed_text_stays_text(typed, shown):
    assert escape(typed) == shown


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Sam", "sam", "Jo"], ("Sam (1)", "sam (2)", "Jo")),
        (["\u3164", "\u200d\u2800 ", "Jo"], ("Seat 1", "Seat 2", "Jo")),
        (["Sam", "Sam", "Sam (2)"], ("Sam (1)", "Sam (2)", "Sam (2) (3)")),
    ],
)
def test_names_can_be_seen_and_told_apart(names, shown):
    assert distinct(names) == shown
