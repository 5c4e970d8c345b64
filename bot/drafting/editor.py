"""What typed words and taps on the builder do to a draft, whatever it is for."""

import asyncio
import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot import reader
from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Draft, TableState
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects, HouseRule
from bot.engine.anomie.view import View
from bot.show import language
from bot.show.anomie import builder, house_rules
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.names import seat_names
from bot.show.scene import Scene
from bot.show.text import clean, shorten

_MENTION = re.compile(r"<@!?(\d+)>")
_LOBBY_PROMPT = -1
"""A lobby has no prompts, so a house rule's draft is stored under an id that no game uses."""


class Editor(Struct, frozen=True):
    """One person's draft at one table. Each change gives a new editor, and the caller stores it."""

    state: TableState
    bounds: Bounds
    prompt: int
    """The id that the draft is stored under."""
    draft: JokerDraft
    step: str = ""
    """Which page of the draft to show."""

    @classmethod
    def for_joker(cls, scene: Scene[View]) -> "Editor":
        if scene.view.joker is None or scene.prompt is None:
            raise RefusedError(Why.STALE)
        return cls(scene.state, scene.view.joker.bounds, scene.prompt.id, JokerDraft.current(scene))

    @classmethod
    def for_house_rule(cls, state: TableState, user: int) -> "Editor":
        draft = JokerDraft.of(state.drafts.get(user), _LOBBY_PROMPT)
        return cls(state, house_rules.bounds_of(state), _LOBBY_PROMPT, draft)

    @property
    def stored(self) -> Draft:
        return self.draft.draft(self.prompt)

    @property
    def playable(self) -> bool:
        return reader.is_allowed(self.draft.effects, self.bounds)

    @property
    def seating(self) -> reader.Seating:
        state, bounds = self.state, self.bounds
        mentions = {str(seat.user): n for n, seat in enumerate(state.seats) if seat.user is not None}
        # English is read in any language.
        spoken = state.setup.language if language.current() == language.ENGLISH else language.current()
        return reader.Seating.of(seat_names(state), bounds, spoken, mentions)

    async def typed(self, typed: str) -> "Editor":
        """A built move survives new words. What they say, if it differs, is offered beside it."""
        if not (text := clean(typed)):
            raise RefusedError(Why.NO_WORDS)
        before, draft = self.draft, await asyncio.to_thread(self._read, text, self.seating)
        if before.keeps_effects:
            other = () if draft.effects in ((), before.effects, (HouseRule(),)) else (draft.effects,)
            draft = JokerDraft(before.effects, draft.words, suggestions=other, built=True)
        return replace(self, draft=draft, step="")

    def tapped(self, arg: str) -> "Editor":
        """After a tap on a suggestion, an idea or one of the builder's menus."""
        edit = self.draft.checked(arg)
        step = {"use": "", "rule": "", "when": "when"}.get(edit.partition(".")[0], "change")
        return replace(self, draft=edited(self.draft, edit, seat_names(self.state), self.bounds), step=step)

    def suggesting(self, effects: Effects) -> "Editor":
        offers = tuple(dict.fromkeys((*self.draft.suggestions, effects)))
        return replace(self, draft=replace(self.draft, suggestions=offers))

    def _read(self, text: str, seating: reader.Seating) -> JokerDraft:
        """Words that give no playable move come with suggestions."""
        bounds, spoken = self.bounds, seating.language
        reading = reader.read_rule(text, spoken, seating.names) if bounds.house else reader.read(text, seating)
        words = _storable(text, seating)
        unread = tuple(_span(_storable(stretch, seating), words) for stretch in reading.unread)
        draft = JokerDraft(reading.effects, words, doubt=reading.doubt, no_move=reading.no_move, unread=unread)
        if unread and (bounds.house or bounds.rules.spree) and reader.is_allowed(draft.effects, bounds):
            # These take a playable move with no preview, so a partial reading is only offered.
            return replace(draft, effects=(), suggestions=(draft.effects,))
        if reader.is_allowed(draft.effects, bounds) or reading.doubt is reader.Doubt.PERSONAL:
            return draft
        if bounds.house:
            offers = [offer for offer in reader.suggest_rule(text, spoken) if reader.is_allowed(offer, bounds)]
        else:
            guesses = reader.suggest(text, seating, bounds)
            offers = [*guesses.best, *guesses.by_seat.values()]
        return replace(draft, suggestions=tuple(dict.fromkeys(offers)))


def edited(draft: JokerDraft, edit: str, names: Sequence[str], bounds: Bounds) -> JokerDraft:
    match edit.split("."):
        case ["idea", number]:
            effects: Effects = (builder.ideas(bounds)[int(number)].effect,)
        case ["use", number]:
            return JokerDraft(draft.suggestions[int(number)], draft.words)
        case ["drop"]:
            return JokerDraft()
        case ["wordless"]:
            return JokerDraft(draft.effects)
        case ["only", number]:
            effects = (draft.effects[int(number)],)
        case ["dial" | "when", menu, setting]:
            effects = (*draft.effects[:-1], draft.menus(names, bounds.seat)[int(menu)].settings[int(setting)][1])
        case _:
            return JokerDraft((HouseRule(),), draft.words)
    return JokerDraft(effects, draft.words, built=True)


def _span(stretch: str, words: str) -> tuple[int, int]:
    found = re.search(re.escape(stretch), words, re.IGNORECASE)
    return found.span() if found else (0, len(words))


def _storable(text: str, seating: reader.Seating) -> str:
    """The words are kept, and exported, so they must not hold a user id."""
    names = {user: seating.names[seat] for user, seat in seating.mentions.items()}
    return shorten(_MENTION.sub(lambda found: f"@{names.get(found[1], '?')}", text), MAX_TEXT)
