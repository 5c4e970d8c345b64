"""Jokers that move or show cards: each place, each selector, and the limits."""

import pytest
from msgspec.structs import replace

from bot.engine.anomie import moves as mv
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Face, Match, Party, Pile, Place, Take, Zone
from bot.engine.anomie.joker.idioms import BACK, DECK, GONE, IN, OUT, PILES, hand, move, objectives, swap, top
from bot.engine.cards import Suit, parse_card
from tests.engine.support import anomie, fouling, free_move, play, where

START = {
    "hands": "2C 3C | 4C | 5C 6C 7C | 8C AS",
    "objectives": "7H | 9C | 4S | 10D",
    "deck": "2S 3S JOKER 5S",
    "in_": "2H 9D* KH 7S",
    "out": "3D 4H",
}
NEW, ANYWHERE = Place(Zone.NEW), Place(Zone.ANYWHERE)
HEARTS = Match(suits=(Suit.HEARTS,))


def changes(*effects, seed=0):
    after = where(anomie(**START, seed=seed).rehearse(effects))
    return {place: cards for place, cards in after.items() if cards != START[place]}


def sent(cards, to, **how):
    return fx.MoveCards((replace(move(cards, to).transfers[0], **how),))


def with_joker(**changed):
    return anomie(**START | {"hands": f"JOKER {START['hands']}"} | changed)


PLACES = {
    "swap the piles": (swap(IN, OUT), {"in_": "3D 4H", "out": "2H 9D* KH 7S"}),
    "both piles": (move(top(PILES), DECK), {"deck": "2H 3D 2S 3S JOKER 5S", "in_": "9D* KH 7S", "out": "4H"}),
    "bigger pile": (move(Place(Zone.BIGGER_PILE), GONE), {"in_": ""}),
    "smaller pile": (move(Place(Zone.SMALLER_PILE), GONE), {"out": ""}),
    "seize a hand": (move(hand((2,)), hand()), {"hands": "2C 3C 5C 6C 7C | 4C | | 8C AS"}),
    "pass left": (idioms.pass_round(Zone.HAND), {"hands": "8C AS | 2C 3C | 4C | 5C 6C 7C"}),
    "pass right": (
        idioms.pass_round(Zone.OBJECTIVES, Party.OWNERS_RIGHT),
        {"objectives": "9C | 4S | 10D | 7H"},
    ),
    "to its owner": (
        move(objectives((1, 2)), hand(Party.OWNER)),
        {"hands": "2C 3C | 4C 9C | 5C 6C 7C 4S | 8C AS", "objectives": "7H | | | 10D"},
    ),
    "objectives land face down": (
        move(objectives(), OUT),
        {"objectives": "| 9C | 4S | 10D", "out": "7H* 3D 4H"},
    ),
    "jokers are not objectives": (
        move(top(DECK, 20), objectives()),
        {"objectives": "7H 2S 3S 5S | 9C | 4S | 10D", "deck": "JOKER"},
    ),
    "new objective": (idioms.new_objective(), {"objectives": "2S | 9C | 4S | 10D", "deck": "3S JOKER 5S"}),
    "anywhere": (
        move(Cards(ANYWHERE, match=Match(ranks=(3, 7))), GONE),
        {"hands": "2C | 4C | 5C 6C | 8C AS", "deck": "2S JOKER 5S", "in_": "2H 9D* KH", "out": "4H"},
    ),
    "new": (move(Cards(NEW, match=Match((Suit.HEARTS,), (2,))), OUT), {"out": "2H 3D 4H"}),
    "flip in place": (sent(IN, BACK, face=Face.UP), {"in_": "2H 9D KH 7S"}),
    "reverse in place": (sent(IN, BACK, order=fx.Order.REVERSED), {"in_": "7S KH 9D* 2H"}),
    "underneath": (sent(OUT, IN, landing=fx.Landing.BOTTOM), {"in_": "2H 9D* KH 7S 3D 4H", "out": ""}),
    "face down": (sent(top(DECK), OUT, face=Face.DOWN), {"deck": "3S JOKER 5S", "out": "2S* 3D 4H"}),
    "dealt round": (
        move(IN, hand(Party.OTHERS)),
        {"hands": "2C 3C | 4C 2H 7S | 5C 6C 7C 9D | 8C AS KH", "in_": ""},
    ),
    "apiece": (
        sent(top(DECK), hand((1, 3)), apiece=True),
        {"hands": "2C 3C | 4C 2S | 5C 6C 7C | 8C AS 3S", "deck": "JOKER 5S"},
    ),
    "copy": (sent(OUT, OUT, copy=True), {"out": "3D 4H 3D 4H"}),
}


@pytest.mark.parametrize(("effect", "expected"), PLACES.values(), ids=PLACES)
def test_places(effect, expected):
    assert changes(effect) == expected


@pytest.mark.parametrize(
    ("cards", "left"),
    [
        (Cards(IN), ""),
        (Cards(IN, Take.TOP, 3), "7S"),
        (Cards(IN, Take.TOP, 99), ""),
        (Cards(IN, Take.BOTTOM, 2), "2H 9D*"),
        (Cards(IN, Take.HIGHEST, 2), "2H 7S"),
        (Cards(IN, Take.LOWEST), "9D* KH 7S"),
        (Cards(IN, match=HEARTS), "9D* 7S"),
        (Cards(IN, Take.BOTTOM, match=HEARTS), "2H 9D* 7S"),
        (Cards(IN, match=Match(ranks=(9, 13))), "2H 7S"),
        (Cards(IN, match=Match(face=Face.DOWN)), "2H KH 7S"),
        (Cards(IN, match=Match(face=Face.UP)), "9D*"),
        (Cards(IN, match=Match(like=fx.Aspect.SUIT)), "9D* 7S"),
        (Cards(IN, match=Match(like=fx.Aspect.COLOUR)), "7S"),
        (Cards(IN, match=Match(like=fx.Aspect.RANK, whose=(1,))), "2H KH 7S"),
    ],
    ids=str,
)
def test_which_cards(cards, left):
    assert changes(move(cards, GONE)) == {"in_": left}


@pytest.mark.parametrize(
    ("who", "left"),
    [
        (Party.ME, "| 4C | 5C 6C 7C | 8C AS"),
        (Party.LEFT, "2C 3C | | 5C 6C 7C | 8C AS"),
        (Party.RIGHT, "2C 3C | 4C | 5C 6C 7C |"),
        (Party.EACH, "| | |"),
        (Party.OTHERS, "2C 3C | | |"),
        (Party.MOST_CARDS, "2C 3C | 4C | | 8C AS"),
        (Party.LEAST_CARDS, "2C 3C | | 5C 6C 7C | 8C AS"),
        (Party.MOST_POINTS, "| | 5C 6C 7C | 8C AS"),
        (Party.LEAST_POINTS, "2C 3C | 4C | | 8C AS"),
        ((3, 1), "2C 3C | | 5C 6C 7C |"),
    ],
    ids=str,
)
def test_which_players(who, left):
    assert anomie(**START).report()["scores"] == [3, 3, -2, -1]
    assert changes(move(hand(who), GONE)) == {"hands": left}


def test_aces_are_high():
    assert changes(move(Cards(hand((3,)), Take.HIGHEST), GONE)) == {"hands": "2C 3C | 4C | 5C 6C 7C | 8C"}


def test_neither_pile_is_bigger_on_a_tie():
    evened = changes(move(top(IN), OUT), move(Place(Zone.BIGGER_PILE), GONE))
    assert evened == {"in_": "9D* KH 7S", "out": "2H 3D 4H"}


@pytest.mark.parametrize(
    ("effect", "place", "outcomes"),
    [
        (move(Cards(OUT, Take.RANDOM), GONE), "out", {"3D", "4H"}),
        (move(Cards(OUT, Take.HALF), GONE), "out", {"3D", "4H"}),
        (idioms.shuffle(OUT), "out", {"3D 4H", "4H 3D"}),
        (
            sent(top(IN), OUT, landing=fx.Landing.MIXED),
            "out",
            {"2H 3D 4H", "2H 4H 3D", "3D 2H 4H", "3D 4H 2H", "4H 2H 3D", "4H 3D 2H"},
        ),
    ],
    ids=["random", "half", "shuffle", "mixed"],
)
def test_chance(effect, place, outcomes):
    assert {(START | changes(effect, seed=seed))[place] for seed in range(40)} == outcomes


def test_ruling_destroyed_cards_do_not_score_and_their_pile_is_an_empty_place_to_play():
    game = with_joker()
    free_move(game, move(IN, GONE))
    assert game.report()["scores"] == [-2, 0, -3, -2]
    play(game, "1 play 4C in")
    assert where(game)["in_"] == "4C"


def test_destroyed_cards_can_be_fetched_back():
    assert changes(move(OUT, GONE), move(top(GONE), IN)) == {"in_": "3D 2H 9D* KH 7S", "out": ""}


def test_new_cards_of_the_same_name_never_crowd_each_other_out():
    ace = Cards(NEW, match=Match((Suit.HEARTS,), (1,)))
    both = fx.MoveCards((fx.Transfer(ace, OUT),) * 4)
    assert {changes(both, seed=seed)["out"] for seed in range(40)} == {"AH AH AH AH 3D 4H"}


def test_players_pick_at_once_and_see_only_their_own_offer():
    game = with_joker()
    free_move(game, move(Cards(hand(Party.OTHERS), Take.PICKED, picker=Party.OWNER), IN))
    assert [prompt.seat for prompt in game.prompts()] == [2, 3]
    assert (str(game.view(2).offer.cards), game.view(0).offer) == ("(5C, 6C, 7C)", None)
    with fouling("not one of those on offer"):
        play(game, "2 pick 8C")
    play(game, "3 pick AS", "2 pick 6C")
    assert where(game)["in_"] == "4C 6C AS 2H 9D* KH 7S"


def test_a_peek_is_private_and_a_showing_is_public():
    game = with_joker()
    events = free_move(game, fx.Show(Cards(objectives((2,)))), fx.Show(Cards(hand((1,))), Party.EACH))
    assert [str(event.cards) for event in events[2:]] == ["(4C,)"]
    assert [str(shown.cards) for shown in game.view(0).glimpses] == ["(4S,)", "(4C,)"]
    assert [str(game.view(seat).memory.objectives[2]) for seat in (0, 1, None)] == ["(4S,)", "()", "()"]


def test_memory_follows_open_moves_and_loses_shuffled_cards():
    game = with_joker()
    free_move(game, move(Cards(IN, match=HEARTS), hand((1,))), idioms.shuffle(OUT))
    memory = game.view(3).memory
    assert str(memory.hands[1]) == "(2H, KH)"
    assert [str(memory.piles[pile]) for pile in Pile] == ["(None, 7S)", "(JOKER, None, None)"]


def test_a_rehearsal_comes_before_an_empty_hand_draws():
    game = anomie("| 2C | 3C | 4C", deck="2S 3S 5S 6S")
    after = where(game.rehearse((move(top(DECK), IN),)))
    assert (after["hands"], after["deck"], after["in_"]) == ("| 2C | 3C | 4C", "3S 5S 6S", "2S")


def test_copies_stop_at_the_most_cards_that_a_game_holds():
    game = with_joker()
    free_move(game, *[sent(ANYWHERE, DECK, copy=True)] * 5)
    assert len(list(game.state.layout.in_play())) == 216


REFUSALS = {
    "needs a move": [()],
    "5 moves at most": [(fx.Reverse(),) * 6],
    "Try a smaller number": [
        (fx.Points(Party.ME, 1001),),
        (fx.Multiply(Party.ME, 11),),
        (fx.Skip(Party.LEFT, 3),),
        (fx.HandSize(11),),
        (fx.HandSize(0),),
        (move(top(DECK, 217), IN),),
        (fx.MoveCards(move(IN, OUT).transfers * 5),),
    ],
    "216 cards at most. Make fewer": [(move(NEW, DECK),) * 4],
    "not at this table": [(move(hand((4,)), IN),), (fx.Points((-1,), 1),)],
    "where the cards come from": [(move(BACK, IN),), (move(hand(Party.OWNER), IN),)],
    "where the cards go": [(move(IN, NEW),), (move(IN, ANYWHERE),), (move(NEW, BACK),)],
    "belong to nobody": [(move(IN, hand(Party.OWNER)),)],
    "belong to a player": [(move(Place(Zone.HAND), IN),), (move(IN, Place(Zone.DECK, Party.ME)),)],
    "which player is meant": [(fx.Skip(Party.OWNER),)],
    "in order to move them": [(fx.Show(Cards(NEW)),), (fx.Show(Cards(IN, Take.PICKED)),)],
    "changes its worth": [(fx.Worth(2, Match(like=fx.Aspect.SUIT)),)],
}


@pytest.mark.parametrize(("reason", "proposals"), REFUSALS.items(), ids=REFUSALS)
def test_limits(reason, proposals):
    game = with_joker()
    play(game, "0 play JOKER in free")
    for effects in proposals:
        with fouling(reason):
            game.play(mv.Propose(0, effects))


def test_a_spree_holds_twelve_moves():
    game = with_joker(joker="spree")
    play(game, "0 play JOKER in free", "0 go", *[mv.Add(0, (fx.Reverse(),))] * 12)
    with fouling("12 moves at most"):
        game.play(mv.Add(0, (fx.Reverse(),)))


def test_mixing_in_no_cards_shuffles_nothing():
    half_of_one = Cards(hand((1,)), Take.HALF)
    assert [changes(sent(half_of_one, IN, landing=fx.Landing.MIXED), seed=seed) for seed in range(3)] == [{}] * 3


@pytest.mark.parametrize("hidden", ["2D", "KD"])
def test_memory_does_not_tell_whether_a_known_card_was_the_highest(hidden):
    game = with_joker(in_=f"2H 9H {hidden}*")
    free_move(game, move(Cards(IN, Take.HIGHEST), DECK))
    memory = game.view(1).memory
    assert parse_card("9H") not in (*memory.deck, *memory.piles[Pile.IN])


@pytest.mark.parametrize(("match", "count"), [(HEARTS, 20), (Match(ranks=(0,)), 7), (fx.ANY, 60)])
@pytest.mark.parametrize("take", [Take.TOP, Take.RANDOM, Take.PICKED])
def test_as_many_new_cards_are_made_as_were_asked_for(match, count, take):
    made = changes(move(Cards(NEW, take, count, match), OUT))["out"].split()[:-2]
    assert len(made) == count
    assert all(match.admits(parse_card(card), face_down=False) for card in made)
