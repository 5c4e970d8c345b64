"""Anomie's options that contradict each other, and which one gives way."""

from collections.abc import Iterator

from bot.engine.anomie.options import OPTIONS
from bot.engine.options import Options, with_defaults
from bot.show.language import _


def clashes(options: Options) -> Iterator[str]:
    defaults = with_defaults(OPTIONS, {})
    changed = {name for name, value in options.items() if value != defaults.get(name)}
    if options.get("open_piles") == "off" and "runs" in changed:
        yield _("Runs need open piles, so the piles are open. To close them, set runs to off.")
    if "spree_seconds" in changed and "joker" not in changed:
        yield _("Spree seconds have no effect while a Joker is one move. To use them, set joker to spree.")
