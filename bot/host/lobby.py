"""Setting a table up and starting it."""

import secrets
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.domain.game_spec import GameSpec
from bot.domain.limits import GATHER_DAYS, ROLE_PING_MINUTES
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import News, Person, Seat, Setup, Status, TableState, Words
from bot.domain.tempo import DAY, MINUTE
from bot.engine.contract import AnyGame, Move
from bot.engine.dice import Dice
from bot.engine.errors import IllegalMoveError
from bot.engine.options import check_options
from bot.host.change import Change
from bot.host.table import Table

NOBODY = Person(0)
"""The host of a table that the bot opens, until someone joins."""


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
        seats=[Seat(host.id, setup.level)] if host != NOBODY else [],
        names={},
        invited={host.id},
    )
    return Table(spec, state, secrets.token_hex(16))


def configure(change: Change, person: Person, setup: Setup) -> None:
    change.require_host(person, Status.LOBBY)
    options = check_options(change.table.spec.game.declared_options, setup.options)
    if change.state.practice and options != change.state.setup.options:
        raise RefusedError(Why.FIXED_OPTIONS)
    if setup.level != change.state.setup.level:
        for seat in change.state.seats:
            seat.level = setup.level
    if options != change.state.setup.options:
        change.state.odds = None
    change.state.setup = replace(setup, options=options)
    _try_setup(change.table)


def _try_setup(table: Table) -> None:
    """Raise now if the game would refuse it at the deal. The seed is not the table's, so that nothing leaks."""
    state, game = table.state, table.spec.game
    trial = game(max(len(state.seats), game.seat_counts[0]), state.setup.options, rules=state.rules)
    _make_house_rules(state, trial, trial.play)


def _make_house_rules(state: TableState, game: AnyGame, play: Callable[[Move], object]) -> None:
    for rule in state.setup.house_rules:
        try:
            play(game.parse_move(rule))
        except IllegalMoveError as error:
            raise RefusedError(Why.RULE_CLASH, state, rule) from error


def set_house_rules(change: Change, person: Person, rules: Sequence[tuple[str, Words | None]]) -> None:
    """Replace the seatless moves to be made at the deal, each given in notation with the words typed for it."""
    configure(change, person, replace(change.state.setup, house_rules=tuple(move for move, _ in rules)))
    change.table.words = {number: words for number, (_, words) in enumerate(rules) if words}


def gather(change: Change, person: Person, seconds: float, days: int = GATHER_DAYS) -> None:
    """Keep the lobby open for that long, and then call its people. With 0 it waits for no set time."""
    change.require_host(person, Status.LOBBY)
    if seconds > days * DAY:
        raise RefusedError(Why.TOO_FAR_AHEAD)
    state = change.state
    if state.starts is not None and len(state.people) > 1:
        change.announce(News.MOVED if seconds else News.CALLED_OFF)
    state.starts = change.unix_time + seconds if seconds else None


def ping_role(change: Change, person: Person, role: int | None, last_ping: float) -> None:
    """`last_ping` is the Unix time at which any lobby of this server last pinged the role."""
    change.require_host(person, Status.LOBBY)
    if role is None:
        raise RefusedError(Why.NO_LOBBY_ROLE)
    if abs(change.unix_time - last_ping) < ROLE_PING_MINUTES * MINUTE:
        raise RefusedError(Why.PINGED_RECENTLY)
    change.state.pinged_role = role
    change.announce(News.CALLED, person.id)


def sit(change: Change, person: Person) -> None:
    """Join a lobby. If it is full, take a computer's place, or at a rematch that of someone with a lesser claim."""
    state, seats = change.state, change.state.seats
    if len(seats) == change.table.spec.game.seat_counts[-1]:
        weakest = max(reversed(seats), key=lambda seat: _claim(state, seat.user))
        if _claim(state, weakest.user) <= _claim(state, person.id):
            raise RefusedError(Why.FULL)
        seats.remove(weakest)
        if weakest.user is not None:
            state.queue = sorted([weakest.user, *state.queue], key=lambda user: _claim(state, user))
    if len(state.people) == 1:
        # A host who has been waiting alone has not kept anyone else waiting.
        state.host_seen = change.now
    seats.append(Seat(person.id, state.setup.level))


def enqueue(state: TableState, user: int) -> None:
    """Behind everyone who has as good a claim."""
    state.queue = sorted([*state.queue, user], key=lambda each: _claim(state, each))


def _claim(state: TableState, user: int | None) -> int:
    """Lower is stronger: the lineup in its order, then anyone else, then computers."""
    return state.lineup.index(user) if user in state.lineup else len(state.lineup) + (user is None)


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
    change.require_host(person, Status.LOBBY)
    change.state.seats = [seat for seat in change.state.seats if seat.user is not None]


def invite(change: Change, person: Person, guest: int) -> None:
    change.require_host(person, Status.LOBBY, Status.PLAYING)
    if guest in change.state.barred:
        raise RefusedError(Why.THEY_ARE_BARRED)
    change.state.invited.add(guest)


def start(change: Change, person: Person, earlier: Table | None = None) -> None:
    """`earlier` is the table that a practice game is another try at."""
    change.require_host(person, Status.LOBBY)
    state, table = change.state, change.table
    while len(state.seats) < table.spec.game.seat_counts[0]:
        _seat_computer(state, state.setup.level)
    state.seats = _as_before(state.seats, earlier.state) if earlier else Dice(table.seed, "seats").shuffled(state.seats)
    state.sat = {seat.user: n for n, seat in enumerate(state.seats) if seat.user is not None}
    state.status, state.starts, state.began = Status.PLAYING, None, change.unix_time
    for user in state.absent:
        enqueue(state, user)
    state.lineup = [user for user in state.lineup if state.includes(user)]
    table.game = game = table.dealt()
    if earlier and earlier.state.review:
        # Nothing from before the announcement is told.
        for move in earlier.moves[: earlier.state.review.moves_before]:
            change.play(game.parse_move(move))
        change.announce(News.PRACTICE)
    else:
        change.announce(News.STARTED)
        _make_house_rules(state, game, change.play)


def _as_before(seats: list[Seat], earlier: TableState) -> list[Seat]:
    """Everyone who played gets the same cards again."""
    kept = {earlier.sat[seat.user]: seat for seat in seats if seat.user is not None and seat.user in earlier.sat}
    others = (seat for seat in seats if not any(seat is each for each in kept.values()))
    return [kept.get(n) or next(others) for n in range(len(seats))]


def carry_over(change: Change, earlier: Table) -> None:
    """A rematch keeps the computers, the guests, the bans and the series. People keep a claim, but must tap.

    Those who waited have the first claims, then those who have played the fewest games since they last sat out.
    Another try at a deal is for those who played it.
    """
    state, old = change.state, earlier.state
    state.rematch_of, state.series = old.id, old.series
    level = None if state.setup.level == old.setup.level else state.setup.level
    state.seats += [replace(seat, level=level or seat.level) for seat in old.seats if seat.user is None]
    del state.seats[change.table.spec.game.seat_counts[-1] :]
    copy_rules(change, earlier)
    players = sorted(old.holders, key=lambda user: old.lineup.index(user) if user in old.lineup else -1)
    # A lobby that closed had not yet put its absent people in its queue.
    queued = list(dict.fromkeys([*(user for user in old.lineup if user in old.absent - {*old.queue}), *old.queue]))
    state.lineup = [user for user in (players + queued if state.practice else queued + players) if user > 0]
    state.absent = set(queued) - {state.host}
    state.names |= {user: old.names[user] for user in state.absent if user in old.names}
    for user in old.waiting[: change.table.spec.game.seat_counts[-1]]:
        if user != state.host and not state.practice:
            change.announce(News.NEXT_UP, user)


def copy_rules(change: Change, source: Table) -> None:
    """Take another table's guests and bans, and the words of its house rules."""
    state, old = change.state, source.state
    state.invited |= {user for user in (*old.invited, *old.sat, *old.queue) if user > 0}
    state.barred = set(old.barred)
    change.table.words = {n: words for n, words in source.words.items() if n < len(state.setup.house_rules)}
