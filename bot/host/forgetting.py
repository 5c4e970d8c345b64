"""Erasing a person's own data from every table."""

from functools import partial

from bot.domain.refusals import RefusedError, Why
from bot.host import erasure
from bot.host.committer import Committer
from bot.host.table import Table


async def forget(committer: Committer, user: int) -> list[Table]:
    store, changed = committer.store, []
    for table_id in await store.tables.mentioning(user):
        try:
            changed.append(await committer.apply(table_id, partial(erasure.forget, user=user)))
        except RefusedError as refusal:
            if refusal.why is not Why.UNREADABLE:
                raise
            await store.tables.blot_out(table_id, user)
    await store.forget(user)
    return changed
