"""Screens say what is true of this table: its options, its stage and the Jokers played at it."""

import dataclasses

import pytest
from msgspec.structs import replace

from bot.discord.transport import payloads
from bot.domain.tables import Pause, Setup, Status, Tempo
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.moves import Add, Go, Panel, Propose, Stop
from bot.engine.bleeder.game import Bleeder
from bot.engine.cards import PACK, Suit, parse_card
from bot.games import GAMES
from bot.show import guide, lobby, posts
from bot.show.anomie import turn
from bot.show.anomie.effects import describe
from bot.show.bleeder.hints import hint
from bot.show.cards import SUIT_EMOJI, card_name
from bot.show.panel import panel
from bot.show.scene import Awaited
from bot.show.screen import Menu, Row, Tone
from tests.show.test_screens import Sitting, components

SEVENS = [["7H", "2C"], ["2H", "7C"], ["3H", "7D"], ["4H", "7S"]]
WASTING_SEVENS = ("0 play 2C", "1 play 7C", "2 play 7D", "3 play 7S")


def text(blocks):
    return "\n".join(block for block in blocks if isinstance(block, str))


def played(game, *moves):
    for move in moves:
        game.play(game.parse_move(move))
    return Sitting(game)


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


def hand(sitting, step=""):
    return sitting.presenter.hand(sitting.scene(0), step)


def test_a_peek_at_a_full_table_shows_all_that_was_seen():
    game = anomie(12)
    theirs = [card for seat in range(1, 12) for card in game.view(seat).objectives]
    shown = text(hand(after_joker(game, fx.Show(fx.Cards(idioms.objectives(fx.Party.OTHERS))))))
    assert [card for card in theirs if f"objectives: {card_name(card)}" not in shown] == []


def test_the_usual_scoring_is_not_quoted_once_a_joker_has_changed_it():
    assert "+1 for each" in text(hand(Sitting(anomie())))
    assert "+1 for each" not in text(hand(after_joker(anomie(), fx.Worth(times=2))))


@pytest.mark.parametrize(
    ("runs", "jack", "queen"),
    [("off", "top two", "top three"), ("fixed", "two adjacent", "three adjacent"), ("any", "run", "run")],
)
def test_a_power_is_explained_as_this_table_plays_it(runs, jack, queen):
    sitting = Sitting(anomie(runs=runs))
    for card, phrase in (("JH", jack), ("QH", queen)):
        index = sitting.game.view(0).hand.index(parse_card(card))
        assert phrase in text(hand(sitting, f"{index}......"))


@pytest.mark.parametrize(("pile", "two"), [("in", True), ("out", False)])
def test_a_jack_does_not_offer_two_cards_from_a_pile_of_one(pile, two):
    sitting = Sitting(anomie())
    index = sitting.game.view(0).hand.index(parse_card("JH"))
    assert ("top two" in text(hand(sitting, f"{index}.{pile}....."))) is two


@pytest.mark.parametrize(
    ("vote", "voters", "phrase"),
    [
        ("majority", (1,), "0 of 1 have voted"),
        ("moderator", (1,), "or a moderator decides"),
        ("moderator", (1, 2), "0 of 2 have voted"),
    ],
)
def test_a_proposal_says_who_decides(vote, voters, phrase):
    sitting = after_joker(anomie(joker_vote=vote), fx.Reverse(), voters)
    assert phrase in text(sitting.presenter.board(sitting.scene()))


async def test_voters_see_the_whole_of_a_long_spree_at_a_crowded_table():
    cards = [str(card) for card in PACK if card.suit] * 2
    hands, objectives = [["JOKER"], *([card] for card in cards[:11])], [[card] for card in cards[11:23]]
    position = {"hands": hands, "objectives": objectives, "in": cards[23:]}
    sitting = played(Anomie(12, {"open_piles": "on", "joker": "spree"}, position=position), "0 play JOKER in free")
    sitting.state.names = {seat: f"long_name_with_marks_{seat}" for seat in range(12)}
    effect = idioms.move(fx.Cards(idioms.hand((1, 2, 3, 4)), fx.Take.RANDOM, 2), idioms.hand((0, 2, 3)))
    for move in (Go(0, Panel((1,))), *[Add(0, (effect,))] * fx.MAX_SPREE_EFFECTS, Stop(0)):
        sitting.game.play(move)
    exact = describe(effect, sitting.scene().names, 0)
    for screen in (
        posts.board_post(sitting.presenter, sitting.scene(), 1, 1),
        panel(sitting.presenter, sitting.scene(1)),
    ):
        sent = components((await payloads.render(screen)).view.to_components())
        assert sum(part.get("content", "").count(exact) for part in sent) == fx.MAX_SPREE_EFFECTS


def test_a_heart_whose_bandages_are_gone_is_not_ready_to_be_bandaged():
    sitting = played(Bleeder(4, {}, position={"hands": SEVENS}), *WASTING_SEVENS)
    assert "no longer be closed" in hint(sitting.game.view(0), parse_card("7H"))[1]


@pytest.mark.parametrize(("win", "coloured"), [("closed", True), ("as_printed", False)])
def test_as_printed_a_hand_does_not_urge_closing_wounds(win, coloured):
    blocks = hand(Sitting(Bleeder(4, {"win": win}, seed=1)))
    tones = {button.tone for block in blocks if isinstance(block, Row) for button in block.buttons}
    assert (tones != {Tone.PLAIN}) is coloured


def test_as_printed_closing_every_wound_does_not_lose_the_patient():
    hands = [["7H", "7C"], ["2C", "7D"], ["3C", "7S"], ["4C", "5C"]]
    game = Bleeder(4, {"win": "as_printed"}, position={"hands": hands})
    sitting = played(game, *(f"{seat} play {cards[turn]}" for turn in (0, 1) for seat, cards in enumerate(hands)))
    assert "You lose, as printed" in text(sitting.presenter.ending(sitting.scene()))


@pytest.mark.parametrize(
    ("status", "user", "moderator", "offered"),
    [
        (Status.LOBBY, 0, False, ["Remove a player"]),
        (Status.LOBBY, 1, False, []),
        (Status.LOBBY, 9, True, ["Remove a player"]),
        (Status.PLAYING, 0, False, ["Vote to remove a player"]),
        (Status.PLAYING, 9, False, []),
        (Status.PLAYING, 9, True, ["Remove a player"]),
    ],
)
def test_removing_a_player_is_called_a_vote_only_where_it_is_one(status, user, moderator, offered):
    sitting = Sitting(anomie())
    sitting.state.status = status
    screen = lobby.table_screen(sitting.presenter, sitting.scene(), user, moderator)
    assert [block.prompt for block in screen.blocks if isinstance(block, Menu)] == offered


@pytest.mark.parametrize("status", [Status.LOBBY, Status.PLAYING])
def test_leaving_gives_cards_to_a_computer_only_once_they_are_dealt(status):
    sitting = Sitting(anomie())
    sitting.state.status = status
    assert ("your cards" in text(lobby.confirmation(sitting.scene(), "leave").blocks)) is (status is Status.PLAYING)


def test_a_paused_hand_shows_its_cards_and_asks_for_nothing():
    sitting = Sitting(Bleeder(4, position={"hands": SEVENS}))
    sitting.state.pause = Pause(0, 60)
    shown = text(panel(sitting.presenter, sitting.scene(0)).blocks)
    assert card_name(parse_card("2C")) in shown
    assert "Tap" not in shown


@pytest.mark.parametrize(
    ("options", "offered"),
    [
        ({}, "serious"),
        ({"difficulty": "serious"}, "critical"),
        ({"wounds_to_close": 11}, "critical"),
        ({"difficulty": "critical"}, None),
        ({"wounds_to_close": 13}, None),
    ],
)
def test_the_next_difficulty_is_harder_than_the_game_just_won(options, offered):
    sitting = Sitting(Bleeder(4, options))
    view = sitting.game.view()
    challenge = sitting.presenter.next_challenge(replace(view, prognosis=replace(view.prognosis, won=True)), options)
    assert (challenge and challenge[1]["difficulty"]) == offered


def captioned(blocks):
    """Each card's button, with the caption that stands over it."""
    caption, found = None, {}
    for block in blocks:
        if isinstance(block, Row):
            found |= {b.label[:-1]: (caption, b.tone) for b in block.buttons if b.emoji in SUIT_EMOJI.values()}
        elif isinstance(block, str):
            caption = block
    return found


GROUPED = [
    ["7H", "7C", "2H", "2C", "9C", "4S"],
    ["4H", "9D", "2D", "3C", "3D", "5C"],
    ["9S", "7D", "2S", "3S", "5D", "5S"],
    ["3H", "7S", "9H", "4C", "4D", "5H"],
]


@pytest.mark.parametrize(("signals", "heart", "tone"), [(1, "opens a wound", Tone.MAIN), (2, "artery", Tone.BAD)])
def test_each_card_stands_under_what_it_would_do(signals, heart, tone):
    game = Bleeder(4, {"wounds_to_close": 6}, position={"hands": GROUPED})
    said = [f"{seat} signal heart" for seat in (1, 3)[:signals]]
    sitting = played(game, "0 play 7H", "1 play 3C", "2 play 9S", "3 play 4C", *said)
    scene = dataclasses.replace(sitting.scene(0), awaited=[Awaited(game.prompts()[0], 1)])
    cards = captioned(panel(sitting.presenter, scene).blocks)
    for card, phrase, colour in (
        ("7♣", "bandages an open wound", Tone.GOOD),
        ("2♥", heart, tone),
        ("2♣", "wasted, but lose no wound", Tone.PLAIN),
        ("9♣", "wasted, and lose a wound", Tone.BAD),
        ("4♠", "wasted, and lose a wound", Tone.BAD),
    ):
        assert phrase in cards[card][0] and cards[card][1] is colour


def test_an_artery_says_what_caused_it():
    game = Bleeder(4, {"safe_hearts": 1}, position={"hands": SEVENS})
    sitting = played(game, "0 play 7H", "1 play 2H", "2 play 7D")
    events = game.play(game.parse_move("3 play 7S"))
    assert "2 hearts in one turn are too many." in sitting.presenter.narrate(sitting.scene(), events)


@pytest.mark.parametrize(("objective", "suits"), [("5S", "club or spade"), ("5D", "heart or diamond")])
def test_an_objective_names_the_suits_of_its_colour(objective, suits):
    position = {"hands": [["2C"], ["3C"], ["4C"], ["6C"]], "objectives": [[objective], ["7C"], ["8C"], ["9C"]]}
    assert f"−1 for each {suits}" in text(hand(Sitting(Anomie(4, position=position))))


def test_a_joker_is_not_said_to_score_for_others():
    sitting = Sitting(anomie())
    index = sitting.game.view(0).hand.index(parse_card("JOKER"))
    assert "It scores nothing." in text(hand(sitting, f"{index}......"))


@pytest.mark.parametrize(
    ("setup", "warned"),
    [(None, False), (Setup(tempo=Tempo.ASYNC), False), (Setup({"difficulty": "serious"}), True)],
)
def test_the_rules_warn_when_this_table_plays_by_others(setup, warned):
    assert ("usual rules" in text(guide.rules_screen(GAMES["bleeder"].presenter, 0, 1, setup).blocks)) is warned


def test_a_win_that_is_certain_before_the_goal_says_why():
    game = Bleeder(
        4, {"wounds_to_close": 1}, position={"hands": [["7H", "2C"], ["3C", "7C"], ["4C", "7D"], ["5C", "6C"]]}
    )
    sitting = played(game, "0 play 7H", "1 play 3C", "2 play 4C", "3 play 5C")
    assert "will close enough wounds" in text(sitting.presenter.board(sitting.scene()))


def test_a_bandage_that_comes_with_its_heart_is_told_why_it_is_wasted():
    game = Bleeder(4, position={"hands": SEVENS})
    sitting = played(game, "0 play 7H", "1 play 7C", "2 play 3H")
    told = sitting.presenter.narrate(sitting.scene(), game.play(game.parse_move("3 play 7S")))
    assert sum("a turn too soon" in line for line in told) == 2


def test_the_opening_says_who_wins_at_this_table():
    presenter = Sitting(anomie()).presenter
    assert "highest score" in presenter.opening_under({})
    assert "highest score" not in presenter.opening_under({"missions": "all"})


def last_hand(**options):
    objectives = [["7H"], ["9C"], ["4S"], ["10D"]]
    return Anomie(4, options, position={"hands": [["2H", "9S", "2C", "3C"], [], [], []], "objectives": objectives})


def test_a_last_hand_laid_to_suit_its_holder_gives_nothing_to_the_others():
    laid = [f"{move.card} {move.pile}" for move in turn.lay_out_all(last_hand().view(0), "best")]
    assert laid == ["2H in", "2C out", "3C out", "9S out"]


def test_a_last_hand_is_not_laid_for_points_when_a_mission_decides():
    blocks = hand(Sitting(last_hand(missions="all")))
    labels = [button.label for block in blocks if isinstance(block, Row) for button in block.buttons]
    assert "All on OUT" in labels
    assert "Each where it suits me" not in labels


def test_a_score_does_not_name_suits_once_one_counts_as_another():
    position = {"hands": [["JOKER"], [], [], []], "objectives": [["4S"], [], [], []], "out": ["2D", "3D"]}
    sitting = after_joker(Anomie(4, position=position), fx.CountAs(Suit.SPADES, Suit.HEARTS))
    assert "−2 for matching colours in OUT" in text(sitting.presenter.ending(sitting.scene()))


def test_a_closed_pile_is_in_the_picture():
    def picture(pile):
        sitting = after_joker(anomie(), fx.ClosePile(pile, fx.Party.EACH, turns=None))
        return sitting.presenter.board(sitting.scene())[0].draw()

    assert picture(fx.Pile.IN) != picture(fx.Pile.OUT)


def test_a_hand_size_that_has_been_replaced_is_not_in_force():
    sitting = played(anomie(), "0 play JOKER in free")
    sitting.game.play(Propose(0, (fx.HandSize(5), fx.HandSize(1))))
    board = text(sitting.presenter.board(sitting.scene()))
    assert ("up to 5" in board, "up to 1" in board) == (False, True)


@pytest.mark.parametrize("same_turn", ["off", "on"])
def test_a_bandage_is_not_called_wasted_outright_if_its_heart_could_come_with_it(same_turn):
    sitting = Sitting(Bleeder(4, {"same_turn_bandages": same_turn}, seed=1))
    assert ("Unless" in text(hand(sitting))) is (same_turn == "on")
