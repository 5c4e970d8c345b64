"""Scenes of a real game with no table behind it, and reading the screens made from them."""

from bot.discord.transport import payloads
from bot.domain.tables import News, Notice, Seat, Setup, Status, TableState, Words
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.moves import Panel, Play, Propose
from bot.games import GAMES
from bot.show.anomie.builder import objection
from bot.show.scene import Scene
from bot.show.screen import Menu, Picture, Row
from bot.show.tap import Tap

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
            yield from ((b.tap.verb, b.tap.arg) for b in block.buttons if isinstance(b.tap, Tap) and not b.disabled)
        elif isinstance(block, Menu):
            yield from ((block.tap.verb, block.tap.arg.lstrip(",") + choice.value) for choice in block.choices)


def text(blocks):
    return "\n".join(block for block in blocks if isinstance(block, str))


def played(game, *moves):
    for move in moves:
        game.play(game.parse_move(move))
    return Sitting(game)


def hand(sitting, step=""):
    return sitting.presenter.hand(sitting.scene(0), step)
