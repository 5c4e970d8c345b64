from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from benchmarks.pictures import NAMES, RULES, after_spree, anomie_scenes, bleeder_scenes, joker_laid, played
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker import effects as do
from bot.engine.bleeder.game import Bleeder
from bot.engine.cards import JOKER, PACK, Card, Suit
from bot.show.anomie import pictures as anomie
from bot.show.art import colours, lettering, shapes
from bot.show.art.canvas import Canvas
from bot.show.art.cards import CHIP, HARD_CHIP, LARGE, MEDIUM, MINI, sprite
from bot.show.bleeder import pictures as bleeder
from bot.show.bleeder.pictures.chart import Look, looks

FOUR = NAMES[:4]
SCENES = bleeder_scenes() | anomie_scenes()


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def assert_fits(png):
    """The picture is 720 px wide, and nothing in it runs to an edge."""
    image = opened(png)
    assert image.width == 720
    image.paste(colours.TABLE, (12, 6, image.width - 12, image.height - 12))
    assert [colour for _, colour in image.getcolors()] == [colours.TABLE]


def after(game, *moves):
    for move in moves:
        game.play(game.parse_move(move))
    return game


@pytest.mark.parametrize("scene", SCENES)
def test_every_scene_fits_and_boards_keep_to_their_budget(scene):
    png = SCENES[scene]()
    assert_fits(png)
    assert "board" not in scene or len(png) < 60_000


def test_the_usual_boards_are_short():
    usual = "bleeder board, late", "bleeder board, artery", "anomie board, late", "anomie board, 12 seats"
    assert max(opened(SCENES[scene]()).height for scene in usual) <= 2 * 340


def test_threads_draw_the_same_bytes():
    draws = [draw for scene, draw in SCENES.items() if "worst" not in scene] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda draw: draw(), draws)) == [draw() for draw in draws]


@pytest.mark.parametrize(
    "options",
    [{"bandages_to_close": 1, "win": "as_printed"}, {"bandages_to_close": 3, "wounds_to_close": 13}],
)
def test_each_turn_of_bleeder_has_its_own_board(options):
    game, boards = Bleeder(4, options), set()
    while not game.over:
        boards.add(bleeder.board(played(game, 4).view(), FOUR))
        assert_fits(bleeder.hand(game.view(0).hand, None))
    assert len(boards) == 13
    for png in (*boards, bleeder.ending(game.view(), FOUR)):
        assert_fits(png)


@pytest.mark.parametrize("seats", range(4, 13))
def test_anomie_fits_at_every_size_of_table(seats):
    game, names = Anomie(seats, {"runs": "fixed", "missions": "classic"}, seats), ["W" * 32] * seats
    assert_fits(anomie.board(played(game, 20).view(), names, ["W" * 300]))
    assert_fits(anomie.hand(game.view(0).hand, game.view(0).objectives))
    assert_fits(anomie.ending(played(game).view(), names))


@pytest.mark.parametrize("cards", [0, 4, 5, 10, 11, 108])
@pytest.mark.parametrize("objectives", [0, 2, 3, 104])
def test_a_hand_of_any_size_fits(cards, objectives):
    assert_fits(anomie.hand((PACK * 3)[:cards], (PACK * 2)[:objectives]))


def test_a_bleeder_board_hides_hands_and_locked_cards():
    games = [played(Bleeder(4, seed=seed), 3) for seed in (1, 2)]
    assert games[0].laid != games[1].laid
    assert len({bleeder.board(game.view(seat), FOUR) for game in games for seat in (None, 0, 3)}) == 1


@pytest.mark.parametrize("open_piles", ["off", "on"])
def test_an_anomie_board_hides_hands_objectives_the_deck_and_face_down_cards(open_piles):
    def game_with(suit):
        position = {
            "hands": [["AH"], [f"2{suit}", f"3{suit}"], [f"4{suit}"], [f"5{suit}"]],
            "objectives": [[f"{rank}{suit}"] for rank in range(6, 10)],
            "deck": [f"{rank}{suit}" for rank in ("10", "J", "Q", "K", "A")],
        }
        return after(Anomie(4, {"open_piles": open_piles}, position=position), "0 play AH in target 1 out")

    views = [game_with(suit).view(seat) for suit in "CD" for seat in (None, 0, 1)]
    assert views[0].piles[do.Pile.OUT].face_down == 2
    assert len({anomie.board(view, FOUR) for view in views}) == 1


def test_no_picture_reads_the_computers_memory():
    view = played(Anomie(4)).view(0)
    forgetful = replace(view, memory=None)
    assert anomie.board(forgetful, FOUR) == anomie.board(view, FOUR)
    assert anomie.ending(forgetful, FOUR) == anomie.ending(view, FOUR)


def test_what_a_joker_does_shows_on_the_board():
    effects = do.HouseRule(), do.Reverse(), do.OpenHand((2,)), do.Skip((5,)), do.ExtraTurns((5,))
    views = [joker_laid().view(), *(after_spree(effect).view() for effect in effects)]
    boards = {anomie.board(view, NAMES) for view in views} | {anomie.board(views[1], NAMES, RULES)}
    assert len(boards) == len(views) + 1


def test_a_hand_shows_the_locked_card():
    view = played(Bleeder(4), 1).view(0)
    assert bleeder.hand(view.hand, view.laid) != bleeder.hand(view.hand, None)


def test_a_game_in_progress_has_no_ending():
    with pytest.raises(ValueError, match="not over"):
        anomie.ending(Anomie(4).view(), FOUR)


def test_the_chart_tells_the_wounds_apart_and_omits_ranks_not_in_the_game():
    turns = "2H 3H 4C 4D", "2C 2D 3C 9C", "5H 9D 9S 8C", "4H 3D 5C 8D", "5D 5S 4S 8S"
    game = Bleeder(4, position={"hands": [list(hand) for hand in zip(*map(str.split, turns), strict=True)]})
    after(game, *(f"{seat} play {card}" for turn in turns[:2] for seat, card in enumerate(turn.split())))
    assert looks(game.view()) == {2: Look.CLOSED, 3: Look.OPEN, 4: Look.LOST, 5: Look.UNOPENED}


@pytest.mark.parametrize("size", [LARGE, MEDIUM, MINI, CHIP, HARD_CHIP])
def test_no_two_cards_look_alike(size):
    def drawn(card):
        canvas = Canvas(size.height, size.width)
        canvas.place(sprite(card, size, colours.TABLE), 0, 0)
        return canvas.png()

    assert len({drawn(card) for card in (*PACK, JOKER, None)}) == 54
    for suit in Suit:
        assert colours.SUITS[suit] in [colour for _, colour in opened(drawn(Card(7, suit))).getcolors()]


def test_suits_differ_in_shape_and_the_red_pair_is_the_warm_one():
    assert len({shapes.mask_of(shapes.SUITS[suit], 20).tobytes() for suit in Suit}) == 4
    assert len(set(colours.SUITS.values())) == 4
    for suit, (red, green, blue) in colours.SUITS.items():
        assert (red > max(green, blue)) == suit.red


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë Ångström", "Zoë Ångström"),
        ("Zoe\u0308", "Zoë"),
        ("Nguyễn Łukasz", "Nguyễn Łukasz"),
        ("Наташа Ελένη", "Наташа Ελένη"),
        ("🎲 Jo 👩‍👩‍👧 🔥x", "Jo x"),
        ("𝓕𝓪𝓷𝓬𝔂", "Fancy"),
        ("a\nb\u202e\x00c\ue000\ud800", "a bc"),
        ("x\u0336\u0351y\u0353", "xy"),
        ("{name}", "{name}"),
        ("さくら", "Seat 3"),
        ("Ali علي", "Seat 3"),
        ("🎲🎲", "Seat 3"),
        ("⭐ 🇫🇷", "Seat 3"),
        ("\u3164", "Seat 3"),
        ("", "Seat 3"),
    ],
)
def test_a_name_is_drawn_or_becomes_its_seat(name, shown):
    assert lettering.player(name, 2, 12, 200) == shown


def test_long_names_are_cut_to_fit_and_keep_their_numbers():
    one, two = (lettering.player(f"Computer player {number}", 0, 12, 60) for number in (1, 2))
    assert (one[-2:], two[-2:]) == ("…1", "…2")
    assert 45 < lettering.width(two, 12) <= 60


def test_words_that_the_font_lacks_become_one_ellipsis():
    assert lettering.wrapped("Say ありがとう ございます 🎲 twice", 12, 300, 2) == ("Say … twice",)
    assert lettering.wrapped("ありがとう", 12, 300, 2) == ()


def test_a_long_rule_is_wrapped_then_cut():
    lines = lettering.wrapped("word " * 1000, 12, 100, 2)
    assert len(lines) == 2
    assert lines[1].endswith("…")
    assert all(lettering.width(line, 12) <= 100 for line in lines)
