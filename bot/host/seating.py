"""People coming, going and waiting for a seat. A seat that nobody attends is played by a computer."""

from contextlib import suppress

from bot.domain.limits import QUEUE_LENGTH
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import News, Notice, Person, Presence, Status, TableState
from bot.engine.contract import Wait
from bot.host import lobby
from bot.host.change import Change
from bot.host.table import clock_key


def join(change: Change, person: Person) -> None:
    """Sit down in a lobby; in a game, return to one's own seat or take over a computer's."""
    change.require(Status.LOBBY, Status.PLAYING)
    state = change.state
    if person.id in state.barred:
        raise RefusedError(Why.BARRED)
    if person.id in state.people:
        raise RefusedError(Why.ALREADY_SEATED)
    if not state.admits(person.id):
        raise RefusedError(Why.NOT_INVITED)
    if state.status is Status.LOBBY:
        lobby.sit(change, person)
    else:
        attend(change, person, _seat_for(change, person))
    state.queue = [other for other in state.queue if other != person.id]
    state.absent.discard(person.id)
    change.heard_from(person)


def join_or_wait(change: Change, person: Person, lobby_only: bool = False) -> None:
    """Take a seat if there is one, and otherwise wait for one. A lobby's Join must do neither after the deal."""
    if lobby_only:
        change.require(Status.LOBBY)
    state = change.state
    was_absent = person.id in state.absent
    state.absent.discard(person.id)
    try:
        join(change, person)
    except RefusedError as refusal:
        if refusal.why not in (Why.FULL, Why.SEAT_TAKEN):
            raise
        if person.id not in state.queue:
            if len(state.queue) >= QUEUE_LENGTH:
                raise
            lobby.enqueue(state, person.id)
        elif not was_absent:
            raise RefusedError(Why.ALREADY_QUEUED) from None
        change.heard_from(person)


def stop_waiting(change: Change, person: Person) -> None:
    """For a button made while they were waiting, which must not give up a seat that they have got since."""
    if person.id in change.state.holders:
        raise RefusedError(Why.ALREADY_SEATED)
    leave(change, person)


def advance_queue(change: Change) -> None:
    """Give any free seat, or any computer's, to whoever has waited longest and may take it."""
    for user in change.state.waiting:
        with suppress(RefusedError):
            join(change, Person(user))


def _seat_for(change: Change, person: Person) -> int:
    state = change.state
    if state.lost_seat(person.id):
        raise RefusedError(Why.SEAT_TAKEN)
    if (own := state.sat.get(person.id)) is not None:
        return own
    vacant = [n for n, seat in enumerate(state.seats) if seat.vacant]
    if not vacant:
        raise RefusedError(Why.FULL)
    # Leave a leaver's seat until last, in case they come back.
    return min(vacant, key=lambda n: state.seats[n].user is not None)


def come_back(change: Change, person: Person) -> None:
    """Take one's seat back after being away. Doing so twice does no harm."""
    change.require(Status.PLAYING)
    attend(change, person, change.seat_of(person))


def attend(change: Change, person: Person, number: int) -> None:
    """Put a person in charge of a seat."""
    state = change.state
    seat = state.seats[number]
    if not seat.attended:
        change.announce_once(News.RETURNED if person.id in state.sat else News.TOOK_OVER, person.id, News.TOOK_OVER)
        _reset_clocks(change, number, same_player=person.id in state.sat)
        seat.user, seat.presence, seat.covered = person.id, Presence.HERE, None
        state.sat[person.id] = number
    seat.misses = 0


def _reset_clocks(change: Change, number: int, same_player: bool) -> None:
    """Whoever sits down gets a full clock, except that stepping out and back in buys no time."""
    state = change.state
    for key in [clock_key(number, wait) for wait in Wait]:
        clock = state.clocks.get(key)
        if clock and not (same_player and clock.due > (clock.stopped or change.clock_time)):
            del state.clocks[key]
    if not state.people:
        state.clocks = {}


def leave(change: Change, person: Person) -> None:
    """Give up a seat, or a place in the queue."""
    change.require(Status.LOBBY, Status.PLAYING)
    state = change.state
    if person.id in (*state.queue, *state.absent):
        leave_queue(state, person.id)
    else:
        _vacate(change, change.seat_of(person), person.id, News.LEFT)


def leave_queue(state: TableState, user: int) -> None:
    state.queue = [other for other in state.queue if other != user]
    state.absent.discard(user)
    state.lineup = [other for other in state.lineup if other != user]


def leaving_is_final(state: TableState, user: int) -> bool:
    return state.status is Status.PLAYING and user in state.holders and (len(state.holders) == 1 or bool(state.waiting))


def leave_lobby(change: Change, person: Person) -> None:
    """For a lobby's Leave button, which has no confirmation and so must not work after the deal."""
    change.require(Status.LOBBY)
    leave(change, person)


def remove(change: Change, person: Person, user: int) -> None:
    """Remove someone for good: at once for a moderator or a lobby's host, and otherwise by a vote."""
    change.require(Status.LOBBY, Status.PLAYING)
    state = change.state
    if user == person.id:
        return leave(change, person)
    number = None if state.lost_seat(user) else state.sat.get(user, state.seat_of(user))
    if user in state.queue:
        change.require_host(person, Status.LOBBY, Status.PLAYING, or_moderator=True)
        state.barred.add(user)
        return leave_queue(state, user)
    if number is None or user in state.barred:
        raise RefusedError(Why.THEY_ARE_NOT_SEATED)
    if state.status is Status.LOBBY:
        change.require_host(person, Status.LOBBY, or_moderator=True)
    elif not person.moderator and not _vote_out(change, person, user):
        return None
    state.barred.add(user)
    state.ousting.pop(user, None)
    return _vacate(change, number, user, News.REMOVED)


def _vote_out(change: Change, person: Person, user: int) -> bool:
    """Count a vote, and return whether most of the others, and at least two, now agree."""
    change.seat_of(person)
    others = {*change.state.people, person.id} - {user}
    votes = change.state.ousting.setdefault(user, set())
    if len(others) < 2:
        raise RefusedError(Why.TOO_FEW_TO_VOTE)
    repeated = person.id in votes
    if not votes:
        change.announce(News.OUSTING, user)
    votes.add(person.id)
    passed = 2 * len(votes & others) > len(others)
    if repeated and not passed:
        raise RefusedError(Why.ALREADY_VOTED)
    return passed


def _vacate(change: Change, number: int, user: int, news: News) -> None:
    state = change.state
    seat = state.seats[number]
    if state.status is Status.LOBBY:
        del state.seats[number]
        state.lineup = [other for other in state.lineup if other != user]
    else:
        seat.presence = Presence.LEFT
        state.drafts.pop(user, None)
        change.announce_once(news, user)
        played = [each.user for each in state.sittings if each.seat == number and each.moves]
        if user not in played and Notice(News.TOOK_OVER, user) in change.table.lines:
            # A passer-by leaves the seat's name, and its rating, to whoever had it before.
            seat.user = played[-1] if played else None
    if not state.holders and state.night and state.status is Status.LOBBY:
        # Others have been asked to come, so it waits for its next host.
        state.host = lobby.NOBODY.id
    elif not state.holders:
        change.close(News.DESERTED)


def pass_hosting(change: Change) -> None:
    """Hand the table to the next person who is present, if there is one."""
    state, people = change.state, change.state.people
    heirs = people[people.index(state.host) + 1 :] + people if state.host in people else people
    if heirs and heirs[0] != state.host:
        state.host = heirs[0]
        change.announce(News.NEW_HOST, state.host)
    state.host_seen = change.now


def tell_the_game(change: Change) -> None:
    """Let a game under way answer a change of players or of host."""
    table, before = change.table, change.before
    if table.state.status is Status.PLAYING and table.company() != before.company():
        for move in change.game.on_seating(table.company()):
            change.play(move)


def end(change: Change, person: Person) -> None:
    change.require_host(person, Status.LOBBY, Status.PLAYING, or_moderator=True)
    change.close(News.ENDED)


def cannot_dm(change: Change, user: int) -> None:
    """Tell the table, once, that this player's DMs are closed."""
    if change.state.status is Status.PLAYING and Notice(News.NO_DMS, user) not in change.table.log:
        change.announce(News.NO_DMS, user)


def abandon(change: Change) -> None:
    """Close a table whose channel has gone."""
    change.close(News.UNREACHABLE)
