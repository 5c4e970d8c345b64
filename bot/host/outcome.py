"""A finished table's result, as it is counted."""

from bot.engine.options import with_defaults
from bot.host.table import Table
from bot.results import Kind, Result


def result_of(table: Table) -> Result | None:
    game = table.game
    outcome = game and game.outcome()
    if not game or not outcome:
        return None
    defaults = with_defaults(game.declared_options, {})
    players = tuple("person" if seat.attended else seat.level for seat in table.state.seats)
    all_people = all(seat.attended for seat in table.state.seats)
    return Result(
        game=game.name,
        variant=" ".join(f"{name}={value}" for name, value in game.options.items() if defaults.get(name) != value),
        kind=Kind.GIFTED if outcome.gifted else Kind.PEOPLE if all_people else Kind.COMPUTERS,
        players=players,
        winners=outcome.winners,
        scores=outcome.scores,
        moves=game.moves_made,
    )
