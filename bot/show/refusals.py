"""The sentence for each refusal. Each says what to do instead."""

from collections.abc import Iterable
from enum import Enum

from bot.domain.limits import CLICK_SECONDS, TABLES_PER_PERSON, TABLES_PER_SERVER
from bot.domain.refusals import Why
from bot.domain.tempo import PAUSES_ALLOWED
from bot.engine.errors import Foul
from bot.show.presenter import AnyPresenter
from bot.show.screen import Screen
from bot.show.text import channel_list

REFUSALS = {
    Why.NO_TABLE: "There is no table here. Open one with `/bleeder` or `/anomie`.",
    Why.UNREADABLE: "That game's saved data cannot be read. Tell whoever runs the bot, and open a new table.",
    Why.CHANNEL_BUSY: "This channel already has a table. Use `/table show` to see it, or `/bleeder` or `/anomie` "
    "to open another in a thread.",
    Why.LOBBY_OPEN: "You already have a lobby open in this server. Start it or leave it first.",
    Why.SERVER_FULL: f"This server already has {TABLES_PER_SERVER} tables. Join one, or wait for one to finish.",
    Why.TOO_MANY_TABLES: f"You are already at {TABLES_PER_PERSON} tables. Finish or leave one first.",
    Why.TOO_FAST: f"That is a lot of taps. Wait {CLICK_SECONDS} seconds, then carry on.",
    Why.NO_THREADS: "This channel already has a table, and I could not open a thread for yours. Try another channel.",
    Why.MANAGER_ONLY: "That is for people who can manage the server. Ask one of them.",
    Why.UNVERIFIED: "Discord would not tell me whether you may write in the table's channel. Try again in a moment.",
    Why.NO_WORDS: "There was nothing in that to read. Try again with some words.",
    Why.UNCHANGED: "That is the effect already. Change it first, or tap **Back**.",
    Why.DRAFT_CHANGED: "The draft has changed since that preview. Check the new one, and tap again.",
    Why.SHUTTING_DOWN: "The bot is restarting, and your game is safe. Try again in a moment.",
    Why.FINISHED: "That table has finished. Open a new one with `/bleeder` or `/anomie`.",
    Why.NOT_OVER: "That game was not played to its end, so its cards stay secret. `/replay` lists finished games.",
    Why.OUT_OF_SIGHT: "That game was played in a channel that you cannot see. `/replay` lists the others.",
    Why.DID_NOT_PLAY: "Each seat gets one rating, from the last person to play it. Tap **Rematch** to join the next.",
    Why.NOT_STARTED: "The game has not started. Cards are dealt when the host taps **Start**.",
    Why.STARTED: "The game has already started. Tap **My hand** on the newest board, or **Table** to find a seat.",
    Why.FULL: "Every seat is taken. Open another table with `/bleeder` or `/anomie`.",
    Why.ALREADY_SEATED: "You already have a seat at this table.",
    Why.NOT_SEATED: "You are not playing at this table. Tap **Join** in its lobby, or **Table** on its board to "
    "take over from a computer.",
    Why.THEY_ARE_NOT_SEATED: "They have no seat at this table. Use `/table show` to see who has.",
    Why.SEAT_TAKEN: "Someone else has your seat now, and you have seen its cards. You can join the next game.",
    Why.NOT_INVITED: "This table is by invitation. Ask its host to use `/table invite`.",
    Why.BARRED: "You were removed from this table. You can open your own with `/bleeder` or `/anomie`.",
    Why.HOST_ONLY: "Only the table's host can do that. Ask them, or use `/table leave` to step out.",
    Why.MODERATOR_ONLY: "That is for moderators, from the server's channel. If something is wrong, tell one.",
    Why.OWN_MOVE: "You cannot moderate your own move. Ask another moderator.",
    Why.PLAYING_MODERATOR: "You are playing at this table, so cast your vote like everyone else.",
    Why.NOT_AWAITED: "The table is not waiting for you just now. You will be mentioned when it is.",
    Why.STALE: "The game has moved on since that button was made. Use the newest board, or **My hand**.",
    Why.TOO_LATE: "Time ran out just before that, so a computer makes this move. The next one is yours.",
    Why.NOT_A_MEMBER: "You are no longer in the table's server, so a computer has taken your seat.",
    Why.THEY_ARE_BARRED: "They were removed from this table for good. They can join a new one.",
    Why.PAUSED: "The game is paused. The host can carry on with `/table resume`.",
    Why.NOT_PAUSED: "The game is not paused, so play on.",
    Why.NO_PAUSES_LEFT: f"This game has used its {PAUSES_ALLOWED} pauses. Leave for now with `/table leave`, "
    "and a computer will mind your seat.",
    Why.ALREADY_VOTED: "Your vote is already counted. It needs most of the other players.",
    Why.TOO_FEW_TO_VOTE: "One person cannot vote another out. Ask a moderator, or let their clock run out.",
    Why.CANNOT_WRITE: "You cannot write in the table's channel just now, so I cannot post your words there. "
    "**Change** can drop them and keep the effect.",
}
FOULS: dict[Enum, str] = {
    Foul.GAME_OVER: "The game is over.",
    Foul.NO_SUCH_SEAT: "There is no such seat at this table.",
    Foul.NOT_YOUR_TURN: "It is not your turn.",
    Foul.NOT_IN_HAND: "That card is not in your hand.",
}
NOT_SAVED = "I could not save that, so nothing has changed. Try again; if it goes on, tell whoever runs the bot."
BROKEN = "Something went wrong on my side. Your game is safe: tap **My hand** and try again."
UNKNOWN_BUTTON = "I no longer know that button. Use `/table show` for the newest board."
UNKNOWN_COMMAND = "I cannot take that command just now, as I am restarting or it has changed. Try again in a minute."
NEEDS_THREAD = "This channel already has a table, so yours needs a thread."
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "attach_files": "Attach Files",
}
"""As Discord's settings name them."""
WARNING = 0xE0A030


def refusal(sentence: str) -> Screen:
    return Screen([sentence], WARNING)


def foul_sentence(foul: Enum, presenters: Iterable[AnyPresenter]) -> str:
    return next((presenter.fouls for presenter in presenters if foul in presenter.fouls), FOULS)[foul]


def missing_permissions(flags: list[str], channel: int) -> str:
    wanted = ", ".join(f"**{PERMISSIONS[flag]}**" for flag in flags)
    return f"I need these permissions in <#{channel}>: {wanted}. Ask someone who manages the server."


def cannot_post(channel: int) -> str:
    return f"I cannot post in <#{channel}>. If it is a locked thread, ask a moderator to unlock it."


def play_elsewhere(channels: frozenset[int]) -> str:
    return f"This server keeps its games in {channel_list(channels)}. Open your table there."
