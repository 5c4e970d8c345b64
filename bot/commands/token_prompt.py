"""Asking for the bot's token at a terminal, without showing it."""

import ctypes
import getpass
import os
import sys
from contextlib import suppress

from bot.commands import CommandError
from bot.settings import ENV_FILE, GET_A_TOKEN, TOKEN, save_token

PROMPT = "Token (it will not show), or just press Enter: "


def ask_for_token(reason: str, otherwise: str) -> None:
    """Save the token that is pasted, or end the command with `otherwise`."""
    # Windows calls NUL a terminal, so the input alone would leave a service waiting here for ever.
    at_a_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    # One in the environment would win over the one saved.
    if at_a_terminal and not os.environ.get(TOKEN):
        # A panel's console counts as a terminal, and may show only whole lines.
        print(reason, GET_A_TOKEN, f"Paste it here, to save it in {ENV_FILE} as {TOKEN}.")
        with suppress(EOFError):
            if (pasted := _read_hidden()).strip():
                return save_token(pasted)
    raise CommandError(otherwise)


if sys.platform == "win32":
    STANDARD_INPUT, ECHO = -10, 4

    def _read_hidden() -> str:
        """`getpass` reads single keys on Windows, so Ctrl+V would not paste. This reads a line with its echo off."""
        console, mode = ctypes.WinDLL("kernel32"), ctypes.c_ulong()
        console.GetStdHandle.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(console.GetStdHandle(STANDARD_INPUT))
        console.GetConsoleMode(handle, ctypes.byref(mode))
        console.SetConsoleMode(handle, mode.value & ~ECHO)
        try:
            return input(PROMPT)
        finally:
            console.SetConsoleMode(handle, mode.value)
            print()

else:

    def _read_hidden() -> str:
        return getpass.getpass(PROMPT)
