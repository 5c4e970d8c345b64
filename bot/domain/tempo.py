"""How long a table waits for things, in seconds."""

from msgspec import Struct

from bot.domain.tables import Tempo
from bot.engine.contract import Prompt, Wait

MINUTE, HOUR, DAY = 60, 3600, 86400
MISSES_ALLOWED = 2
PAUSES_ALLOWED = 3
RETRY_AT_LEAST = 15
"""The least time left for another try at a move that the table has refused."""
NIGHT_WAIT = 2 * HOUR
"""How late people, or a bot that was off, may be for a game night."""
UNREACHABLE_LIMIT = 2 * DAY
"""How long a table whose channel cannot be reached is kept."""


class Timeouts(Struct, frozen=True):
    turn: float
    draft: float
    ballot: float
    pause: float
    idle: float
    """For a lobby where nothing happens, or a game whose players are all away."""
    lobby_host: float
    """Before a silent host's lobby passes to someone else."""

    def allowed(self, prompt: Prompt) -> float:
        return prompt.seconds or {Wait.TURN: self.turn, Wait.DRAFT: self.draft}.get(prompt.wait, self.ballot)


TIMEOUTS = {
    Tempo.LIVE: Timeouts(2 * MINUTE, 5 * MINUTE, MINUTE, 30 * MINUTE, 30 * MINUTE, 10 * MINUTE),
    Tempo.RELAXED: Timeouts(15 * MINUTE, 30 * MINUTE, 10 * MINUTE, 4 * HOUR, 4 * HOUR, HOUR),
    Tempo.ASYNC: Timeouts(DAY, DAY, 12 * HOUR, 3 * DAY, 3 * DAY, DAY),
}
