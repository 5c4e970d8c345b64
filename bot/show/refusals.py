"""The sentence for each refusal, and the buttons and links that get someone past it."""

from collections.abc import Iterable, Mapping
from enum import Enum

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Status, TableState
from bot.engine.errors import Foul, IllegalMoveError
from bot.show.guide import play_tap
from bot.show.language import N_, _
from bot.show.lobby import gather_button, hand_button, seat_button, table_link
from bot.show.presenter import AnyPresenter
from bot.show.screen import Button, Screen, Tone, rows
from bot.show.tap import Tap
from bot.show.text import channel_list, small

REFUSALS = {
    Why.NO_TABLE: N_("There is no table here. Open one with `/bleeder` or `/anomie`."),
    Why.ELSEWHERE: N_("There is no table here. Yours is in another channel."),
    Why.IN_THREADS: N_("This channel's tables are in its threads. Use that command in one of them."),
    Why.UNREADABLE: N_("That game's saved data cannot be read. Tell whoever runs the bot, and open a new table."),
    Why.CHANNEL_BUSY: N_("This channel already has a table. Join it, or open another in a thread."),
    Why.LOBBY_OPEN: N_("You already have a lobby open in this server. Start it or leave it first."),
    Why.OPENING: N_("Your table is on its way. It will be here in a moment."),
    Why.SERVER_FULL: N_("This server has as many tables as it may. Join one, or wait for one to finish."),
    Why.TOO_MANY_TABLES: N_("You are at as many tables as one person may be. Finish or leave one first."),
    Why.TOO_FAST: N_("That is a lot of taps. Wait a few seconds, then carry on."),
    Why.NO_THREADS: N_("This channel has a table, and I cannot open a thread for yours. Join it, or try elsewhere."),
    Why.MANAGER_ONLY: N_("That is for people who can manage the server. Ask one of them."),
    Why.UNVERIFIED: N_("Discord would not tell me whether you may write in the table's channel. Try again."),
    Why.NO_WORDS: N_("There was nothing in that to read. Try again with some words."),
    Why.UNCHANGED: N_("That is the effect already. Change it first, or tap **Back**."),
    Why.NO_VARIANT: N_("That variant is no longer saved."),
    Why.VARIANT_NAME_TAKEN: N_("Someone else has saved a variant under that name. Choose another."),
    Why.TOO_MANY_VARIANTS: N_("This server has no room for another variant. Delete one first."),
    Why.DRAFT_CHANGED: N_("The draft has changed since that preview. Check the new one, and tap again."),
    Why.SHUTTING_DOWN: N_("The bot is restarting, and your game is safe. Try again in a moment."),
    Why.FINISHED: N_("That table has finished. Open a new one with `/bleeder` or `/anomie`."),
    Why.NOT_OVER: N_("That game was not played to its end, so its cards stay secret. `/replay` lists finished games."),
    Why.OUT_OF_SIGHT: N_("That game was played in a channel that you cannot see. `/replay` lists the others."),
    Why.DID_NOT_PLAY: N_("Each seat gets one rating, from the last person to play it."),
    Why.NOT_STARTED: N_("The game has not started. Cards are dealt when the host taps **Start**."),
    Why.STARTED: N_("The game has already started."),
    Why.FULL: N_("Every seat is taken."),
    Why.ALREADY_SEATED: N_("You already have a seat at this table."),
    Why.ALREADY_QUEUED: N_("You are already in the queue."),
    Why.NOT_SEATED: N_("You are not playing at this table."),
    Why.THEY_ARE_NOT_SEATED: N_("They have no seat at this table."),
    Why.SEAT_TAKEN: N_("Someone else has your seat now, and you have seen its cards. You can join the next game."),
    Why.NOT_INVITED: N_("This table is by invitation. Ask its host to use `/table invite`."),
    Why.BARRED: N_("You were removed from this table. You can open your own with `/bleeder` or `/anomie`."),
    Why.HOST_ONLY: N_("Only the table's host can do that. Ask them."),
    Why.MODERATOR_ONLY: N_("That is for moderators, from the server's channel. If something is wrong, tell one."),
    Why.OWN_MOVE: N_("You cannot moderate your own move. Ask another moderator."),
    Why.PLAYING_MODERATOR: N_("You are playing at this table, so cast your vote like everyone else."),
    Why.NOT_AWAITED: N_("The table is not waiting for you just now."),
    Why.STALE: N_("The game has moved on since that button was made."),
    Why.TOO_LATE: N_("Time ran out just before that, so a computer makes this move. The next one is yours."),
    Why.NOT_A_MEMBER: N_("You are no longer in the table's server, so you have lost your seat."),
    Why.THEY_ARE_BARRED: N_("They were removed from this table for good. They can join a new one."),
    Why.PAUSED: N_("The game is paused. The host can carry on with `/table resume`."),
    Why.NOT_PAUSED: N_("The game is not paused, so play on."),
    Why.NO_PAUSES_LEFT: N_("This game has used all of its pauses. Leave for now, and a computer will mind your seat."),
    Why.ALREADY_VOTED: N_("Your vote is already counted. It needs most of the other players."),
    Why.TOO_FEW_TO_VOTE: N_("One person cannot vote another out. Ask a moderator, or let their clock run out."),
    Why.CANNOT_WRITE: N_(
        "You cannot write in the table's channel just now, so I cannot post your words there. "
        "**Change** can drop them and keep the effect."
    ),
    Why.DAY_NOT_OVER: N_("Others can still play this patient. Its replay opens when the server's day is over."),
    Why.TOO_FAR_AHEAD: N_("A lobby can wait a week at most. Choose an earlier time."),
    Why.NO_LOBBY_ROLE: N_("This server has no role for lobbies to ping. A manager can name one in `/settings`."),
    Why.PINGED_RECENTLY: N_("That role was pinged less than an hour ago. Try again later."),
    Why.NO_PAUSES_LEFT_TO_STAY: N_(
        "This game has used all of its pauses. You can step away briefly, but if everyone stays away, "
        "the game closes and counts as not won."
    ),
    Why.RULE_CLASH: N_("This house rule cannot be played at this table. Remove it, or change the options."),
    Why.RULE_REPEATED: N_("This table has that rule already."),
    Why.FIXED_OPTIONS: N_("This is another try at the same deal, so its rules stay as they were."),
    Why.TEAMS_PLAYING: N_("Another team is still playing. **Rematch** brings everyone back once it has finished."),
    Why.NO_TIME_SET: N_("Choose when this lobby starts first."),
    Why.NOT_A_TIME: N_("I could not read that time. Type it as `19:30` or `7:30 pm`."),
    Why.NIGHT_EXISTS: N_("This channel has a weekly game night already. Stop that one first."),
    Why.NIGHT_OVER: N_("That game night has stopped, so it reminds nobody."),
    Why.TOO_MANY_REMINDED: N_("This game night reminds as many people as it can."),
}
FOULS: dict[Enum, str] = {
    Foul.GAME_OVER: N_("The game is over."),
    Foul.NO_SUCH_SEAT: N_("There is no such seat at this table."),
    Foul.NOT_YOUR_TURN: N_("It is not your turn."),
    Foul.NOT_IN_HAND: N_("That card is not in your hand."),
}
NOT_SAVED = N_("I could not save that, so nothing has changed. Try again; if it goes on, tell whoever runs the bot.")
BROKEN = N_("Something went wrong on my side. Your game is safe: tap **My hand** and try again.")
SET_ASIDE = N_("This game's saved data cannot be read, so it has stopped. Tell whoever runs the bot.")
UNKNOWN_BUTTON = N_("I no longer know that button. Use `/table show` for the newest board.")
UNKNOWN_COMMAND = N_("I cannot take that command just now, as I am restarting or it has changed. Try again shortly.")
PERMISSIONS = {
    # Translators: these are permissions. Use the names that Discord's own settings have.
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
    "attach_files": N_("Attach Files"),
    "connect": N_("Connect"),
    "read_message_history": N_("Read Message History"),
}
WARNING = 0xE0A030
_NO_BUTTON_HELPS = (
    *(Why.TOO_FAST, Why.SHUTTING_DOWN, Why.OPENING, Why.UNVERIFIED, Why.PINGED_RECENTLY, Why.SERVER_FULL),
    *(Why.NOT_A_MEMBER, Why.MANAGER_ONLY, Why.NO_LOBBY_ROLE, Why.DAY_NOT_OVER, Why.NO_PAUSES_LEFT_TO_STAY),
)
_SHUT_OUT = (Why.NO_TABLE, Why.UNREADABLE, Why.BARRED, Why.NOT_INVITED, Why.FULL)
_ABOUT_THE_TABLE = (
    *(Why.ELSEWHERE, Why.CHANNEL_BUSY, Why.NO_THREADS, Why.HOST_ONLY, Why.NOT_SEATED, Why.SEAT_TAKEN),
    *(Why.ALREADY_QUEUED, Why.THEY_ARE_NOT_SEATED),
)


class ObstacleError(Exception):
    """Something in Discord, not at a table, is in the way. The message is a sentence for the player."""


def refusal(sentence: str, *buttons: Button) -> Screen:
    return Screen([sentence, *rows(buttons)], WARNING)


def refused(error: RefusedError, presenters: Mapping[str, AnyPresenter]) -> str:
    lines = [_(REFUSALS[error.why])]
    if error.rule and error.table:
        lines += [f"📜 {rule}" for rule in presenters[error.table.game].house_rules_in_words([error.rule], {})]
    if isinstance(error.__cause__, IllegalMoveError):
        lines.append(small(foul_sentence(error.__cause__.foul, presenters.values())))
    return "\n".join(lines)


def foul_sentence(foul: Enum, presenters: Iterable[AnyPresenter]) -> str:
    return _(next((presenter.fouls for presenter in presenters if foul in presenter.fouls), FOULS)[foul])


def missing_permissions(flags: list[str], channel: int) -> str:
    wanted = ", ".join(f"**{_(PERMISSIONS[flag])}**" for flag in flags)
    sentence = _("I need these permissions in {channel}: {permissions}. Ask someone who manages the server.")
    return sentence.format(channel=f"<#{channel}>", permissions=wanted)


def needs_thread(obstacle: str) -> str:
    return _("This channel already has a table, so yours needs a thread.") + f" {obstacle}"


def cannot_post(channel: int) -> str:
    sentence = _("I cannot post in {channel}. If it is a locked thread, ask a moderator to unlock it.")
    return sentence.format(channel=f"<#{channel}>")


def play_elsewhere(channels: frozenset[int]) -> str:
    sentence = _("This server keeps its games in {channels}. Open your table there.")
    return sentence.format(channels=channel_list(channels))


def no_bot_scope(invite: str) -> str:
    return _(
        "Only my commands were added to this server, so I cannot post a table. "
        "Ask someone who manages it to [add me with this link]({invite})."
    ).format(invite=invite)


def not_in_thread(thread: int, bot: int) -> str:
    sentence = _("I am not in the private thread <#{thread}>. Mention <@{bot}> there to add me.")
    return sentence.format(thread=thread, bot=bot)


def closed_thread(channel: int, bot: int) -> str:
    return _(
        "I cannot post in <#{channel}>. If it is a locked thread, ask a moderator to unlock it. "
        "If it is a private one, mention <@{bot}> there to add me."
    ).format(channel=channel, bot=bot)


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
