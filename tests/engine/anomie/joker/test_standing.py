"""Standing rules, delays, restrictions, dares and house rules, by their rulings."""

import pytest

from bot.engine.anomie import moves as mv
from bot.engine.anomie.events import Chose, Decided, Fired, HouseRuled, Lapsed, Moved, Queened
from bot.engine.anomie.game import TURNS_PER_DECK, Anomie
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.bounds import house_bounds
from bot.engine.anomie.joker.check import check_effects
from bot.engine.anomie.joker.effects import Cards, Match, Party, Pile, Take
from bot.engine.anomie.joker.idioms import (
    DECK,
    GONE,
    IN,
    LAID,
    OUT,
    after,
    hand,
    move,
    objectives,
    swap,
    take_back,
    top,
)
from bot.engine.anomie.joker.moderation import may_edit
from bot.engine.cards import KING, QUEEN, RED, Suit
from tests.engine.support import anomie, claims, fouling, free_move, is_legal, play, where

ACTOR, QUEENS, HEARTS = Party.ACTOR, Match(ranks=(QUEEN,)), Match((Suit.HEARTS,))
QUEENS_COST = fx.When((fx.Points(ACTOR, -4),), QUEENS)
CAT_PIC = fx.Dare((fx.Points(ACTOR, 5),))


def table(*effects, hands="JOKER 2C 3C | QH 4C 5H | QS 6C 7C | 8C 9C 2H", **more):
    """Nobody has an objective, so every point comes from a rule."""
    game = anomie(hands, **{"objectives": "| | |"} | more)
    free_move(game, *effects)
    return game


def scores(game):
    return game.report()["scores"]


def kinds(events):
    return [type(event) for event in events]


def lays(game):
    return {f"{move.card} {move.pile}" for move in game.legal_moves(game.view().turn)}


def test_ruling_rules_in_force_are_public_and_an_event_says_when_one_fires():
    game = table(QUEENS_COST)
    assert [rule.effect for rule in game.view().in_force] == [QUEENS_COST]
    _, fired = play(game, "1 play QH in")
    assert (fired.seat, str(fired.card), fired.proposal.effects) == (1, "QH", (fx.Points((1,), -4),))
    assert Fired not in kinds(play(game, "2 play 6C in"))
    assert scores(game) == [0, -4, 0, 0]


def test_ruling_rules_fire_in_the_order_made():
    double, add = (fx.When((effect,), times=1) for effect in (fx.Multiply(ACTOR, 2), fx.Points(ACTOR, 3)))
    for rules, score in (((double, add), 3), ((add, double), 6)):
        game = table(*rules)
        play(game, "1 play 4C in")
        assert scores(game)[1] == score


def test_ruling_rules_fire_after_the_power_and_before_the_draw():
    game = table(fx.When((move(hand(ACTOR), GONE), move(OUT, GONE)), QUEENS), deck="2D 3D 4D 5D", out="9S")
    assert kinds(play(game, "1 play QH in target 3")) == [Queened, Fired, Moved, Moved]
    assert where(game)["hands"] == "2C 3C 2D | 3D 4D 5D | QS 6C 7C | 8C 9C 2H JOKER 9S"


def test_a_rule_waits_for_a_kings_victim():
    game = table(fx.When((fx.Reverse(),)), hands="JOKER | KH 2C | 3C | 4C", deck="5C 6C 7C 8C 9C")
    assert Fired not in kinds(play(game, "1 play KH in target 2"))
    assert Fired in kinds(play(game, "2 discard in"))


def test_ruling_what_a_rule_does_never_sets_off_a_rule():
    game = table(QUEENS_COST, fx.When((move(Cards(hand(Party.EACH), match=QUEENS), IN),)))
    assert kinds(play(game, "1 play 4C in")).count(Fired) == 1
    assert (where(game)["in_"], scores(game)) == ("QH QS 4C", [0, 0, 0, 0])


def test_a_rule_begins_with_the_turn_after_its_joker():
    assert scores(table(fx.When((fx.Points(ACTOR, 1),)))) == [0, 0, 0, 0]


def test_ruling_twelve_rules_at_most():
    game = anomie("JOKER | JOKER | 3C | 4C", joker="spree")
    play(game, "0 play JOKER in free", "0 go", mv.Add(0, (QUEENS_COST,) * 12), "0 stop", "1 play JOKER in free", "1 go")
    with fouling("12 rules"):
        play(game, mv.Add(1, (CAT_PIC,)))


def test_a_rule_that_makes_rules_stops_at_twelve():
    game = table(*[fx.When((QUEENS_COST,) * 2)] * 5)
    play(game, "1 play 4C in")
    assert len(game.view().in_force) == 12


@pytest.mark.parametrize(
    ("limits", "fires"),
    [
        ({}, "xxxxxx"),
        ({"times": 2}, "xx...."),
        ({"nth": 3, "times": 1}, "..x..."),
        ({"turns": 4}, "xxxx.."),
        ({"who": Party.ME, "times": 1}, "...x.."),
        ({"who": (2,)}, ".x...x"),
        ({"pile": Pile.OUT, "nth": 2}, "...x.x"),
        ({"match": HEARTS, "turns": 4}, "..x..."),
    ],
)
def test_a_rule_holds_once_for_a_while_or_for_good(limits, fires):
    game = table(fx.When((fx.Points(ACTOR, 1),), **limits))
    moves = ("1 play 4C in", "2 play 6C out", "3 play 2H in", "0 play 2C out", "1 play 5H in", "2 play 7C out")
    assert "".join("x" if Fired in kinds(play(game, move)) else "." for move in moves) == fires
    assert bool(game.view().in_force) == (not {"times", "turns"} & set(limits))


def test_in_three_turns_the_in_pile_explodes():
    game = table(after(3, move(IN, GONE)))
    play(game, "1 play 4C in", "2 play 6C in")
    assert (where(game)["in_"], game.view().in_force[0].cards_to_go) == ("6C 4C", 1)
    play(game, "3 play 8C in")
    assert where(game)["in_"] == ""


def test_a_rule_can_refer_to_that_card_and_to_the_players_round_its_player():
    pay = fx.Points(Party.ACTORS_LEFT, 1, payer=Party.ACTORS_RIGHT), fx.Points(Party.ALL_BUT_ACTOR, 10)
    game = table(fx.When((move(LAID, hand(Party.ME)), *pay)), hands="JOKER | JH 2C | 3C | 4C", out="9S")
    play(game, "1 play JH in take")
    assert (where(game)["hands"], where(game)["in_"]) == ("JH | 2C | 3C | 4C", "JOKER 9S")
    assert scores(game) == [9, 0, 11, 10]


def test_a_rule_can_wait_for_picks_and_for_a_borrowed_kings_victim():
    pick = move(Cards(hand(ACTOR), Take.PICKED, picker=ACTOR), OUT)
    game = table(fx.When((pick,)), fx.When((fx.Borrow(KING, Party.ACTORS_LEFT),)), deck="2D 3D 4D")
    play(game, "1 play 4C in")
    assert (game.view().pickers, str(game.view(1).offer.cards), game.view(2).offer) == ((1,), "(5H, QH)", None)
    with fouling("has to finish first"):
        play(game, "1 play QH in")
    play(game, "1 pick QH")
    assert game.view().victim == 2
    play(game, "2 discard in")
    assert (where(game)["hands"].split(" | ")[1], where(game)["objectives"], game.view().turn) == (
        "5H 4D",
        "| | 3D |",
        2,
    )


def test_ruling_no_endless_game_rules_lapse():
    game, events = table(fx.When((take_back(),))), []
    while not game.over:
        events += game.play(game.legal_moves(game.view().turn)[0])
    assert kinds(events).count(Lapsed) == 1
    assert kinds(events).count(Fired) == TURNS_PER_DECK - 1


def test_a_rule_cannot_watch_for_cards_like_a_secret_objective():
    with fouling("so that everyone can follow it"):
        table(fx.When((fx.Reverse(),), Match(like=fx.Aspect.SUIT)))


def test_nesting_has_a_limit_however_deep_it_goes():
    effect = fx.Reverse()
    for _ in range(5000):
        effect = fx.When((effect,))
    with fouling("Make it simpler"):
        anomie("JOKER | | |").rehearse((effect,))


@pytest.mark.parametrize(
    "wrap", [lambda e: fx.When((e,)), lambda e: fx.If(fx.Chance(), (), (e,)), lambda e: fx.Dare((e,))]
)
@pytest.mark.parametrize("effect", [fx.Points(Party.ME, 9), fx.EndGame(), move(fx.Place(fx.Zone.ANYWHERE), GONE)])
def test_wrapping_points_or_an_ending_gets_round_neither_the_vote_nor_the_reach(wrap, effect):
    game, cards_only = anomie("JOKER 2C | 3C | 4C | 5C"), anomie("JOKER 2C | 3C | 4C | 5C", joker_reach="cards")
    play(game, "0 play JOKER in free", mv.Propose(0, (wrap(effect),), mv.Panel((1,))), "1 vote abstain")
    assert not game.view().verdicts[-1].stands
    with fouling("cannot touch scores"):
        free_move(cards_only, wrap(effect))


# Restrictions


def test_a_restriction_says_which_cards_may_be_laid_and_where():
    game = table(fx.Forbid(HEARTS, Pile.IN), fx.Forbid(Match(RED), Pile.OUT, only=True))
    assert lays(game) == {"QH out", "5H out", "4C in"}
    with fouling("forbids"):
        play(game, "1 play QH in target 2")


def test_ruling_a_restriction_that_leaves_a_player_no_move_lapses():
    game = table(fx.Forbid(HEARTS, only=True), fx.Forbid(QUEENS))
    assert lays(game) == {"5H in", "5H out"}
    play(game, "1 play 5H in")
    assert lays(game) == {"6C in", "6C out", "7C in", "7C out"}
    play(game, "2 play 6C in")
    assert lays(game) == {"2H in", "2H out"}


@pytest.mark.parametrize("turns", [3, fx.MAX_COUNTDOWN])
def test_a_restriction_may_outlast_a_skip(turns):
    game = table(fx.Forbid(QUEENS, who=(1,), turns=turns))
    play(game, "1 play 4C in", "2 play 6C in", "3 play 8C in", "0 play 2C in")
    assert "QH in" not in lays(game) and game.view().in_force[0].effect.turns == turns


def test_a_restriction_for_a_while_counts_each_players_own_turns():
    game = table(fx.Forbid(QUEENS, who=(1, 2), turns=1))
    play(game, "1 play 4C in")
    assert game.view().in_force[0].seats == (2,)
    play(game, "2 play 6C in", "3 play 8C in", "0 play 2C in")
    assert "QH in" in lays(game) and not game.view().in_force


# Dares


def claim(game, seat=2, subject=2, ballots="allow", voters=(0,)):
    play(game, mv.Claim(seat, 0, subject, mv.Panel(voters)))
    return play(game, *(f"{voter} vote {ballot}" for voter, ballot in zip(voters, ballots.split(), strict=True)))


def test_ruling_dares_someone_claims_the_others_vote_and_the_stake_is_carried_out():
    game = table(CAT_PIC, move(top(DECK), IN), deck="2D")
    assert (where(game)["in_"], claims(game, 2), game.view().dares[0].proposal.seat) == ("2D", (0,), 0)
    play(game, "2 claim 0 for 2 voters 0,1")
    assert [prompt.seat for prompt in game.prompts()] == [0, 1]
    assert not is_legal(game, game.parse_move("1 play 4C in")) and claims(game, 3) == ()
    play(game, "0 vote allow", "1 vote abstain")
    assert (scores(game), game.view().dares, [prompt.seat for prompt in game.prompts()]) == ([0, 0, 5, 0], (), [1])
    with fouling("no longer open"):
        claim(game)


def test_ruling_dares_silence_does_not_pass_a_claim_for_points():
    game = table(CAT_PIC)
    (decided,) = [event for event in claim(game, ballots="abstain") if isinstance(event, Decided)]
    assert (decided.stands, decided.proposal.claim.seat, scores(game)) == (False, 2, [0, 0, 0, 0])


def test_ruling_dares_unclaimed_it_lapses_at_the_end():
    game = table(CAT_PIC, hands="JOKER | 2C | |")
    play(game, "1 play 2C in")
    assert (game.outcome().scores, claims(game, 1)) == ((0, 0, 0, 0), ())


def test_a_forfeit_can_be_claimed_against_others_again_and_me_is_its_author():
    game = table(fx.Dare((fx.Points(Party.ME, 1, payer=ACTOR),), Party.OTHERS, forfeit=True, times=None))
    for subject in (1, 3, 3):
        claim(game, subject=subject)
    assert scores(game) == [3, -1, 0, -2]
    with fouling("not for that player"):
        claim(game, subject=0)


def test_each_seat_may_have_three_claims_refused():
    game = table(CAT_PIC)
    for _ in range(3):
        claim(game, ballots="object")
    with fouling("three of your claims"):
        claim(game)
    assert (claims(game, 2), claims(game, 3)) == ((), (0,))


def test_claims_that_always_stand_cannot_go_on_for_ever():
    game = table(fx.Dare((fx.Reverse(),), times=None))
    for _ in range(fx.MAX_STEPS):
        events = play(game, "2 claim 0 for 2")
    assert (kinds(events)[-1], game.view().dares) == (Lapsed, ())


def test_a_stake_that_empties_the_awaited_hand_passes_the_turn_on():
    game = table(fx.Dare((move(hand(ACTOR), GONE),)))
    claim(game, subject=1)
    assert game.view().turn == 2


def test_neither_a_dares_author_nor_its_claimant_moderates_the_claim():
    game = table(CAT_PIC)
    play(game, "2 claim 0 for 3 voters 1")
    assert [may_edit(game.view().joker.proposal, seat) for seat in (0, 1, 2, None)] == [False, True, False, True]


# House variants


def test_ruling_house_variants_act_as_a_jokers_would_and_belong_to_nobody():
    game = anomie("QH 2S | 3C | 4C | 5C", objectives="7S | | |")
    (ruled,) = play(game, mv.House((fx.Worth(2, Match((Suit.SPADES,))),)), mv.House((QUEENS_COST,)))
    assert isinstance(ruled, HouseRuled) and ruled.proposal.house and ruled.proposal.said_at == (1,)
    play(game, "0 play QH out", "1 play 3C in", "2 play 4C in", "3 play 5C in", "0 play 2S in")
    assert (game.outcome().scores, game.outcome().gifted) == ((-2, 0, 0, 0), False)


def test_house_rules_come_before_the_first_card_and_five_at_most():
    game = Anomie(4)
    play(game, *[mv.House((fx.Reverse(),))] * 5)
    with fouling("5 house rules"):
        play(game, mv.House((fx.Reverse(),)))
    game = anomie("2C 3C | 4C | |")
    with fouling("before the first card"):
        play(game, "0 play 2C in", mv.House((fx.Reverse(),)))


def test_a_house_hand_size_holds_from_the_deal():
    game = Anomie(4)
    play(game, mv.House((fx.HandSize(5),)))
    assert [seat.cards for seat in game.view().seats] == [5] * 4


@pytest.mark.parametrize(
    ("effect", "phrase"),
    [
        (fx.Points(Party.ME, 1), "belongs to nobody"),
        (fx.When((fx.Skip((1,)),)), "belongs to nobody"),
        (fx.When((fx.Show(Cards(objectives(ACTOR))),)), "belongs to nobody"),
        (fx.Points(ACTOR, 1), "Say when"),
        (fx.If(fx.Chance(), (fx.EndGame(),)), "Say when"),
        (move(fx.Place(fx.Zone.ANYWHERE), GONE), "Say when"),
        (move(Cards(hand(Party.EACH), Take.PICKED, picker=Party.OWNER), IN), "Say when"),
    ],
)
def test_the_lobby_refuses_the_house_rules_that_the_game_would(effect, phrase):
    with fouling(phrase):
        check_effects((effect,), house_bounds({}, 4))
    with fouling(phrase):
        play(Anomie(4), mv.House((effect,)))


def test_house_variants_are_counted_apart():
    def variant(*rules, seed=0):
        game = Anomie(4, seed=seed)
        for rule in rules:
            play(game, mv.House((rule,)))
        return game.variant()

    assert variant() == {} != variant(QUEENS_COST) == variant(QUEENS_COST, seed=1) != variant(CAT_PIC)


def test_whoever_sets_off_a_rule_chooses_its_target_once():
    swap_hands = swap(hand(ACTOR), hand(Party.CHOSEN))
    game = table(fx.When((swap_hands, fx.Points(Party.CHOSEN, 2)), QUEENS))
    play(game, "1 play QH in")
    assert game.legal_moves(1) == [mv.Choose(1, 2), mv.Choose(1, 3), mv.Choose(1, 0)]
    assert not any(is_legal(game, move) for move in (mv.Choose(1, 1), mv.Choose(2, 3), mv.Discard(1, Pile.IN)))
    assert kinds(play(game, "1 choose 3")) == [Chose, Moved]
    assert (game.report()["position"]["hands"][3], scores(game)) == (["4C", "5H"], [0, 0, 0, 2])


@pytest.mark.parametrize(
    ("occasion", "points"),
    [
        (fx.Occasion.LAST_OF_GAME, [0, 1, 0, 0]),
        (fx.Occasion.LAST_OF_HAND, [0, 1, 1, 1]),
        (fx.Occasion.SAME_SUIT, [0, 0, 1, 0]),
        (fx.Occasion.SAME_COLOUR, [0, 0, 1, 1]),
        (fx.Occasion.SAME_RANK, [0, 1, 0, 0]),
    ],
)
def test_a_rule_can_wait_for_an_occasion(occasion, points):
    game = table(fx.When((fx.Points(ACTOR, 1),), occasion=occasion), hands="JOKER | 2C 4H | 3C | 4S")
    for lay in ("1 play 2C in", "2 play 3C out", "3 play 4S in", "1 play 4H in"):
        play(game, lay)
    assert (game.over, scores(game)) == (True, points)


@pytest.mark.parametrize(
    ("repeal", "left"),
    [
        (fx.Repeal(), [0, 1, 2]),
        (fx.Repeal(QUEENS), [0, 1, 3]),
        (fx.Repeal(QUEENS, every=True), [1, 3]),
        (fx.Repeal(dares=True), [0, 2, 3]),
        (fx.Repeal(every=True), []),
    ],
)
def test_ruling_a_later_joker_may_repeal_one_rule_or_all(repeal, left):
    rules = (QUEENS_COST, CAT_PIC, fx.Forbid(QUEENS), fx.Forbid(HEARTS))
    game = table(*rules, hands="JOKER 2C | JOKER 4C | 6C | 8C")
    assert [rule.number for rule in game.rehearse((repeal,), seat=1).state.laws.standing] == left


def test_a_rule_that_is_not_in_force_cannot_be_repealed():
    with fouling("No such rule"):
        table(QUEENS_COST).rehearse((fx.Repeal(HEARTS),))


def test_players_picked_by_what_they_hold_stay_secret_if_only_scores_change():
    effect = fx.ForEach((fx.If(fx.Has(Cards(hand(ACTOR)), HEARTS), (fx.Points(ACTOR, -2),)),))
    one, other = table(effect), table(effect, hands="JOKER 2C 3C | QS 4C 6C | QH 5H 7C | 8C 9C 2H")
    assert (scores(one), scores(other)) == ([0, -2, 0, -2], [0, 0, -2, -2])
    assert one.view() == other.view()


@pytest.mark.parametrize("beside", [(), (fx.Skip(ACTOR),)], ids=["secret", "announced"])
def test_everyone_is_asked_before_anyone_is_acted_on(beside):
    leader_loses = fx.ForEach((fx.If(fx.Is(ACTOR, Party.MOST_POINTS), (fx.Points(ACTOR, -10), *beside)),))
    assert scores(table(fx.Points((1,), 6), fx.Points((2,), 4), leader_loses)) == [0, -4, 4, 0]


def test_a_score_can_follow_anothers_and_a_limit_outlasts_later_changes():
    copies = (fx.Points((1,), 9), fx.CopyScore((2,), (1,)), fx.CopyScore((2,), (1,), add=True, over=2))
    assert scores(table(*copies)) == [0, 9, 13, 0]
    limits = (fx.LimitScore(Party.ME), fx.LimitScore((1,), 3, most=True), fx.Points(Party.OTHERS, 5, payer=Party.ME))
    assert scores(table(*limits)) == list(table(*limits).state.totals()) == [0, 3, 5, 5]


def test_all_but_some_cards_can_move():
    game = table(move(Cards(IN, Take.TOP, 2, rest=True), GONE), in_="2D 3D 4D 5D")
    assert where(game)["in_"].endswith("2D 3D")
    game = table(move(Cards(hand((1,)), Take.PICKED, picker=Party.OWNER, rest=True), GONE))
    play(game, "1 pick QH")
    play(game, "1 pick 5H")
    assert game.report()["position"]["hands"][1] == ["4C"]
