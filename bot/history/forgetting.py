"""Forget me: taking a person's names out of what others typed, and then having the host erase the rest."""

from collections import defaultdict

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import TableState
from bot.history.redaction import Redactor, names_at
from bot.host import erasure
from bot.host.host import Host
from bot.host.table import Table


async def forget(host: Host, user: int) -> list[Table]:
    """Returns the readable tables that knew of them. Their names go last, so a second try knows what to look for."""
    store = host.store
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
    for key, state in states.items():
        redact = redactor(state)
        await store.ratings.redact(key, redact)
        try:
            await host.apply(key, erasure.redact, redact)
        except RefusedError as refusal:
            if refusal.why is not Why.UNREADABLE:
                raise
            await store.personal.redact_unloadable(key, redact)
    return await host.forget(user)
