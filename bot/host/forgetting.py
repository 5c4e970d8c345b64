"""Forget me: erasing one person from everything that is stored."""

from collections import defaultdict
from functools import partial

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import TableState
from bot.host import erasure
from bot.host.committer import Committer
from bot.host.redaction import Redactor, names_at
from bot.host.table import Table


async def forget(committer: Committer, user: int) -> list[Table]:
    """Returns the readable tables that knew of them.

    At each table their names go last, so that after a failure a second try still knows what to look for.
    """
    store = committer.store
    tables = {*await store.tables.mentioning(user), *await store.personal.tables_quoting(user)}
    states = {key: await store.personal.table_state(key) for key in tables}
    # Kept apart by server: taking one server's nickname out of another's words would show whose it was.
    names: dict[int, set[tuple[int, str]]] = defaultdict(set)
    for each in filter(None, states.values()):
        names[each.guild].update(entry for entry in names_at(each) if entry[0] == user)

    def redactor(state: TableState | None) -> Redactor:
        if state is None:
            return Redactor(set().union(*names.values()), {}, only=user)
        known = names[state.guild] if user in state.mentioned else ()
        return Redactor([*names_at(state), *known], state.sat, only=user)

    for guild in {*names, *await store.personal.servers_quoting(user)}:
        await store.variants.redact(guild, Redactor(names[guild], {}, only=user))
    changed = []
    for key, state in states.items():
        redact = redactor(state)
        await store.ratings.redact(key, redact)
        try:
            changed.append(await committer.apply(key, partial(erasure.forget, user=user, redact=redact)))
        except RefusedError as refusal:
            if refusal.why is not Why.UNREADABLE:
                raise
            await store.tables.blot_out(key, user)
            await store.personal.redact_unloadable(key, redact)
    await store.forget(user)
    return changed
