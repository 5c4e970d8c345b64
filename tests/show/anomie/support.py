from bot.engine.anomie.game import Anomie
from bot.engine.anomie.moves import Panel, Propose
from bot.engine.cards import PACK
from tests.show.support import played


def anomie(seats=4, **options):
    cards = [str(card) for card in PACK if 2 <= card.rank <= 10]
    hands = [["JH", "QH", "JOKER"], *([card] for card in cards[1:seats])]
    objectives = [[card] for card in cards[seats : 2 * seats]]
    position = {"hands": hands, "objectives": objectives, "in": ["KD"], "out": ["KS", "KC"]}
    return Anomie(seats, options, position=position)


def after_joker(game, effect, voters=()):
    sitting = played(game, "0 play JOKER in free")
    game.play(Propose(0, (effect,), Panel(voters)))
    return sitting
