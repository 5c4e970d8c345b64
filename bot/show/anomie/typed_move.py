"""Reads what someone typed for a Joker into a draft."""

import asyncio
import re

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import TableState
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import MAX_TEXT
from bot.reader import Seating, read
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.names import seat_names
from bot.show.text import clean, shorten

_MENTION = re.compile(r"<@!?(\d+)>")


async def read_draft(typed: str, state: TableState, bounds: Bounds) -> JokerDraft:
    text, names = clean(typed), seat_names(state)
    if not text:
        raise RefusedError(Why.NO_WORDS)
    mentions = {str(seat.user): n for n, seat in enumerate(state.seats) if seat.user is not None}
    seating = Seating(names, bounds.seat, mentions, bounds.hand_sizes, bounds.pile_sizes)
    reading = await asyncio.to_thread(read, text, seating)
    # The words are kept, and exported, so they must not hold a user id.
    words = _MENTION.sub(lambda found: f"@{names[mentions[found[1]]] if found[1] in mentions else '?'}", text)
    return JokerDraft.read(shorten(words, MAX_TEXT), reading, bounds)
