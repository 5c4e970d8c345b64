"""A record, told as plain text."""

from bot.domain.tables import Setup, Sitting, TableState, Words
from bot.engine.contract import AnyGame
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
    scene = Scene(_table(record, game), game.view(), log, words, game.prompts())
    presenter = GAMES[game.name].presenter
    deal, last = laid_bare(presenter, scene.at(0).names, dealt), laid_bare(presenter, scene.names, game)
    return plain(retelling(presenter, scene, deal, last))


def _table(record: Record, game: AnyGame) -> TableState:
    """A table with a user for each name that a seat has had."""
    state = detached_table(game.name, record.players, Setup(game.options))
    users = {(seat, name): seat + 1 for seat, name in enumerate(record.players)}
    state.sittings = [Sitting(seat, 0, user) for (seat, _), user in users.items()]
    for change in sorted(record.seat_changes, key=lambda change: change.move):
        if 0 <= change.seat < game.seats:
            user = users.setdefault((change.seat, change.name), len(users) + 1)
            state.names[user], state.seats[change.seat].user = change.name, user
            state.sittings.append(Sitting(change.seat, change.move, user, change.computer))
    for number, move in enumerate(record.moves):
        if (seat := game.parse_move(move).seat) is not None:
            state.sitting(seat, number).moves += 1
    return state
