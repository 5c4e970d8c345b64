from bot.domain.tables import Pause
from bot.engine.bleeder.game import Bleeder
from bot.engine.cards import parse_card
from bot.show.cards import card_name
from bot.show.panel import panel
from tests.show.support import Sitting, text

SEVENS = [["7H", "2C"], ["2H", "7C"], ["3H", "7D"], ["4H", "7S"]]


def test_a_paused_hand_shows_its_cards_and_asks_for_nothing():
    sitting = Sitting(Bleeder(4, position={"hands": SEVENS}))
    sitting.state.pause = Pause(0, 60)
    shown = text(panel(sitting.presenter, sitting.scene(0)).blocks)
    assert card_name(parse_card("2C")) in shown
    assert "Tap" not in shown
