"""`freemove demo`: the real bot on a simulated Discord, in the browser."""

import argparse
import asyncio
import logging
import sys
import webbrowser
from pathlib import Path

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.client import Freemove, create_bot
from bot.commands import CommandError
from bot.settings import Settings
from bot.show.art.faces import faces
from bot.show.guide import play_tap
from bot.show.tap import Tap

PEOPLE = ("Ana", "Ben", "Cy", "Di")
WELCOME = (
    "You are Ana. **Learn** is a short game with a coach. **Play** opens a table: tap **Start**, then **My hand**. "
    "Computers fill the empty seats.\n"
    "-# To play more than one seat, change **Viewing as** at the top. For a command such as `/help`, type it, pick "
    "it from the list and click the arrow."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=0, metavar="N", help="on this computer only; by default any free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.port <= 65535:
        raise CommandError("The port must be from 0 to 65535.")
    logging.basicConfig(level=logging.ERROR)
    asyncio.run(_serve(args.port, open_browser=sys.stdout.isatty() and not args.no_browser))


def _first_steps(bot: Freemove) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, presenter in enumerate(bot.presenters.values()):
        play, learn = str(play_tap(presenter)), str(Tap("tutorial", arg=presenter.name))
        main = discord.ButtonStyle.primary
        view.add_item(discord.ui.Button(label=f"Play {presenter.title}", custom_id=play, style=main, row=row))
        view.add_item(discord.ui.Button(label=f"Learn {presenter.title}", custom_id=learn, row=row))
    view.stop()
    return view


async def serve_card_faces(env: simcord.Env, bot: Freemove) -> None:
    """simcord discards the images of the emojis that the bot uploads, so its page would show none."""
    await env.settle()
    art = faces()
    for card, emoji in bot.card_emojis.available().items():
        env.backend.cdn._blobs[f"{CDN_BASE}/emojis/{emoji.id}.png"] = art[card].png()


async def _serve(port: int, open_browser: bool) -> None:
    # The page shows one channel, and only what the bot does during a click, so nothing may wait for a timer.
    bot = create_bot(Settings(database=Path(":memory:"), pace=0, clocks=False, dms=False, threads=False))
    try:
        async with simcord.run(bot, check_errors=False, settle_timeout=60) as env:
            env.backend.bot_user.name = "Freemove"
            guild = env.create_guild("Freemove demo")
            channel = guild.create_text_channel("card-table", topic="A simulated Discord. It shows no DMs or threads.")
            manager = guild.create_role(
                "Manager", permissions=discord.Permissions(manage_guild=True, manage_messages=True)
            )
            viewers = [guild.add_member(env.create_user(name)) for name in PEOPLE]
            viewers.append(guild.add_member(env.create_user("Moderator"), roles=[manager]))
            await serve_card_faces(env, bot)
            preview = env.preview(channel, viewers=viewers, layout="channel", port=port or None)
            try:
                await preview.__aenter__()
            except (OSError, simcord.SetupError) as error:
                raise CommandError(f"The demo cannot start: {error}") from None
            # A page keeps scrolling back to any message that was there when the preview opened.
            await bot.get_partial_messageable(channel.id).send(WELCOME, view=_first_steps(bot))
            await preview.refresh()
            print(f"Play at {preview.url}\nPress Ctrl-C to stop. Nothing is kept.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()
    finally:
        await bot.close()
