"""Reads what someone typed, for a Joker or a house rule, into a draft."""

import asyncio
import re

from msgspec.structs import replace

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import TableState
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import MAX_TEXT
from bot.reader import Doubt, Seating, read, read_rule, suggest, suggest_rule
from bot.show import language
from bot.show.anomie import builder
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.names import seat_names
from bot.show.text import clean, shorten

_MENTION = re.compile(r"<@!?(\d+)>")


async def read_draft(typed: str, state: TableState, bounds: Bounds) -> JokerDraft:
    """Words that give no playable move come with suggestions."""
    text, seating = clean(typed), seating_of(state, bounds)
    draft = JokerDraft.read(_storable(text, state), await asyncio.to_thread(read, text, seating), bounds)
    if draft.playable(bounds):
        return draft
    offers = await asyncio.to_thread(suggest, text, seating, bounds)
    return replace(draft, suggestions=tuple(dict.fromkeys((*offers.best, *offers.by_seat.values()))))


async def read_house_rule(typed: str, state: TableState, bounds: Bounds) -> JokerDraft:
    text, spoken = clean(typed), _language(state)
    reading = await asyncio.to_thread(read_rule, text, spoken, seat_names(state))
    draft = JokerDraft.read(_storable(text, state), reading, bounds)
    if draft.playable(bounds) or reading.doubt is Doubt.PERSONAL:
        return draft
    offers = await asyncio.to_thread(suggest_rule, text, spoken)
    return replace(draft, suggestions=tuple(offer for offer in offers if builder.objection(offer, bounds) is None))


def seating_of(state: TableState, bounds: Bounds) -> Seating:
    mentions = {str(seat.user): n for n, seat in enumerate(state.seats) if seat.user is not None}
    names = seat_names(state)
    return Seating(names, bounds.seat, mentions, bounds.hand_sizes, bounds.pile_sizes, _language(state))


def _language(state: TableState) -> str:
    """The typist's, or else the table's. English is read in any language."""
    return state.setup.language if language.current() == language.ENGLISH else language.current()


def _storable(text: str, state: TableState) -> str:
    """The words are kept, and exported, so they must not hold a user id."""
    if not text:
        raise RefusedError(Why.NO_WORDS)
    names = {str(seat.user): name for seat, name in zip(state.seats, seat_names(state), strict=True)}
    return shorten(_MENTION.sub(lambda found: f"@{names.get(found[1], '?')}", text), MAX_TEXT)
