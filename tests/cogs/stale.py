import discord


async def stale_board(club):
    """A copy of the board that the bot does not know of, so its buttons stay, as on a screen that has not updated."""
    view = discord.ui.LayoutView.from_message(club.board)
    view.stop()
    await club.bot.get_channel(club.channel.id).send(view=view)
    stale = club.board
    await club.people[0].slash(club.channel, "table show")
    return stale
