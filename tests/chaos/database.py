"""The bot's database, read from outside."""

import sqlite3

import msgspec

from bot.domain.tables import Notice, TableState


class DatabaseReader:
    def __init__(self, path):
        self._path = path
        self._connection = None

    def close(self):
        if self._connection:
            self._connection.close()
        self._connection = None

    def _column(self, sql, *values):
        return [row[0] for row in self._rows(sql, *values)]

    def _rows(self, sql, *values):
        self._connection = self._connection or sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)
        return self._connection.execute(sql, values).fetchall()

    def lines(self, table):
        return self._column("SELECT count(*) FROM log WHERE table_id = ?", table)[0]

    def archived(self, table):
        return self._column("SELECT active FROM tables WHERE id = ?", table) == [0]

    def seeds(self):
        return self._column("SELECT seed FROM tables")

    def words(self, table):
        """The standing and text of all that was typed."""
        return self._rows("SELECT standing, text FROM words WHERE table_id = ?", table)

    def game(self, table):
        """A table's state, seed and log."""
        [(state, seed)] = self._rows("SELECT state, seed FROM tables WHERE id = ?", table)
        rows = self._rows("SELECT move, notice FROM log WHERE table_id = ? ORDER BY line", table)
        log = [move or msgspec.json.decode(notice, type=Notice) for move, notice in rows]
        return msgspec.json.decode(state, type=TableState), seed, log

    def integrity(self):
        return self._column("PRAGMA integrity_check")
