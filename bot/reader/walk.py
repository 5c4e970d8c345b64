"""Finding and replacing the players inside effects."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Data, Effects, Party, Who
from bot.engine.anomie.joker.parts import nested, parties, rewritten


def players_in(effects: Effects) -> set[Who]:
    return {who for effect in nested(effects) for who in parties(effect)}


def with_players(effects: Effects, changes: Mapping[Who, Who]) -> Effects:
    def changed(part: Data) -> Data:
        values = {name: getattr(part, name) for name in part.__struct_fields__ if name != "ranks"}
        return replace(
            part, **{n: changes[v] for n, v in values.items() if isinstance(v, Party | tuple) and v in changes}
        )

    return tuple(rewritten(effect, changed, lambda _: True) for effect in effects)
