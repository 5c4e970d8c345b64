"""A table's log in words: the moves, and what the table is told about its people."""

from typing import Any

from bot.domain.tables import News, Notice
from bot.show.language import N_, _
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene

NOTICES = {
    News.REMINDED: N_("⏰ **{name}**, your time is nearly up."),
    News.MISSED: N_("⏰ **{name}** ran out of time, so a computer makes this move for them."),
    News.TIMED_OUT: N_("⏰ **{name}** ran out of time."),
    News.AWAY: N_("💤 **{name}** seems to be away. A computer minds the seat until they tap **My hand**."),
    News.LEFT: N_("👋 **{name}** has left, and a computer takes the seat."),
    News.RETURNED: N_("👋 **{name}** is back."),
    News.TOOK_OVER: N_("👋 **{name}** takes over a seat from a computer."),
    News.OUSTING: N_("🗳️ A player asks to remove **{name}**. To agree, tap **Table**. It takes most of the others."),
    News.REMOVED: N_("🚪 **{name}** has been removed, and a computer takes the seat."),
    News.NEW_HOST: N_("**{name}** is now the host."),
    News.PAUSED: N_("⏸️ The game is paused, and so are the clocks."),
    News.RESUMED: N_("▶️ The game carries on."),
    News.NO_DMS: N_("📪 I cannot send **{name}** a DM. No matter: **My hand** shows the same thing here."),
    News.ENDED: N_("This table was ended early."),
    News.IDLE: N_("This lobby closed because nothing was happening."),
    News.DESERTED: N_("Everyone has gone, so this table has closed."),
    News.UNREACHABLE: N_("This table has closed because I can no longer post in its channel."),
    News.FAULTY: N_("This table has closed because of a fault in the bot. Tell whoever runs it."),
    News.GATHERED: N_("🔔 It is time to play."),
    News.CALLED: N_("📣 **{name}** is looking for players."),
    News.NEXT_UP: N_("🪑 There is a seat for you in the next game. Tap **Join**."),
}


def tell_notice(presenter: AnyPresenter, scene: Scene[Any], notice: Notice) -> str:
    if notice.news is News.STARTED:
        return presenter.opening_under(scene.state.setup.options)
    return _(NOTICES[notice.news]).format(name=scene.name_of(notice.user))


def story(presenter: AnyPresenter, scene: Scene[Any], first: int, end: int) -> list[str]:
    """These lines of the log, in words. Nothing from before the deal is told."""
    start = next(
        (line for line, happening in enumerate(scene.log) if happening == Notice(News.STARTED)), len(scene.log)
    )
    lines: list[str] = []
    for then, part in scene.runs(max(first, start), end):
        if not isinstance(part, Notice):
            lines += presenter.narrate(then, part)
        elif part.news is not News.REMINDED:
            lines.append(tell_notice(presenter, then, part))
    return lines


def why_closed(presenter: AnyPresenter, scene: Scene[Any]) -> str:
    return tell_notice(presenter, scene, next(each for each in reversed(scene.log) if isinstance(each, Notice)))
