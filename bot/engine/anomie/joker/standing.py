"""Rules, restrictions and dares in force: what each makes of a card laid or a claim, and when it lapses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from bot.engine.anomie.events import Played, Proposal
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Occasion, Pile
from bot.engine.anomie.scoring import trait
from bot.engine.anomie.state import Laws, StandingRule, State
from bot.engine.cards import Card


def enact(state: State, effect: fx.Lasting, proposal: Proposal, seats: tuple[int, ...]) -> None:
    """Proposals are checked against the limit. Only a rule that makes rules can reach it here."""
    if len(state.laws.standing) == fx.MAX_STANDING:
        return
    made = StandingRule(state.rules_made, effect, proposal, seats)
    if isinstance(effect, fx.When):
        made = replace(made, cards_to_go=effect.nth, times_left=effect.times, turns_left=effect.turns)
    elif isinstance(effect, fx.Dare):
        made = replace(made, times_left=effect.times)
    state.rules_made += 1
    state.laws = replace(state.laws, standing=(*state.laws.standing, made))


def repeal(state: State, effect: fx.Repeal) -> None:
    covered = [rule for rule in state.laws.standing if effect.covers(rule.effect)]
    _keep(state, [rule for rule in state.laws.standing if rule not in (covered if effect.every else covered[-1:])])


def set_off(rules: Iterable[StandingRule], lay: Played, occasions: Sequence[Occasion] = ()) -> list[Proposal]:
    """What each rule that this card would fire does, in the order made."""
    return [
        replace(rule.proposal, effects=rule.effect.then, added_at=())
        for rule in rules
        if isinstance(rule.effect, fx.When) and rule.cards_to_go == 1 and _watches(rule, rule.effect, lay, occasions)
    ]


def count_turn(state: State, lay: Played, made_before: int) -> list[Proposal]:
    """Run the countdowns on by one turn, and return the rules that fire. Those made during it begin with the next."""
    occasions = list(_occasions(state, lay))
    older = [rule for rule in state.laws.standing if rule.number < made_before]
    _keep(state, [*(_after_turn(rule, lay, occasions) for rule in older), *state.laws.standing[len(older) :]])
    return set_off(older, lay, occasions)


def piles_allowed(
    laws: Laws, seat: int, cards: Iterable[Card], piles: tuple[Pile, ...]
) -> dict[Card, tuple[Pile, ...]]:
    """Where each card of a hand may go. Restrictions apply in the order made, but for any that would leave no move."""
    allowed = dict.fromkeys(cards, piles)
    for rule in laws.standing:
        if isinstance(ban := rule.effect, fx.Forbid) and seat in rule.seats:
            fewer = {
                card: tuple(p for p in places if ban.pile is p.opposite or ban.match.admits(card, False) == ban.only)
                for card, places in allowed.items()
            }
            allowed = fewer if any(fewer.values()) else allowed
    return allowed


def settle_claim(state: State, number: int, seat: int, upheld: bool) -> None:
    def settled(dare: StandingRule) -> StandingRule:
        return replace(dare, times_left=_less(dare.times_left)) if upheld else replace(dare, used=(*dare.used, seat))

    _keep(state, [settled(rule) if rule.number == number else rule for rule in state.laws.standing])


def _occasions(state: State, lay: Played) -> Iterator[Occasion]:
    hands = state.layout.hands
    if not state.layout.deck and not hands[lay.seat]:
        yield Occasion.LAST_OF_HAND
        if not any(hand for seat, hand in enumerate(hands) if seat not in state.order.out):
            yield Occasion.LAST_OF_GAME
    for before, aspect in product(state.laid[1:2], fx.Aspect):
        if lay.card.suit and trait(lay.card, aspect) == trait(before.card, aspect):
            yield Occasion(f"same_{aspect}")


def _watches(rule: StandingRule, when: fx.When, lay: Played, occasions: Sequence[Occasion]) -> bool:
    timely = when.pile in (None, lay.pile) and when.occasion in (None, *occasions)
    return timely and lay.seat in rule.seats and when.match.admits(lay.card, face_down=False)


def _after_turn(rule: StandingRule, lay: Played, occasions: Sequence[Occasion]) -> StandingRule:
    match rule.effect:
        case fx.When() as when:
            rule = replace(rule, turns_left=_less(rule.turns_left))
            if _watches(rule, when, lay, occasions):
                if rule.cards_to_go > 1:
                    return replace(rule, cards_to_go=rule.cards_to_go - 1)
                return replace(rule, times_left=_less(rule.times_left))
        case fx.Forbid(turns=int(turns)) if lay.seat in rule.seats:
            used = (*rule.used, lay.seat)
            return replace(rule, used=used, seats=tuple(seat for seat in rule.seats if used.count(seat) < turns))
    return rule


def _less(left: int | None) -> int | None:
    return None if left is None else left - 1


def _keep(state: State, rules: list[StandingRule]) -> None:
    live = (rule for rule in rules if rule.seats and 0 not in (rule.times_left, rule.turns_left))
    state.laws = replace(state.laws, standing=tuple(live))
