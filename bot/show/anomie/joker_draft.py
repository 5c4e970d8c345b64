"""A Joker move being drafted, and the edits that can be made to it."""

import zlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Draft
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.effects import Effects, HouseRule
from bot.reader import Doubt, Reading
from bot.show.anomie import builder
from bot.show.anomie.effects import explain


class JokerDraft(Struct, frozen=True):
    effects: Effects = ()
    words: str = ""
    remark: str = ""
    """Why the words gave no effect."""

    @classmethod
    def of(cls, draft: Draft | None, prompt: int | None) -> "JokerDraft":
        if draft is None or draft.prompt != prompt:
            return cls()
        effects, remark = msgspec.json.decode(draft.body, type=tuple[Effects, str])
        return cls(effects, draft.words, remark)

    @classmethod
    def read(cls, words: str, reading: Reading, bounds: Bounds) -> "JokerDraft":
        """Words that move no cards can still be a house rule, so a failed reading is never a dead end."""
        if reading.doubt:
            effects = () if reading.doubt in (Doubt.JOKER_BACK, Doubt.TOO_LONG) else (HouseRule(),)
            return cls(effects, words, explain(reading.doubt))
        objection = builder.objection(reading.effects, bounds)
        return cls((), words, objection) if objection else cls(reading.effects, words)

    def draft(self, prompt: int) -> Draft:
        return Draft(prompt, msgspec.json.encode((self.effects, self.remark)).decode(), self.words)

    @property
    def checksum(self) -> str:
        """Part of each button's id, so that what is proposed is exactly what was previewed."""
        return f"{zlib.crc32(msgspec.json.encode(self)):x}"

    def checked(self, arg: str) -> str:
        """The rest of a button's `arg`, provided that the button was made for this version of the draft."""
        checksum, _, rest = arg.partition(".")
        if checksum != self.checksum:
            raise RefusedError(Why.DRAFT_CHANGED)
        return rest

    def menus(self, names: Sequence[str], seat: int) -> list[builder.EffectMenu]:
        """The builder's menus. Of several effects, they change the last."""
        return builder.effect_menus(self.effects[-1] if self.effects else HouseRule(), names, seat)

    def edited(self, edit: str, names: Sequence[str], bounds: Bounds) -> "JokerDraft":
        match edit.split("."):
            case ["idea", number]:
                effects: Effects = (builder.ideas(bounds)[int(number)].effect,)
            case ["wordless"]:
                return JokerDraft(self.effects)
            case ["only", number]:
                effects = (self.effects[int(number)],)
            case ["dial", menu, setting]:
                effects = (*self.effects[:-1], self.menus(names, bounds.seat)[int(menu)].settings[int(setting)][1])
            case _:
                effects = (HouseRule(),)
        return JokerDraft(effects, self.words)
