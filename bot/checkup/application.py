"""Is the Discord application set up so that people can play? This never joins the gateway, so a running bot is safe."""

import asyncio
import sys
from collections.abc import Iterator, Sequence

import aiohttp
import discord

from bot.checkup import Finding
from bot.discord.access import invite_link
from bot.discord.transport.command_diff import Commands, out_of_step
from bot.settings import GET_A_TOKEN, REPLACE_THE_TOKEN, no_token

TIMEOUT_SECONDS = 30
MAC_CERTIFICATES = "Python from python.org has none at first: open Install Certificates in its folder in Applications."
OTHER_CERTIFICATES = (
    "Update the system's root certificates or, if a proxy or antivirus inspects HTTPS, set SSL_CERT_FILE to its own."
)


async def check_application(token: str, ours: Commands) -> Sequence[Finding]:
    if not token:
        return [Finding(no_token(), GET_A_TOKEN)]
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS), discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            application = await client.application_info()
            theirs = [each.to_dict() for each in await discord.app_commands.CommandTree(client).fetch_commands()]
            servers = [guild async for guild in client.fetch_guilds(limit=1)]
    except discord.LoginFailure:
        return [Finding("Discord rejected the token.", REPLACE_THE_TOKEN)]
    except (aiohttp.ClientError, discord.HTTPException, OSError) as error:
        return [unreachable(error)]
    invite = invite_link(application.id)
    return [
        Finding(f"Discord accepts the token, for the application {application.name}."),
        _commands(ours, theirs),
        *_portal(application),
        Finding(f"The bot is in a server. To add it to another: {invite}")
        if servers
        else Finding("The bot is in no server.", f"Open the invite link: {invite}"),
    ]


def unreachable(error: Exception) -> Finding:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        cure = MAC_CERTIFICATES if sys.platform == "darwin" else OTHER_CERTIFICATES
        return Finding("This Python does not trust Discord's certificate.", f"{cure} Check the computer's date too.")
    reason = f"HTTP {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
    return Finding(f"Discord cannot be reached ({reason}).", "Check the connection, and try again.")


def _commands(ours: Commands, theirs: Commands) -> Finding:
    if astray := out_of_step(ours, theirs):
        return Finding(
            f"These commands are not in step with Discord: /{', /'.join(astray)}.",
            "Stop any other program that uses this token, then start or restart the bot, which sends them.",
        )
    return Finding(f"All {len(ours)} commands are in step with Discord.")


def _portal(application: discord.AppInfo) -> Iterator[Finding]:
    portal = f"https://discord.com/developers/applications/{application.id}"
    if application.interactions_endpoint_url:
        yield Finding(
            "An interactions endpoint URL is set, so commands and clicks go there and never reach the bot.",
            f"Empty Interactions Endpoint URL at {portal}/information",
        )
    if application.bot_require_code_grant:
        yield Finding("The invite link will not work.", f"Turn off Requires OAuth2 Code Grant at {portal}/bot")
    if application.privacy_policy_url:
        yield Finding(f"The privacy policy is at {application.privacy_policy_url}")
    else:
        yield Finding(
            "No privacy policy is set, and Discord's terms ask for one.",
            f"Publish one (docs/first-run.md has one to adapt), and fill in Privacy Policy URL at {portal}/information",
        )
