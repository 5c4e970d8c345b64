"""Anomie's options that contradict each other, and which one gives way."""

from collections.abc import Iterator

from bot.engine.options import Options


def clashes(options: Options) -> Iterator[str]:
    if options.get("open_piles") == "off" and options.get("runs", "off") != "off":
        yield "Runs need open piles, so the piles are open. To close them, set runs to off."
    if "spree_seconds" in options and options.get("joker") != "spree":
        yield "Spree seconds have no effect while a Joker is one move. To use them, set joker to spree."
