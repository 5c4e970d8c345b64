"""Why the bot cannot show a table in a channel, and the cure."""

from bot.show.language import _


def no_bot_scope(invite: str) -> str:
    return _(
        "Only my commands were added to this server, so I cannot post a table. "
        "Ask someone who manages it to [add me with this link]({invite})."
    ).format(invite=invite)


def not_in_thread(thread: int, bot: int) -> str:
    return _("I am not in the private thread <#{thread}>. Mention <@{bot}> there to add me.").format(
        thread=thread, bot=bot
    )


def closed_thread(channel: int, bot: int) -> str:
    return _(
        "I cannot post in <#{channel}>. If it is a locked thread, ask a moderator to unlock it. "
        "If it is a private one, mention <@{bot}> there to add me."
    ).format(channel=channel, bot=bot)
