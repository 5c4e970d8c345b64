"""What the table is told about its people."""

from typing import Any

from bot.domain.tables import News, Notice
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene

NOTICES = {
    News.REMINDED: "⏰ **{name}**, your time is nearly up.",
    News.MISSED: "⏰ **{name}** ran out of time, so a computer makes this move for them.",
    News.TIMED_OUT: "⏰ **{name}** ran out of time.",
    News.AWAY: "💤 **{name}** seems to be away. A computer minds the seat until they tap **My hand**.",
    News.LEFT: "👋 **{name}** has left, and a computer takes the seat.",
    News.RETURNED: "👋 **{name}** is back.",
    News.TOOK_OVER: "👋 **{name}** takes over a seat from a computer.",
    News.OUSTING: "🗳️ A player asks to remove **{name}**. To agree, tap **Table**. It takes most of the others.",
    News.REMOVED: "🚪 **{name}** has been removed, and a computer takes the seat.",
    News.NEW_HOST: "**{name}** is now the host.",
    News.PAUSED: "⏸️ The game is paused, and so are the clocks.",
    News.RESUMED: "▶️ The game carries on.",
    News.NO_DMS: "📪 I cannot send **{name}** a DM. No matter: **My hand** shows the same thing here.",
    News.ENDED: "This table was ended early.",
    News.IDLE: "This lobby closed because nothing was happening.",
    News.DESERTED: "Everyone has gone, so this table has closed.",
    News.UNREACHABLE: "This table has closed because I can no longer post in its channel.",
}


def tell_notice(presenter: AnyPresenter, scene: Scene[Any], notice: Notice) -> str:
    if notice.news is News.STARTED:
        return presenter.opening_under(scene.state.setup.options)
    return NOTICES[notice.news].format(name=scene.name_of(notice.user))
