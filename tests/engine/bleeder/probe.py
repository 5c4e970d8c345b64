"""Playing Bleeder at random, talk included, and redealing what a seat cannot see."""

from collections import Counter
from itertools import chain

from bot.engine.bleeder.game import FINISHERS_NEEDED
from bot.engine.bleeder.moves import Finish, Intent, Play, Signal
from bot.engine.bleeder.patient import Reveal
from bot.engine.cards import PACK
from tests.engine import probe


class Probe(probe.Probe):
    talk = (Signal, Finish)
    asks_everyone = (Reveal,)

    def unlisted_moves(self, game, rng):
        seat = rng.randrange(game.seats)
        return [Finish(seat) if rng.random() < 0.2 else Signal(seat, rng.choice(list(Intent)))]

    def census(self, game):
        return Counter(chain(*game.hands, game.laid.values(), *(reveal.cards for reveal in game.reveals)))

    def pack(self, game):
        return PACK

    def check_secrets(self, game, seat, move, rng, events):
        twin, stand_in = redeal(game, seat, rng)
        assert twin.view(seat) == game.view(seat)
        assert twin.legal_moves(seat) == game.legal_moves(seat)
        assert twin.prompts() == game.prompts()

        if isinstance(move, Play) and len(game.laid) == 3:
            twin, stand_in = redeal(game, seat, rng, keep={move.card, *game.laid.values()})
        if isinstance(move, Finish) and len(game.finishers) == FINISHERS_NEEDED - 1:
            return  # The deciding vote turns every card over.
        twins_move = Play(move.seat, stand_in.get(move.card, move.card)) if isinstance(move, Play) else move
        assert twin.play(twins_move) == game.copy().play(move)


def redeal(game, seat, rng, keep=()):
    """A twin with other seats' cards dealt again, and the card that stands in for each."""
    hidden = [
        card
        for other, hand in enumerate(game.hands)
        for card in (*hand, game.laid.get(other))
        if other != seat and card and card not in keep
    ]
    stand_in = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    twin = game.copy()
    twin.seed, twin._prognosis = rng.getrandbits(64), None
    twin.hands = [sorted(stand_in.get(card, card) for card in hand) for hand in game.hands]
    twin.laid = {other: stand_in.get(card, card) for other, card in game.laid.items()}
    return twin, stand_in
