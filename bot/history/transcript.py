"""A record, told as plain text."""

from bot.domain.tables import Setup, Words
from bot.games import GAMES
from bot.history.record import Record
from bot.history.replay import laid_bare
from bot.show.detached_table import detached_table
from bot.show.retelling import retelling
from bot.show.scene import Scene
from bot.show.terminal import plain


def told(record: Record) -> str:
    game = record.start()
    dealt = game.copy()
    log = [tuple(events) for events in record.play_out(game)]
    words = {move: Words(0, text) for move, text in record.words.items()}
    table = detached_table(game.name, record.players, Setup(game.options))
    scene = Scene(table, game.view(), log, words, game.prompts())
    presenter = GAMES[game.name].presenter
    deal, last = (laid_bare(presenter, scene.names, position) for position in (dealt, game))
    return plain(retelling(presenter, scene, deal, last))
