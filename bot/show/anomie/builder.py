"""Ready-made ideas for a Joker, which the builder's menus then vary."""

from collections.abc import Iterable

from msgspec import Struct

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.bounds import Bounds
from bot.engine.anomie.joker.check import check_effects
from bot.engine.anomie.joker.effects import Cards, Effect, Match, Party, Pile, Who, Zone
from bot.engine.cards import KING, QUEEN, Suit
from bot.engine.errors import IllegalMoveError
from bot.show.anomie.fouls import FOULS
from bot.show.language import _

MOVER = idioms.move(idioms.top(idioms.OUT), idioms.IN)


class Idea(Struct, frozen=True):
    label: str
    emoji: str
    effect: Effect


def ideas(bounds: Bounds) -> list[Idea]:
    """Those that this table allows. They start aimed at the next player."""
    return quick_ideas(bounds) + _allowed(_further_ideas(bounds.seats(Party.LEFT)), bounds)


def quick_ideas(bounds: Bounds) -> list[Idea]:
    """The first of `ideas`, which are good as they stand and get a button each."""
    them = bounds.seats(Party.LEFT)
    every = [
        Idea(_("Swap the piles"), "🔄", idioms.swap(idioms.IN, idioms.OUT)),
        Idea(_("Destroy OUT"), "🔥", idioms.move(idioms.OUT, idioms.GONE)),
        Idea(_("Take a hand"), "✊", idioms.move(idioms.hand(them), idioms.hand())),
        Idea(_("Swap hands"), "🤝", idioms.swap(idioms.hand(), idioms.hand(them))),
        Idea(_("Pass hands"), "🎠", idioms.pass_round(Zone.HAND)),
        Idea(_("Swap objectives"), "🎯", idioms.swap(idioms.objectives(), idioms.objectives(them))),
        Idea(_("Peek"), "👀", fx.Show(Cards(idioms.objectives(them)))),
        Idea(_("Skip a player"), "⏭️", fx.Skip(them)),
        Idea(_("Go again"), "🔁", fx.ExtraTurns()),
        Idea(_("Points"), "💰", fx.Points(Party.ME, 3)),
        Idea(_("Move cards"), "📦", MOVER),
    ]
    return _allowed(every, bounds)


def _further_ideas(them: Who) -> list[Idea]:
    return [
        Idea(_("A lasting rule"), "⚡", fx.When((fx.Points(Party.ACTOR, -4),), Match(ranks=(QUEEN,)))),
        Idea(_("A countdown"), "💣", idioms.after(3, idioms.move(idioms.IN, idioms.GONE))),
        Idea(_("A dare"), "🎲", fx.Dare((fx.Points(Party.ACTOR, 5),))),
        Idea(_("Ban some cards"), "🚫", fx.Forbid(Match((Suit.HEARTS,)), Pile.OUT)),
        Idea(_("Change what cards score"), "💎", fx.Worth(2, Match((Suit.SPADES,)))),
        Idea(_("Borrow a power"), "👑", fx.Borrow(13, them)),
        Idea(_("Change a power"), "✨", fx.Empower(Match(ranks=(KING,)), 0)),
        Idea(_("Swap seats"), "🪑", fx.SwapSeats(Party.ME, them)),
        Idea(_("Sit someone out"), "💤", fx.SitOut(them)),
        Idea(_("Take back the last card"), "↩️", idioms.take_back()),
        Idea(_("See the scores"), "🔮", fx.ShowScores()),
        Idea(_("Reverse the order"), "🔃", fx.Reverse()),
        Idea(_("Repeal a rule"), "🧹", fx.Repeal()),
    ]


def _allowed(every: Iterable[Idea], bounds: Bounds) -> list[Idea]:
    return [idea for idea in every if objection((idea.effect,), bounds) is None]


def objection(effects: fx.Effects, bounds: Bounds) -> str | None:
    try:
        check_effects(effects, bounds)
    except IllegalMoveError as error:
        return _(FOULS[error.foul])
    return None
