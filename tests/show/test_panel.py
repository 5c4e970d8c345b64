from dataclasses import replace

from bot.domain.settings import Preferences
from bot.domain.tables import News, Notice, Pause, Presence, Status
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.moves import Panel, Propose
from bot.engine.bleeder.game import Bleeder
from bot.engine.cards import PACK, parse_card
from bot.show.cards import card_name
from bot.show.language import LANGUAGES, _, in_language
from bot.show.panel import notification, panel
from bot.show.screen import Row
from tests.discord.support import PLAIN
from tests.show.support import Sitting, assert_fits, taps, text

SEVENS = [["7H", "2C"], ["2H", "7C"], ["3H", "7D"], ["4H", "7S"]]


def bleeder():
    return Sitting(Bleeder(4, position={"hands": SEVENS}))


def buttons(screen):
    return [button for block in screen.blocks if isinstance(block, Row) for button in block.buttons]


def preferring(sitting, **preferences):
    return panel(sitting.presenter, replace(sitting.scene(0), preferences=Preferences(**preferences)))


def test_a_paused_hand_shows_its_cards_and_asks_for_nothing():
    sitting = bleeder()
    sitting.state.pause = Pause(0, 60)
    screen = panel(sitting.presenter, sitting.scene(0))
    assert card_name(parse_card("2C")) in text(screen.blocks)
    assert [button.label for button in buttons(screen) if not button.disabled] == ["Details", "Go to the table"]
    assert "Tap" not in text(screen.blocks)


def test_with_pictures_off_the_hand_has_the_table_in_words():
    sitting = bleeder()
    details = "\n".join(sitting.presenter.details(sitting.scene(0)))
    assert details in text(preferring(sitting, pictures=False).blocks)
    assert details not in text(preferring(sitting).blocks)


def test_cards_are_spelled_out_for_whoever_asks():
    assert "7 of hearts" in [button.label for button in buttons(preferring(bleeder(), spell_cards=True))]


def test_a_hand_is_in_its_owner_s_language_or_else_its_table_s():
    sitting = bleeder()
    for table, own in zip(LANGUAGES, reversed(LANGUAGES), strict=True):
        sitting.state.setup = type(sitting.state.setup)(language=table)
        for chosen in (None, own):
            link = buttons(preferring(sitting, language=chosen))[-1]
            assert link.label == in_language(chosen or table, lambda: _("Go to the table"))


def test_a_closed_table_s_hand_says_why_and_promises_no_ending():
    sitting = bleeder()
    sitting.state.status = Status.CLOSED
    sitting.log.append(Notice(News.ENDED))
    assert text(panel(sitting.presenter, sitting.scene(0)).blocks) == "### Bleeder\nThis table was ended early."


def test_a_leaver_is_offered_their_seat():
    sitting = bleeder()
    sitting.state.seats[1].presence, sitting.state.sat[1] = Presence.LEFT, 1
    assert ("join", "") in taps(panel(sitting.presenter, sitting.scene(), user=1))


def test_a_name_in_a_notification_stays_text():
    sitting = Sitting(Anomie(4, position=PLAIN))
    sitting.state.names[0] = "[x](https://a.b)"
    sitting.log.append(tuple(sitting.game.play(sitting.game.parse_move("0 play 2C in"))))
    pushed = notification(sitting.presenter, sitting.scene(1))
    assert "[x](https://a.b)" in pushed.replace("\u200b", "")
    assert not any(markup in pushed for markup in ("\\", "](", "://"))


async def test_a_huge_hand_with_many_peeks_loses_none_of_its_own_cards():
    cards = [str(card) for card in PACK if card.suit] * 2
    hands = [["JOKER", *cards[:40]], *([card] for card in cards[40:51])]
    position = {"hands": hands, "objectives": [[card] for card in cards[51:63]], "in": cards[63:]}
    sitting = Sitting(Anomie(12, {"open_piles": "on"}, position=position))
    peeks = (fx.Show(fx.Cards(idioms.hand(fx.Party.EACH))), *[fx.Show(fx.Cards(idioms.IN))] * 2)
    for move in (sitting.game.parse_move("0 play JOKER in free"), Propose(0, peeks, Panel())):
        sitting.log.append(tuple(sitting.game.play(move)))
    scene = replace(sitting.scene(0), preferences=Preferences(pictures=False, spell_cards=True))
    screen = panel(sitting.presenter, scene)
    await assert_fits(screen)
    shown = text(screen.blocks)
    own = shown[shown.rindex("Your hand") :].splitlines()[0]
    assert "…" in shown and "…" not in own and own.count(" of ") >= 40
