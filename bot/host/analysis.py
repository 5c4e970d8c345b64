"""A lobby's odds and a finished game's review. They are worked out after the change, so nothing waits for them."""

from contextlib import suppress
from functools import partial

from bot.domain.refusals import RefusedError
from bot.domain.tables import Status
from bot.host.change import Change
from bot.host.committer import Committer
from bot.host.table import Table
from bot.runtime.keyed_tasks import KeyedTasks
from bot.runtime.worker_thread import WorkerThread
from bot.store.database import StoreError


class Analysis:
    def __init__(self, committer: Committer, workers: WorkerThread) -> None:
        self._committer, self._workers = committer, workers
        self._tasks = KeyedTasks()

    async def close(self) -> None:
        await self._tasks.close(0)

    def committed(self, table: Table) -> None:
        """A game that was won needs no explaining."""
        state = table.state
        lost = (outcome := table.game and table.game.outcome()) and not outcome.winners
        if table.spec.analyst and lost and not state.review:
            self._tasks.soon(table.id, partial(self._review, table.id))
        elif table.spec.analyst and state.status is Status.LOBBY and state.setup.options and state.odds is None:
            self._tasks.soon(table.id, partial(self._weigh, table))

    async def of(self, table_id: int) -> Table:
        """The table, with its review if it is over."""
        table = await self._committer.table(table_id)
        if table.state.review or table.state.status is not Status.OVER or not table.spec.analyst:
            return table
        review = await self._workers.run(table.spec.analyst.review, table.dealt(), table.moves)

        def keep(change: Change) -> None:
            change.state.review = review

        return await self._committer.apply(table_id, keep)

    async def _review(self, table_id: int) -> None:
        with suppress(RefusedError, StoreError):
            await self.of(table_id)

    async def _weigh(self, table: Table) -> None:
        assert table.spec.analyst
        options = table.state.setup.options
        odds = await self._workers.run(table.spec.analyst.odds, options)

        def keep(change: Change) -> None:
            if change.state.setup.options == options:
                change.state.odds = odds

        with suppress(RefusedError, StoreError):
            await self._committer.apply(table.id, keep)
