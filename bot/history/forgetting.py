"""Forget me: taking a person's names out of what others typed, and then having the host erase the rest."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, partial

from bot.domain.refusals import RefusedError, Why
from bot.history.redaction import Redactor, names_at
from bot.host import erasure
from bot.host.host import Host
from bot.host.table import Table

Names = dict[int, set[tuple[int, str]]]
"""By server, since taking one server's nickname out of another's words would show whose it was."""


async def forget(host: Host, user: int) -> list[Table]:
    """Returns the readable tables that knew of them. Their names go last, so a second try knows what to look for."""
    store, done, changed = host.store, set[int](), []
    names: Names = defaultdict(set)
    async with store.database.erasing():
        # First, so that nobody can copy their saved variants to a table meanwhile.
        await store.forget(user)
        for guild in await store.personal.servers_quoting(user):
            await store.variants.redact(guild, Redactor((), {}, only=user))
        # A rematch can carry them to a new table while the old ones are being erased.
        while tables := {*await store.tables.mentioning(user), *await store.personal.tables_quoting(user)} - done:
            for guild, whose, name in await store.personal.names_met(user):
                names[guild] |= {(user, name)} if whose == user else set()
            await _redact_tables(host, user, names, tables)
            await _redact_house_rules(host, user, names)
            changed += await host.forget(user)
            done |= tables
            # Wait for any copy that is under way, so that the next round finds it.
            for guild in names:
                async with host.copying(guild):
                    pass
    return list({table.id: table for table in changed}.values())


async def _redact_tables(host: Host, user: int, names: Names, tables: set[int]) -> None:
    for table in tables:
        if state := await host.store.personal.table_state(table):
            known = names[state.guild] if user in state.mentioned else ()
            redact = Redactor([*names_at(state), *known], state.sat, only=user)
        else:
            redact = Redactor(set().union(*names.values()), {}, only=user)
        await host.store.ratings.redact(table, redact)
        await _rewrite(host, table, redact)


async def _redact_house_rules(host: Host, user: int, names: Names) -> None:
    """Saved variants and rematches carry these words to tables where the person never sat."""
    for guild, known in names.items():
        redact = cache(Redactor(known, {}, only=user))
        await host.store.variants.redact(guild, redact)
        for table, rule in await host.store.personal.house_rules(guild):
            if redact(rule) != rule:
                await _rewrite(host, table, partial(_replaced, {rule: redact(rule)}))


def _replaced(changes: Mapping[str, str], text: str) -> str:
    return changes.get(text, text)


async def _rewrite(host: Host, table: int, rewrite: Callable[[str], str]) -> None:
    try:
        await host.apply(table, erasure.redact, rewrite)
    except RefusedError as refusal:
        if refusal.why is not Why.UNREADABLE:
            raise
        await host.store.personal.redact_unloadable(table, rewrite)
