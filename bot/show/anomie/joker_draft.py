"""A Joker's move being drafted, as it is stored and shown. `bot.drafting` edits it."""

import zlib
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Draft
from bot.engine.anomie.fouls import Doubt
from bot.engine.anomie.joker.effects import Dare, Effects, HouseRule
from bot.engine.anomie.joker.free_move import TRIES, Stage
from bot.engine.anomie.joker.parts import nested
from bot.engine.anomie.view import View
from bot.show.anomie.builder import EffectMenu, effect_menus
from bot.show.scene import Scene


class JokerDraft(Struct, frozen=True):
    """It holds no translated text, since it is stored and its reader may change language."""

    effects: Effects = ()
    words: str = ""
    remark: str = ""
    """Only in drafts stored by version 0.1, which kept the doubt as a sentence."""
    doubt: Doubt | None = None
    """Why the words gave no effect."""
    suggestions: tuple[Effects, ...] = ()
    built: bool = False
    """Whether the effects came from the menus, so that new words do not replace them."""
    no_move: bool = False
    """Whether the words are most likely meant to be kept on the players' honour."""
    unread: tuple[tuple[int, int], ...] = ()
    """Where the stretches that played no part in the reading start and end. Words are stored only in `words`."""

    @classmethod
    def of(cls, draft: Draft | None, prompt: int | None) -> "JokerDraft":
        if draft is None or draft.prompt != prompt:
            return cls()
        effects, *rest = msgspec.json.decode(draft.body, type=list[Any])
        return msgspec.convert(dict(zip(cls.__struct_fields__, (effects, draft.words, *rest), strict=False)), cls)

    @classmethod
    def current(cls, scene: Scene[View]) -> "JokerDraft":
        """The reader's stored draft, or else the move that the table has just refused them."""
        stored = cls.of(scene.draft, scene.prompt.id if scene.prompt else None)
        refused = [] if scene.view.rules.spree or stored != cls() else cls.refused(scene)
        return refused[0] if refused else stored

    @classmethod
    def refused(cls, scene: Scene[View]) -> list["JokerDraft"]:
        """This Joker's last try, with a draft for each addition to a spree. Nobody inherits another's words."""
        joker = scene.view.joker
        if joker is None or joker.stage is not Stage.DRAFT or joker.tries_left == TRIES:
            return []
        proposal, user = scene.view.verdicts[-1].proposal, scene.state.seats[joker.seat].user
        own = {move: words.text for move, words in scene.words.items() if words.author == user}
        moves = proposal.added_at or proposal.said_at[:1] * len(proposal.effects)
        return [
            cls(tuple(effect for _, effect in added), own.get(move, ""))
            for move, added in groupby(zip(moves, proposal.effects, strict=True), lambda pair: pair[0])
        ]

    def draft(self, prompt: int) -> Draft:
        effects, words, *rest = astuple(self)
        return Draft(prompt, msgspec.json.encode((effects, *rest)).decode(), words)

    @property
    def checksum(self) -> str:
        """Part of each button's id, so that what is proposed is exactly what was previewed."""
        previewed = {"effects": self.effects, "words": self.words, "remark": self.remark}
        return f"{zlib.crc32(msgspec.json.encode(previewed)):x}"

    def checked(self, arg: str) -> str:
        """The rest of a button's `arg`, provided that the button was made for this version of the draft."""
        checksum, _, rest = arg.partition(".")
        if checksum != self.checksum:
            raise RefusedError(Why.DRAFT_CHANGED)
        return rest

    @property
    def keeps_effects(self) -> bool:
        """Whether words typed now are added to the effects, rather than read in their place."""
        return bool(self.effects) and (self.built or not self.words)

    @property
    def needs_words(self) -> bool:
        """Whether only words can say what it is for."""
        return any(isinstance(effect, Dare | HouseRule) for effect in nested(self.effects))

    @property
    def lacks_words(self) -> bool:
        return self.needs_words and not self.words

    def menus(self, names: Sequence[str], seat: int) -> list[EffectMenu]:
        """The builder's menus. Of several effects, they change the last."""
        return effect_menus(self.effects[-1] if self.effects else HouseRule(), names, seat)
