"""What a view says that a card would do, and how things stood, against what happens."""

from random import Random

from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.moves import Intent, Play, Signal
from bot.engine.bleeder.options import PATIENTS
from bot.engine.bleeder.patient import Condition, Result
from bot.engine.bleeder.view import Use
from bot.engine.cards import Suit

SETS = [
    *PATIENTS.values(),
    *({"bandages_to_close": needed, "deep": "K", "urgent": "2,3"} for needed in (1, 3)),
    *({"same_turn_bandages": "on", "wounds_to_close": 5, "urgent": "A,2", "due": due} for due in range(1, 9)),
]
RESULTS = {
    Use.TREATS: {Result.BANDAGED, Result.CLOSED, Result.SPARE},
    Use.OPENS: {Result.OPENED},
    Use.NICKS: {Result.SET_ASIDE},
    Use.WASTED: {Result.WASTED},
    Use.LOSES: {Result.WASTED},
}


def test_a_card_does_what_its_holder_was_told_when_every_heart_is_announced():
    seen = set()
    for seed, options in enumerate(SETS):
        game, chance, began, told = Bleeder(4, options, seed), Random(seed), [], []
        while not game.over:
            began.append(before := game.view())
            cards = [chance.choice(hand) for hand in game.hands]
            hearts = {seat for seat, card in enumerate(cards) if card.suit is Suit.HEARTS}
            for seat in () if before.silent else hearts:
                game.play(Signal(seat, Intent.HEART))
            known = game.view().hearts_planned == hearts and before.prognosis.won is None
            uses = [game.view(seat).use(card) for seat, card in enumerate(cards)]
            for seat, card in enumerate(cards):
                game.play(Play(seat, card))
            for card, use, result in zip(cards, uses, game.reveals[-1].results, strict=True):
                with_its_heart = game.rules.same_turn_bandages and card._replace(suit=Suit.HEARTS) in cards
                if (known if card.suit is Suit.HEARTS else not with_its_heart) and use is not Use.HARMLESS:
                    assert result in RESULTS[use]
                    assert use is not Use.LOSES or card.rank in game.prognosis.lost
                told.append((card, use, before.wounds[card.rank].condition))
        for card, use, condition in told:
            if use is Use.HARMLESS and card.suit is not game.rules.allergy:
                assert (game.wounds[card.rank].condition is Condition.CLOSED) == (condition is Condition.CLOSED)
        seen |= {use for _card, use, _condition in told}
        for then in began:
            rebuilt = game.view().before(then.turn)
            assert (rebuilt.wounds, rebuilt.prognosis, rebuilt.blood) == (then.wounds, then.prognosis, then.blood)
    assert seen == set(Use)
