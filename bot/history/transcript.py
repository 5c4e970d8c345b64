"""A record, told as plain text."""

from bot.engine.record import Record
from bot.history.replay import laid_bare
from bot.model import Setup, Words
from bot.show.faces import FACES
from bot.show.offstage import offstage_table
from bot.show.retelling import retelling
from bot.show.scene import Scene
from bot.show.terminal import plain


def told(record: Record) -> str:
    game = record.start()
    dealt = game.copy()
    log = [tuple(events) for events in record.play_out(game)]
    words = {move: Words(0, text) for move, text in record.words.items()}
    table = offstage_table(game.name, record.players, Setup(game.options))
    scene = Scene(table, game.view(), log, words, game.prompts())
    face = FACES[game.name]
    return plain(retelling(face, scene, laid_bare(face, scene.names, dealt), laid_bare(face, scene.names, game)))
