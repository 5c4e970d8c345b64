"""A table's log in words: the moves, and what the table is told about its people."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from bot.domain.tables import CALLS, Happening, News, Notice
from bot.show.language import N_, _
from bot.show.presenter import AnyPresenter
from bot.show.scene import Scene

NOTICES = {
    News.REMINDED: N_("⏰ **{name}**, your time is nearly up."),
    News.MISSED: N_("⏰ **{name}** ran out of time, so a computer makes this move for them."),
    News.TIMED_OUT: N_("⏰ **{name}** ran out of time."),
    News.AWAY: N_("💤 **{name}** seems to be away. A computer minds the seat until they tap **My hand**."),
    News.LEFT: N_("👋 **{name}** has left."),
    News.RETURNED: N_("👋 **{name}** is back."),
    News.TOOK_OVER: N_("👋 **{name}** takes over a seat."),
    News.OUSTING: N_("🗳️ A player asks to remove **{name}**. To agree, tap **Table**. It takes most of the others."),
    News.REMOVED: N_("🚪 **{name}** has been removed."),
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
    News.MOVED: N_("🕒 The game has a new time."),
    News.CALLED_OFF: N_("🔕 The gathering is called off."),
    News.GAME_NIGHT: N_("🔔 It is game night. Tap **Join**."),
    News.LAST_NIGHT: N_("🔔 It is game night. Tap **Join**. If nobody plays again this week, these stop."),
    News.PRACTICE: N_("🔁 The same deal, from the turn where it slipped. This is practice, and counts for nothing."),
    News.SPLIT: N_("Everyone plays. Each team has a thread, and hands are on their way."),
    News.TEAMS_DONE: N_("🏁 Every team has finished."),
}
_BEGINNINGS = (Notice(News.STARTED), Notice(News.PRACTICE), Notice(News.SPLIT))


def tell_notice(presenter: AnyPresenter, scene: Scene[Any], notice: Notice) -> str:
    if notice.news is News.STARTED:
        return presenter.opening_under(scene.state.setup.options)
    sentence = _(NOTICES[notice.news]).format(name=scene.name_of(notice.user))
    if notice.news in (News.LEFT, News.REMOVED) and _left_to_a_computer(scene.log, notice):
        return f"{sentence} {_('A computer takes the seat.')}"
    return sentence


def _left_to_a_computer(log: Sequence[Happening], leaving: Notice) -> bool:
    """Not if the queue took the seat at once, or the table closed."""
    following = next((after for each, after in pairwise(log) if each is leaving), None)
    return not (isinstance(following, Notice) and following.news in (News.TOOK_OVER, News.DESERTED))


def story(presenter: AnyPresenter, scene: Scene[Any], first: int, end: int) -> list[str]:
    """These lines of the log, in words. Nothing from before the deal is told."""
    start = next((line for line, happening in enumerate(scene.log) if happening in _BEGINNINGS), len(scene.log))
    lines: list[str] = []
    for then, part in scene.runs(max(first, start), end):
        if not isinstance(part, Notice):
            lines += presenter.narrate(then, part)
        elif part.news is not News.REMINDED:
            lines.append(tell_notice(presenter, then, part))
    return lines


def last_move(presenter: AnyPresenter, scene: Scene[Any]) -> list[str]:
    """The last lines of the log that have anything to tell."""
    return next(filter(None, (story(presenter, scene, n, n + 1) for n in reversed(range(len(scene.log))))), [])


def why_closed(presenter: AnyPresenter, scene: Scene[Any]) -> str:
    notices = (each for each in reversed(scene.log) if isinstance(each, Notice) and each.news not in CALLS)
    return tell_notice(presenter, scene, next(notices))
