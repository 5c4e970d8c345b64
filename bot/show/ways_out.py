"""The buttons and links that get someone past a refusal."""

from collections.abc import Iterable

from bot.domain.refusals import Why
from bot.domain.tables import Status, TableState
from bot.show.guide import play_tap
from bot.show.language import _
from bot.show.lobby import gather_button, hand_button, seat_button, table_link
from bot.show.presenter import AnyPresenter
from bot.show.screen import Button, Tone
from bot.show.tap import Tap

_NO_BUTTON_HELPS = (
    *(Why.TOO_FAST, Why.SHUTTING_DOWN, Why.OPENING, Why.UNVERIFIED, Why.PINGED_RECENTLY, Why.SERVER_FULL),
    *(Why.NOT_A_MEMBER, Why.MANAGER_ONLY, Why.NO_LOBBY_ROLE, Why.DAY_NOT_OVER, Why.NO_PAUSES_LEFT_TO_STAY),
)
_SHUT_OUT = (Why.NO_TABLE, Why.UNREADABLE, Why.BARRED, Why.NOT_INVITED, Why.FULL)
_ABOUT_THE_TABLE = (
    *(Why.ELSEWHERE, Why.CHANNEL_BUSY, Why.NO_THREADS, Why.HOST_ONLY, Why.NOT_SEATED, Why.SEAT_TAKEN),
    *(Why.ALREADY_QUEUED, Why.THEY_ARE_NOT_SEATED),
)


def ways_out(
    why: Why | None, table: TableState | None, user: int, channel: int | None, games: Iterable[AnyPresenter]
) -> list[Button]:
    """`table` is what the refusal is about, `channel` where it is read, and `games` those that can be opened there."""
    new_table = [Button(_("Play {game}").format(game=_(game.title)), play_tap(game)) for game in games]
    if why in _SHUT_OUT:
        return new_table
    if why in (Why.NOT_OVER, Why.OUT_OF_SIGHT):
        return [Button(_("Finished games"), Tap("replay"))]
    if why is Why.NIGHT_EXISTS and table:
        return [Button(_("Game night"), Tap("night", table.id), emoji="🔁")]
    if why in _NO_BUTTON_HELPS or table is None or not table.channel:
        return []
    if why in (Why.TOO_MANY_TABLES, Why.TEAMS_PLAYING, Why.IN_THREADS):
        return [table_link(table)]
    if why is Why.LOBBY_OPEN:
        return [table_link(table), Button(_("Leave that lobby"), Tap("leave", table.id, arg="lobby"), Tone.BAD)]
    if table.status is Status.CLOSED and not table.series.games:
        return new_table
    link = None if table.channel == channel else table_link(table)
    return list(filter(None, (_next_step(why, table, user), link, *(new_table if why is Why.CHANNEL_BUSY else ()))))


def _next_step(why: Why | None, table: TableState, user: int) -> Button | None:
    if not table.live:
        return Button(_("Rematch"), Tap("rematch", table.id), Tone.MAIN)
    if why is Why.PAUSED and user == table.host:
        return Button(_("Resume"), Tap("resume", table.id), Tone.MAIN)
    if why is Why.NOT_STARTED and user == table.host:
        return Button(_("Start"), Tap("start", table.id), Tone.GOOD)
    if why is Why.NO_PAUSES_LEFT and user in table.holders:
        return Button(_("Leave"), Tap("confirm", table.id, arg="leave"))
    if why is Why.RULE_CLASH:
        return Button(_("House rules"), Tap("house", table.id), emoji="📜")
    if why in (Why.TOO_FAR_AHEAD, Why.NO_TIME_SET, Why.NOT_A_TIME):
        return gather_button(table)
    if why not in _ABOUT_THE_TABLE and table.status is Status.PLAYING and user in table.holders:
        return hand_button(table)
    if why in (*_ABOUT_THE_TABLE, Why.STARTED, Why.NOT_STARTED, Why.ALREADY_SEATED):
        return seat_button(table, user) or Button(_("Table"), Tap("table", table.id))
    return None
