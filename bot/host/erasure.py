"""Taking a person out of a table's data, while its game stays whole for the others."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.domain.tables import Clearance, Notice, Person, TableState, Words
from bot.host import seating
from bot.host.change import Change


def redact(change: Change, rewrite: Callable[[str], str]) -> None:
    """Rewrite all that has been typed at a table. Held words stay held."""
    state = change.state
    state.drafts = {user: replace(draft, words=rewrite(draft.words)) for user, draft in state.drafts.items()}
    for move, words in change.table.words.items():
        change.set_words(move, replace(words, text=rewrite(words.text)))


def forget(change: Change, user: int) -> None:
    """Erase their name and words, and give up their seat. Their id goes once the table is over."""
    state = change.state
    state.drafts.pop(user, None)
    for move, words in change.table.words.items():
        if words.author == user:
            change.set_words(move, Words(user, "", Clearance.STRUCK))
    _drop(state, user)
    if state.live and state.seat_of(user) is not None:
        seating.leave(change, Person(user))
    state.names.pop(user, None)
    state.former_names.pop(user, None)
    # While the table is live, the id stops them from taking a second seat or returning after a ban.
    state.forgotten.add(user)


def erase_ids(change: Change) -> None:
    """Replace each forgotten person's id by a negative number that is unique to this table."""
    state, table = change.state, change.table
    authors = (words.author for words in table.words.values())
    lowest = min(0, *state.sat, state.host, *authors, *(seat.user or 0 for seat in state.seats))
    aliases = {user: lowest - n for n, user in enumerate(sorted(state.forgotten - state.names.keys()), 1)}

    def alias(user: int) -> int:
        return aliases.get(user, user)

    for seat in state.seats:
        seat.user = seat.user and alias(seat.user)
    state.host = alias(state.host)
    state.sat = {alias(user): seat for user, seat in state.sat.items()}
    state.sittings = [replace(sitting, user=sitting.user and alias(sitting.user)) for sitting in state.sittings]
    for user in aliases:
        _drop(state, user)
    state.invited -= aliases.keys()
    state.barred -= aliases.keys()
    state.forgotten = set()
    table.words = {move: replace(words, author=alias(words.author)) for move, words in table.words.items()}

    def aliased(line: Any) -> Any:
        return Notice(line.news, alias(line.user)) if isinstance(line, Notice) and line.user else line

    table.lines, table.log = tuple(map(aliased, table.lines)), tuple(map(aliased, table.log))


def _drop(state: TableState, user: int) -> None:
    seating.leave_queue(state, user)
    state.series = state.series.without(user)
