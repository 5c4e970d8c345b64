"""The standing rules that one card has set off, carried out one after another."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.anomie.events import Event, Fired, Proposal
from bot.engine.anomie.joker.effects import When
from bot.engine.anomie.joker.parts import with_actor
from bot.engine.anomie.joker.resolution import Resolution
from bot.engine.anomie.joker.select import bounds_of
from bot.engine.anomie.state import Lay, State
from bot.engine.dice import Dice


class Firing(Struct):
    lay: Lay
    due: tuple[tuple[When, Proposal], ...]
    resolution: Resolution | None = None
    """Of the rule that waits for a player. None once all are done."""
    since: int = 0
    """The id of its first prompts."""

    def copy(self) -> "Firing":
        return replace(self, resolution=self.resolution and replace(self.resolution))

    def advance(self, state: State, index: int, dice: Dice) -> list[Event]:
        """Go on, in the game's move number `index`, until every rule is done or someone must pick."""
        events: list[Event] = []
        while True:
            if self.resolution:
                events += self.resolution.advance(state, dice)
                if not self.resolution.done:
                    return events
            if state.ended or not self.due:
                self.resolution = None
                return events
            (rule, made_by), self.due = self.due[0], self.due[1:]
            effects = with_actor(rule.then, bounds_of(state, self.lay.seat).seats)
            proposal = replace(made_by, effects=effects, added_at=())
            self.resolution, self.since = Resolution(proposal, pile=self.lay.pile, fired_by=self.lay.seat), index + 1
            events.append(Fired(self.lay.seat, self.lay.card, rule, proposal))
