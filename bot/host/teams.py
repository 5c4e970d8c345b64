"""Splitting a lobby that has more people than seats among several tables, and bringing them back."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.domain.refusals import RefusedError
from bot.domain.tables import News, Person, Seat, Status, Team
from bot.engine.dice import Dice
from bot.host import erasure, lobby, seating
from bot.host.change import Change
from bot.host.outcome import shares
from bot.host.table import Table


def split(change: Change, person: Person, channels: Sequence[int]) -> None:
    """Start a table in each channel, with the same setup and its own deal."""
    change.require_host(person, Status.LOBBY)
    state, seats = change.state, change.table.spec.game.seat_counts[-1]
    # The lineup has the last teams one after another, so dealing it out in turn mixes them.
    shuffled = Dice(change.table.seed, "teams").shuffled([*state.people, *state.waiting])
    users = sorted(shuffled, key=lambda user: state.lineup.index(user) if user in state.lineup else len(state.lineup))
    state.seats, state.queue = [Seat(user, state.setup.level) for user in users], []
    for number, channel in enumerate(channels[: len(users)]):
        places = tuple(range(number, len(users), len(channels)))
        # Someone may have joined while the threads were being made, and then waits in a team's queue.
        first, *others = (Person(users[n], state.names.get(users[n])) for n in places)
        team = change.open(lobby.new_table(change.table.spec, state.guild, channel, first, state.setup))
        lobby.configure(team, first, state.setup)
        lobby.copy_rules(team, change.table)
        team.state.parent, team.state.invited = state.id, team.state.invited | set(users)
        for other in others:
            seating.join_or_wait(team, other)
        lobby.start(team, first)
        state.teams.append(Team(team.table.id, channel, places[:seats]))
    state.status = Status.SPLIT
    change.announce(News.SPLIT)


def report(change: Change, table: Table, progress: str, onwards: str) -> None:
    """Bring a split lobby up to date with one of its tables."""
    state = change.state
    number, team = next((n, team) for n, team in enumerate(state.teams) if team.table == table.id)
    if team.done:
        return
    theirs, listed = table.state, {seat.user for seat in state.seats}
    state.seats += [Seat(user, state.setup.level) for user in theirs.people if user not in listed and user > 0]
    state.names |= {user: theirs.names[user] for user in theirs.people if user in theirs.names}
    # The last report may have brought a name back while it was being forgotten.
    for user in (theirs.forgotten - theirs.names.keys()) & state.names.keys():
        erasure.forget(change, user)
    seats = tuple(n for n, seat in enumerate(state.seats) if n in team.seats or seat.user in theirs.people)
    outcome = table.game and table.game.outcome()
    won = {share.user for share in shares(table) if share.won}
    state.teams[number] = replace(
        team,
        seats=seats,
        progress=progress,
        onwards=onwards,
        done=not table.state.live,
        score=max(outcome.scores) if outcome else None,
        winners=tuple(n for n in seats if state.seats[n].user in won),
    )
    if outcome:
        state.series = state.series.extended([user for user in won if user > 0])
    if all(team.done for team in state.teams):
        change.announce(News.TEAMS_DONE)


def regroup(change: Change, teams: Sequence[Table]) -> None:
    """Bring everyone who stayed at these tables into a new lobby."""
    state, dice = change.state, Dice(change.table.seed, "lineup")
    stayed = [
        Person(user, table.state.names[user])
        for table in teams
        for user in dice.shuffled([*table.state.people, *table.state.waiting])
        if user in table.state.names
    ]
    # Whoever asked keeps their seat, and so stays the host. Turning the list keeps each team in one run.
    turn = next((n for n, person in enumerate(stayed) if person.id == state.host), 0)
    state.lineup = list(dict.fromkeys((state.host, *(person.id for person in stayed[turn:] + stayed[:turn]))))
    state.barred = state.barred.union(*(table.state.barred for table in teams)) - {state.host}
    state.invited |= set(state.lineup)
    for person in stayed:
        if not state.includes(person.id):
            with suppress(RefusedError):
                seating.join_or_wait(change, person)
