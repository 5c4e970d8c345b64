"""How many wounds could still be opened and closed if the unplayed cards fell in the best order."""

from functools import cache
from itertools import accumulate

from bot.engine.bleeder.options import TURNS, Rules
from bot.engine.cards import RANKS

TURN_SIZE = 4


def best_case(rules: Rules) -> tuple[int, int]:
    """On the kindest deal: no more wounds than this can close, and no less blood than this can drain."""

    def closable(needs: list[int], turns: int) -> list[int]:
        """The cheapest wounds that fit. Only hearts are of use before bandages work."""
        hearts = rules.safe_hearts * (turns - rules.delay)
        room = TURN_SIZE * turns - rules.delay * (TURN_SIZE - rules.safe_hearts)
        needs = sorted(needs)[:hearts]
        return [need for need, cards in zip(needs, accumulate(n + 1 for n in needs), strict=True) if cards <= room]

    ranks = [rank for rank in RANKS if rules.needed(rank) <= (2 if rules.allergy else 3)]
    in_time = closable([rules.needed(rank) for rank in ranks if rank in rules.urgent], rules.due)
    most = len(closable(in_time + [rules.needed(rank) for rank in ranks if rank not in rules.urgent], len(TURNS)))
    # The wounds that never close bleed least if they come last, four to a turn.
    return most, most * rules.delay + sum(1 + n // TURN_SIZE for n in range(len(RANKS) - most))


def most_savable(hopeful: int, hearts: int, bandages: int, rules: Rules) -> int:
    """`hopeful` of these hearts have enough of these bandages to close them."""
    needed = rules.bandages_to_close
    pace = (rules.safe_hearts, needed, rules.same_turn_bandages)
    for saved in range(hopeful, 0, -1):
        if _fits(saved, hearts - saved, 0, bandages - saved * needed, pace):
            return saved
    return 0


@cache
def _fits(saved: int, doomed: int, due: int, spare: int, pace: tuple[int, int, bool]) -> bool:
    """Whether full turns can be made that open `saved` hearts safely, each before its own bandages.

    The turns are filled up with `doomed` hearts, bandages `due` to wounds opened here, and `spare` ones.
    """
    if not saved:
        return True
    safe_hearts, needed, same_turn = pace
    for opened in range(min(saved, safe_hearts), -1, -1):
        for dumped in range(min(doomed, safe_hearts - opened if opened else TURN_SIZE) + 1):
            gaps = TURN_SIZE - opened - dumped
            applied = min(gaps, due + opened * needed * same_turn)
            spare_left = spare - (gaps - applied)
            if spare_left >= 0 and _fits(
                saved - opened, doomed - dumped, due + opened * needed - applied, spare_left, pace
            ):
                return True
    return False
