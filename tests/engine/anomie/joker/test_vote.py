"""A Joker from being laid to landing: its rulings and options."""

import pytest

from bot.engine.anomie import moves as mv
from bot.engine.anomie.events import GaveUp, Voted
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.check import gives_away_objective
from bot.engine.anomie.joker.effects import Cards, Party
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.joker.idioms import DECK, GONE, IN, OUT, hand, move, objectives, swap, top
from bot.engine.anomie.joker.moderation import latecomers, may_decide, put_to_table
from bot.engine.anomie.joker.vote import electorate
from bot.engine.cards import BLACK, RED, Suit
from bot.engine.contract import Company, Wait
from tests.engine.support import anomie, fouling, is_legal, play, where

SWAP = swap(IN, OUT)
TABLE = mv.Panel((1, 2, 3))


def laid(**options):
    game = anomie("JOKER 2C | 3C | 4C | 5C", in_="2H 3H", out="2S", **options)
    play(game, "0 play JOKER in free")
    return game


def proposed(effect=SWAP, panel=TABLE, **options):
    game = laid(**options)
    play(game, mv.Propose(0, (effect,), panel))
    return game


def vote(game, ballots):
    """Cast ballots from seat 1 on. The verdict, or None while the vote is open."""
    play(game, *(f"{seat} vote {ballot}" for seat, ballot in enumerate(ballots.split(), 1)))
    verdicts = game.view().verdicts
    return verdicts[-1].stands if verdicts else None


def test_ruling_joker_is_held_aside_and_then_lands_on_top():
    game = laid()
    assert (where(game)["hands"], where(game)["in_"]) == ("2C | 3C | 4C | 5C", "2H 3H")
    play(game, mv.Propose(0, (move(IN, hand()),)))
    assert (where(game)["hands"], where(game)["in_"]) == ("2C 2H 3H | 3C | 4C | 5C", "JOKER")


def test_a_joker_may_take_the_other_joker():
    game = anomie("JOKER | 3C | 4C | 5C", out="JOKER")
    jokers = Cards(fx.Place(fx.Zone.ANYWHERE), match=fx.Match(ranks=(0,)))
    play(game, "0 play JOKER out free", mv.Propose(0, (move(jokers, hand()),)))
    assert (where(game)["hands"], where(game)["out"]) == ("JOKER | 3C | 4C | 5C", "JOKER")


@pytest.mark.parametrize(
    ("ballots", "stands"),
    [
        ("abstain abstain abstain", True),
        ("object allow abstain", True),
        ("object abstain abstain", False),
        ("object allow object", False),
    ],
)
def test_ruling_joker_vote_a_move_stands_unless_more_object_than_allow(ballots, stands):
    game = proposed()
    assert vote(game, ballots) is stands
    assert where(game)["out"] == ("2H 3H" if stands else "2S")


@pytest.mark.parametrize("effect", [fx.Points(Party.ME, 5), fx.EndGame(Party.ME), fx.Worth(2, who=Party.ME)], ids=repr)
def test_ruling_joker_vote_silence_does_not_pass_points_or_the_end(effect):
    assert vote(proposed(effect), "abstain abstain abstain") is False
    assert vote(proposed(effect), "allow object abstain") is False
    assert vote(proposed(effect), "abstain abstain allow") is True


@pytest.mark.parametrize(
    ("ballots", "stands"),
    [("allow", None), ("allow object", None), ("allow abstain", True), ("object object", False)],
)
def test_ruling_joker_vote_closes_once_its_result_is_certain(ballots, stands):
    assert vote(proposed(), ballots) is stands


def test_ruling_joker_vote_ballots_are_hidden_until_the_close():
    one, other = proposed(), proposed()
    assert play(one, "1 vote allow") == play(other, "1 vote object") == [Voted(1)]
    assert one.view(0) == other.view(0)
    verdict = play(one, "2 vote object", "3 vote allow")[1]
    assert (verdict.allowers, verdict.objectors) == ((1, 3), (2,))


def test_ruling_joker_vote_is_for_the_other_people_once_each():
    game = proposed(panel=mv.Panel((1, 3)))
    assert electorate(game.view().rules, 4, 0, Company(frozenset({0, 1, 3}), host=1)).voters == (1, 3)
    assert str(game.timeout_move(1)) == "1 vote abstain"
    play(game, "1 vote object")
    for ballot, reason in [("0", "no vote"), ("2", "no vote"), ("1", "already voted")]:
        with fouling(reason):
            play(game, f"{ballot} vote allow")
    for voters in [(0,), (1, 1), (4,)]:
        with fouling("other players at the table"):
            proposed(panel=mv.Panel(voters))


def test_ruling_joker_vote_alone_with_computers_any_move_stands():
    outcome = proposed(fx.EndGame(Party.ME), mv.Panel()).outcome()
    assert (outcome.winners, outcome.gifted) == ((0,), True)


@pytest.mark.parametrize(
    ("people", "panel"),
    [
        ({0}, ""),
        ({0, 1}, " voters 1 computers 2,3,4"),
        ({0, 1, 3}, " voters 1,3 computers 2,4"),
        ({0, 1, 2, 3}, " voters 1,2,3"),
    ],
)
def test_ruling_joker_vote_computers_vote_where_only_one_or_two_other_people_can(people, panel):
    found = electorate(laid().view().rules, 5, 0, Company(frozenset(people)))
    assert str(found) == panel and mv.parse_move(f"0 go{panel}") == mv.Go(0, found)


ONE_OPPONENT = mv.Panel((1,), computers=(2, 3))


@pytest.mark.parametrize("effect", [SWAP, move(hand((2,)), GONE), fx.Skip((1,)), fx.Borrow(1, (3,))], ids=repr)
def test_ruling_joker_vote_computers_allow_one_move_of_cards_or_turns_whomever_it_hurts(effect):
    [verdict] = proposed(effect, ONE_OPPONENT).view().verdicts
    assert (verdict.stands, verdict.allowers) == (True, (2, 3))


@pytest.mark.parametrize(
    "effects",
    [
        (fx.EndGame(Party.ME),),
        (fx.Points(Party.ME, 1),),
        (move(hand(Party.EACH), GONE),),
        (fx.HouseRule(),),
        (fx.When((SWAP,)),),
        (SWAP, fx.Reverse()),
    ],
    ids=repr,
)
def test_ruling_joker_vote_computers_abstain_on_all_else(effects):
    game = laid()
    play(game, mv.Propose(0, effects, ONE_OPPONENT))
    assert vote(game, "object") is False


def test_two_people_can_outvote_one_computer_and_a_newcomer_takes_over_its_vote():
    assert vote(proposed(panel=mv.Panel((1, 2), computers=(3,))), "object object") is False
    game = proposed(panel=mv.Panel((1, 2), computers=(3,)))
    play(game, *latecomers(game.view(), Company(frozenset(range(4)))))
    assert game.view().joker.proposal.panel == TABLE


@pytest.mark.parametrize(("voters", "answer"), [((1,), "1 vote allow"), ((1,), "moderator allow")])
def test_a_win_that_another_person_let_through_is_not_a_gift(voters, answer):
    game = proposed(fx.EndGame(Party.ME), mv.Panel(voters))
    play(game, answer)
    assert (game.outcome().winners, game.outcome().gifted) == ((0,), False)


FORFEIT = fx.Dare((move(hand(Party.ACTOR), OUT),), forfeit=True)


@pytest.mark.parametrize(
    ("company", "voters"),
    [
        (Company(frozenset({0, 1, 2})), (2,)),
        (Company(frozenset({0, 1})), (1,)),
        (Company(frozenset({0}), late=frozenset({2})), (2,)),
    ],
)
def test_ruling_dares_the_accused_has_no_vote_unless_nobody_else_could_and_the_late_keep_theirs(company, voters):
    game = proposed(FORFEIT, mv.Panel())
    play(game, put_to_table(game.view(), company, mv.Claim(0, 0, 1)))
    assert tuple(prompt.seat for prompt in game.prompts()) == voters
    assert latecomers(game.view(), company) == []


def test_a_moderator_does_not_rule_on_their_own_forfeit():
    game = proposed(FORFEIT, mv.Panel(), joker_vote="moderator")
    play(game, "3 claim 0 for 1 voters 2")
    view = game.view()
    assert [may_decide(view.joker.proposal, seat, view) for seat in (1, 2)] == [False, True]


@pytest.mark.parametrize(
    ("rules", "ballot", "stands"), [(3, "abstain", False), (3, "allow", True), (2, "abstain", True)]
)
def test_ruling_dares_a_claim_does_not_stand_merely_because_the_voters_timed_out(rules, ballot, stands):
    game = proposed(FORFEIT, mv.Panel(), rules=rules)
    play(game, "0 claim 0 for 2 voters 1")
    assert vote(game, ballot) is stands


def test_ruling_joker_vote_after_three_refusals_it_does_nothing():
    game = laid()
    for tries_left in (3, 2, 1):
        assert game.view().joker.tries_left == tries_left
        play(game, mv.Propose(0, (SWAP,), mv.Panel((1,))), "1 vote object")
    assert (game.view().turn, where(game)["in_"]) == (1, "JOKER 2H 3H")


def test_ruling_joker_vote_giving_up_does_nothing():
    game = laid()
    assert play(game, game.timeout_move(0)) == [GaveUp(0)]
    assert (game.view().turn, where(game)["in_"]) == (1, "JOKER 2H 3H")


def test_ruling_moderator_a_correction_restarts_the_vote():
    game = proposed()
    play(game, "1 vote object", mv.Correct((move(OUT, GONE),)))
    assert [prompt.seat for prompt in game.prompts()] == [1, 2, 3]
    assert vote(game, "allow allow") is True
    assert (where(game)["in_"], where(game)["out"]) == ("JOKER 2H 3H", "")


@pytest.mark.parametrize(("ruling", "out"), [("allow", "2H 3H"), ("refuse", "2S")])
def test_ruling_moderator_may_allow_or_refuse_outright(ruling, out):
    game = proposed()
    assert play(game, f"moderator {ruling}")[0].by_moderator
    assert where(game)["out"] == out


def test_a_held_proposal_waits_for_a_moderator_and_then_goes_to_the_table():
    game = proposed(panel=mv.Panel((1,), held=True))
    assert [(prompt.seat, prompt.wait) for prompt in game.prompts()] == [(None, Wait.REVIEW)]
    with fouling("No vote is open"):
        play(game, "1 vote allow")
    play(game, game.timeout_move(None))
    assert vote(game, "allow") is True


def test_ruling_joker_secrecy_dice_are_settled_after_the_vote():
    game = laid()
    kinds = play(game, mv.Propose(0, (fx.Points(Party.ME, 1, die=6),), mv.Panel((1,))))
    assert [type(event).__name__ for event in kinds] == ["Proposed"]
    assert [type(event).__name__ for event in play(game, "1 vote allow")] == ["Voted", "Decided", "Rolled"]


def test_ruling_joker_secrecy_a_player_picked_by_score_is_not_named():
    def table(held, effect):
        game = anomie("JOKER 2C | 3C | 4C | 5C", held, in_="2H")
        play(game, "0 play JOKER out free")
        return play(game, mv.Propose(0, (effect,))), game.view(), game.view(0).memory.hands[1:]

    for effect in (fx.Points(Party.MOST_POINTS, -5), swap(hand(), hand(Party.MOST_POINTS))):
        assert table("7S | 9H | 4S | 10D", effect) == table("7S | 9S | 4H | 10D", effect)
    with fouling("who is ahead"):
        proposed(fx.Skip(Party.MOST_POINTS))


MY_SUIT = Cards(OUT, match=fx.Match(like=fx.Aspect.SUIT))


@pytest.mark.parametrize(
    ("effect", "warned"),
    [
        (move(MY_SUIT, IN), True),
        (fx.Show(Cards(objectives()), Party.EACH), True),
        (fx.MoveCards((fx.Transfer(Cards(objectives()), IN, face=fx.Face.UP),)), True),
        (fx.MoveCards((fx.Transfer(Cards(objectives()), hand((2,)), copy=True),)), True),
        (swap(objectives(), objectives((2,))), True),
        (move(objectives(), IN), False),
        (fx.Show(MY_SUIT, Party.ME), False),
        (fx.Show(Cards(objectives(Party.EACH)), (0,)), False),
        (fx.ShowScores(Party.EACH), True),
        (fx.ShowScores(), False),
        (SWAP, False),
    ],
)
def test_ruling_joker_secrecy_the_preview_warns_of_giving_away_an_objective(effect, warned):
    assert gives_away_objective((effect,), laid().view().joker.bounds) is warned


def test_option_joker_spree():
    game = laid(joker="spree", spree_seconds=30)
    with fouling("not at that stage"):
        play(game, mv.Propose(0, (SWAP,)))
    play(game, "0 go voters 1", mv.Add(0, (SWAP,)), mv.Add(0, (move(OUT, hand()),)))
    assert [(prompt.wait, prompt.seconds) for prompt in game.prompts()] == [(Wait.RACE, 30)]
    assert (game.view(1).joker.proposal, where(game)["out"]) == (None, "2S")
    play(game, game.timeout_move(0))
    assert game.view().joker.stage is Stage.VOTE
    play(game, "1 vote allow")
    assert (where(game)["hands"], where(game)["in_"]) == ("2C 2H 3H | 3C | 4C | 5C", "JOKER 2S")


def test_option_joker_spree_with_no_moves_does_nothing():
    game = laid(joker="spree")
    play(game, "0 go")
    assert game.prompts()[0].seconds == 10
    assert play(game, "0 stop") == [GaveUp(0)]


def test_option_joker_vote_moderator():
    rules, company = laid(joker_vote="moderator").view().rules, Company(frozenset({0, 1, 3}), host=3)
    assert electorate(rules, 4, 0, company) == mv.Panel((3,))
    assert electorate(rules, 4, 3, company) == mv.Panel((0, 1), computers=(2,))


@pytest.mark.parametrize("effect", [fx.Points(Party.ME, 1), fx.Worth(2), fx.LowestWins(), fx.EndGame()], ids=repr)
def test_option_joker_reach_cards(effect):
    assert proposed(SWAP, joker_reach="cards").view().joker.stage is Stage.VOTE
    with fouling("cannot touch scores"):
        proposed(effect, joker_reach="cards")


EVERY_HAND, ANYWHERE = hand(Party.EACH), fx.Place(fx.Zone.ANYWHERE)
ENDINGS = {
    "every hand": ([move(EVERY_HAND, OUT), move(DECK, GONE)], True),
    "anywhere": ([move(ANYWHERE, GONE)], True),
    "by counting": ([move(top(EVERY_HAND), IN), move(top(DECK, 2), IN)], True),
    "by way of a hand": ([move(DECK, hand()), move(EVERY_HAND, IN)], True),
    "by way of the deck": ([move(EVERY_HAND, DECK), move(top(DECK, 100), GONE)], True),
    "by colours": ([move(Cards(ANYWHERE, match=fx.Match(suits)), GONE) for suits in (RED, BLACK)], True),
    "the deck is left": ([move(EVERY_HAND, OUT), move(top(DECK), IN)], False),
    "a hand is left": ([move(hand(Party.OTHERS), OUT), move(DECK, GONE)], False),
    "cards come back": ([move(EVERY_HAND, OUT), move(DECK, GONE), move(IN, hand())], False),
    "only clubs": ([move(Cards(EVERY_HAND, match=fx.Match(suits=(Suit.CLUBS,))), OUT), move(DECK, GONE)], False),
}


@pytest.mark.parametrize(("effects", "ends"), ENDINGS.values(), ids=ENDINGS)
def test_ruling_joker_vote_leaving_no_card_to_play_is_ending_the_game(effects, ends):
    game, cards_only = laid(deck="6D 7D"), laid(deck="6D 7D", joker_reach="cards")
    play(game, mv.Propose(0, tuple(effects), TABLE))
    assert vote(game, "abstain abstain" + " abstain" * ends + " allow" * (not ends)) is not ends
    assert is_legal(cards_only, mv.Propose(0, tuple(effects))) is not ends


def test_the_last_card_of_a_game_does_not_end_it_early():
    game = anomie("JOKER | | |", in_="2H", joker_reach="cards")
    play(game, "0 play JOKER in free", mv.Propose(0, (SWAP,), mv.Panel((1,))))
    assert vote(game, "abstain")


def test_the_lowest_score_cannot_be_made_to_win_where_missions_decide():
    with fouling("missions decide"):
        proposed(fx.LowestWins(), missions="classic")


def test_a_spree_can_be_given_up():
    game = laid(joker="spree")
    assert play(game, mv.Go(0, TABLE), mv.Add(0, (SWAP,)), "0 give up") == [GaveUp(0)]
    assert where(game)["in_"] == "JOKER 2H 3H"


def test_a_summoned_voter_counts_once():
    game = proposed(panel=mv.Panel((1,)))
    play(game, "moderator summon 2")
    with fouling("each named once"):
        play(game, "moderator summon 2")
    assert vote(game, "object") is None
    play(game, "2 vote allow")
    assert game.view().verdicts[-1].stands


@pytest.mark.parametrize(
    "effect", [fx.Worth(10, fx.Match((Suit.HEARTS,))), fx.CountAs(Suit.CLUBS, Suit.HEARTS), fx.LowestWins()]
)
def test_ruling_joker_vote_silence_does_not_change_what_cards_are_worth_but_did_in_version_1(effect):
    assert vote(proposed(effect, rules=2), "abstain abstain abstain") is False
    assert vote(proposed(effect, rules=2), "allow abstain abstain") is True
    assert vote(proposed(effect, rules=1), "abstain abstain abstain") is True


def test_undo_takes_back_the_last_addition_to_a_spree_with_its_words():
    game = laid(joker="spree")
    play(game, "0 go", mv.Add(0, (SWAP,)), mv.Add(0, (fx.Reverse(), fx.Skip((1,)))), "0 undo")
    proposal = game.view(0).joker.proposal
    assert (proposal.effects, proposal.said_at) == ((SWAP,), (2,))
    with fouling("Nothing more can be taken back"):
        play(game, "0 undo", "0 undo")
