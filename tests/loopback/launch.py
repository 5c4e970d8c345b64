"""Run a bot against the server on LOOPBACK_PORT: `baseline`, or any arguments of `freemove`.

The drawing process imports this file too, so discord.py is imported late, to keep it out of that process's memory.
"""

import functools
import importlib
import os
import sys
from typing import Any

# discord.py waits two seconds after the last guild before it calls itself ready.
GUILD_READY_SECONDS = 0.05


def point_at(port: int) -> None:
    """Send all of discord.py's traffic to a port. The host is fixed, so it can only be loopback."""
    import discord
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    Route.BASE = f"http://127.0.0.1:{port:d}/api/v10"
    discord.Asset.BASE = f"http://127.0.0.1:{port:d}"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port:d}/")


def point_this_process_at(port: int, monkeypatch: Any) -> None:
    """For the length of a test."""
    import discord
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    for owner, name in ((Route, "BASE"), (discord.Asset, "BASE"), (DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    point_at(port)


def main() -> None:
    from discord.state import ConnectionState

    port = os.environ.get("LOOPBACK_PORT", "")
    if not port.isdecimal():
        sys.exit("LOOPBACK_PORT must be the port of a loopback Discord.")
    point_at(int(port))
    quick_init = functools.partialmethod(ConnectionState.__init__, guild_ready_timeout=GUILD_READY_SECONDS)
    ConnectionState.__init__ = quick_init  # type: ignore[method-assign, assignment]
    program = "tests.loopback.baseline" if sys.argv[1:] == ["baseline"] else "bot.cli"
    sys.exit(importlib.import_module(program).main())


if __name__ == "__main__":
    main()
