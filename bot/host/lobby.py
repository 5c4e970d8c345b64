"""Setting a table up and starting it."""

import secrets

from msgspec.structs import replace

from bot.domain.game_spec import GameSpec
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import News, Person, Seat, Setup, Status, TableState
from bot.engine.dice import Dice
from bot.engine.options import check_options
from bot.host.change import Change
from bot.host.table import Table


def new_table(spec: GameSpec, guild: int, channel: int, host: Person, setup: Setup) -> Table:
    state = TableState(
        # Random, so that a button from before a restored backup cannot point at some newer table.
        id=secrets.randbits(48),
        guild=guild,
        channel=channel,
        game=spec.game.name,
        rules=spec.game.rules_version,
        setup=Setup(),
        host=host.id,
        seats=[Seat(host.id, setup.level)],
        names={},
        invited={host.id},
    )
    return Table(spec, state, secrets.token_hex(16))


def configure(change: Change, person: Person, setup: Setup) -> None:
    change.require(Status.LOBBY)
    change.require_host(person)
    options = check_options(change.table.spec.game.declared_options, setup.options)
    if setup.level != change.state.setup.level:
        for seat in change.state.seats:
            seat.level = setup.level
    change.state.setup = replace(setup, options=options)


def sit(change: Change, person: Person) -> None:
    """Join a lobby, in a computer's place if it is full."""
    seats = change.state.seats
    if len(seats) == change.table.spec.game.seat_counts[-1]:
        computers = [n for n, seat in enumerate(seats) if seat.user is None]
        if not computers:
            raise RefusedError(Why.FULL)
        del seats[computers[-1]]
    if len(change.state.people) == 1:
        # A host who has been waiting alone has not kept anyone else waiting.
        change.state.host_seen = change.now
    seats.append(Seat(person.id, change.state.setup.level))


def add_computer(change: Change, person: Person, level: str | None = None) -> None:
    change.require(Status.LOBBY)
    change.seat_of(person)
    if len(change.state.seats) == change.table.spec.game.seat_counts[-1]:
        raise RefusedError(Why.FULL)
    _seat_computer(change.state, level or change.state.setup.level)


def _seat_computer(state: TableState, level: str) -> None:
    worn = {seat.badge for seat in state.seats}
    badge = next(badge for badge in (len(state.seats), *range(len(state.seats))) if badge not in worn)
    state.seats.append(Seat(None, level, badge=badge))


def remove_computers(change: Change, person: Person) -> None:
    change.require(Status.LOBBY)
    change.require_host(person)
    change.state.seats = [seat for seat in change.state.seats if seat.user is not None]


def invite(change: Change, person: Person, guest: int) -> None:
    change.require(Status.LOBBY, Status.PLAYING)
    change.require_host(person)
    if guest in change.state.barred:
        raise RefusedError(Why.THEY_ARE_BARRED)
    change.state.invited.add(guest)


def start(change: Change, person: Person) -> None:
    change.require(Status.LOBBY)
    change.require_host(person)
    state, table = change.state, change.table
    while len(state.seats) < table.spec.game.seat_counts[0]:
        _seat_computer(state, state.setup.level)
    state.seats = Dice(table.seed, "seats").shuffled(state.seats)
    state.sat = {seat.user: n for n, seat in enumerate(state.seats) if seat.user is not None}
    state.status = Status.PLAYING
    table.game = table.dealt()
    change.announce(News.STARTED)


def carry_over(change: Change, old: TableState) -> None:
    """A rematch keeps its computers, its guest list and its bans. People choose to join again."""
    state = change.state
    state.rematch_of = old.id
    state.seats += [replace(seat) for seat in old.seats if seat.user is None]
    state.invited |= old.invited | set(old.sat)
    state.barred = set(old.barred)
