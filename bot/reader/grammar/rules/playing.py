"""Rules that move no cards and change no score: showing, turns, settings and the end."""

from typing import Any

from msgspec.structs import replace

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, Effect, Party, Pile, Who, Zone
from bot.engine.anomie.joker.idioms import DECK, PILES
from bot.engine.cards import ACE, JACK, JOKER_RANK, KING, QUEEN
from bot.reader.grammar.clause import Clause, rule
from bot.reader.grammar.rules.places import absolute, cards_of, kinds_joined, whole_of, with_source
from bot.reader.reading import given, need
from bot.reader.things import PLAIN, Thing, flattened


@rule("show look")
def show(clause: Clause) -> Effect:
    """As in "Let me see Sam's objective", "everyone reveals their hand"."""
    actor, phrase = clause.doer(), with_source(clause.phrase(), clause)
    if clause.verb == "look":
        audience, actor = actor, Party.ME
    else:
        audience = clause.players("", "to") or Party.EACH
    clause.mark("only", "off")
    home = PILES if flattened(phrase[0]).face else DECK if flattened(phrase[0]).has("next") else None
    cards = cards_of(phrase[0], clause, home, actor) if len(phrase) == 1 else whole_of(phrase, clause)
    if cards.place.who is Party.EACH and audience is Party.ME:
        cards = replace(cards, place=replace(cards.place, who=Party.OTHERS))
    need(cards.take is not fx.Take.PICKED)
    return fx.Show(cards, absolute(audience))


@rule("put be flip keep show make go have -")
def open_hand(clause: Clause) -> Effect:
    """As in "Al plays with his hand face up", "Jo's objective is public"."""
    need(clause.mark("face_up") or (clause.verb == "show" and "forever" in clause.marks))
    actor = clause.doer()
    role = clause.role("with")
    if role or clause.things:
        cards = cards_of((role.phrase if role else clause.phrase())[0], clause, actor=actor)
    else:
        need(clause.verb_text.startswith("play"))
        cards = Cards(fx.Place(Zone.HAND, actor))
    need(cards == Cards(cards.place) and clause.players("to", "for") in (None, Party.EACH))
    if cards.place.zone is Zone.OBJECTIVES:
        return fx.Show(cards, Party.EACH)
    return fx.OpenHand(given(cards.place.who))


def _turns(clause: Clause, *marks: str) -> Thing | None:
    """Take "two turns", "her next go" or "for a round"."""
    if clause.mark("one_round"):
        return Thing("turn")
    thing = clause.thing("turn")
    for role in clause.roles:
        if thing is None and role.preposition in ("for", "into") and role.phrase[0].noun == "turn":
            clause.roles.remove(role)
            thing = role.phrase[0]
    if thing:
        need(thing.marks <= {*PLAIN, "a", "next", *marks} and not thing.inside)
        need(thing.count or not thing.has("plural") or thing.has("next"))
    return thing


def _how_often(clause: Clause, turns: Thing | None) -> int:
    repeats = {"twice": 2, "thrice": 3}.get(clause.mark("twice", "thrice") or "", 1)
    return repeats * (turns.count if turns and turns.count is not None else 1)


@rule("skip lose get -")
def skip(clause: Clause) -> Effect:
    """As in "Skip Al", "Jo misses two goes"."""
    turns = _turns(clause)
    need(clause.verb in ("skip", "lose") or clause.mark("not"))
    need((turns or clause.verb_text.startswith(("skip", "sit"))) and "forever" not in clause.marks)
    who = clause.players("", "for") or (turns and turns.owner)
    need(who or clause.actor)
    if who is None or (clause.actor and clause.who(clause.actor) == who):
        who = clause.doer()
    need(clause.players("", "for") in (None, who))
    need(clause.mark("out") or clause.verb_text not in ("sit", "sits"))
    return fx.Skip(Party.OTHERS if who is Party.EACH else absolute(who or None), _how_often(clause, turns))


@rule("- go get take have put give want be")
def extra_turn(clause: Clause) -> Effect:
    """As in "I go again", "two extra turns for me"."""
    turns = _turns(clause, "extra", "second")
    again = clause.mark("again")
    if turns:
        need(again or turns.has("extra", "second"))
    else:
        need(clause.verb == "go" or clause.verb_text.startswith("play"))
        need(again or clause.mark("twice"))
    who = clause.players("", "for", "to") or (turns and turns.owner) or clause.doer()
    return fx.ExtraTurns(absolute(who), _how_often(clause, turns))


@rule("reverse swap make flip go put be -")
def reverse(clause: Clause) -> Effect:
    """As in "Uno reverse", "play goes the other way"."""
    order = clause.thing("order", "turn", "game", "play")
    backwards = clause.mark("backwards")
    need(order is None or order.without(*PLAIN) == Thing(order.noun))
    changed = order and order.noun == "order" and clause.verb in ("swap", "make", "flip")
    need(clause.verb == "reverse" or changed or (backwards and (order or clause.verb in ("go", "put"))))
    return fx.Reverse()


@rule("lock put go be make -")
def close_pile(clause: Clause) -> Effect:
    """As in "Lock the IN pile for a round", "nobody can play on OUT", "Sam's next card has to go in OUT"."""
    turns, only = _turns(clause), clause.mark("only")
    who: Who | None = clause.players("for", "to", "") or (absolute(turns.owner) if turns and turns.owner else None)
    if clause.verb == "lock":
        role = clause.role("from")
        pile = _pile(role.phrase if role else clause.phrase())
    else:
        pile = _pile(given(clause.role("into", "to")).phrase)
        card = clause.thing("card")
        card = card and flattened(card)
        need(card is None or (card.marks <= {*PLAIN, "next", "a", "any"} and not card.filtered and not card.zone))
        ruled = only or not clause.marks.keys().isdisjoint(("not", "forever"))
        need(card.has("next") or ruled if card else clause.verb_text.startswith("play"))
        clause.actor = (
            () if card and card.owner and clause.actor and clause.who(clause.actor) == card.owner else clause.actor
        )
        who = absolute(card.owner) if card and card.owner else who or (clause.doer() if clause.actor else Party.EACH)
        pile = pile if clause.mark("not") else pile.opposite
    lasting = clause.mark("forever") or (only and not turns and who is not Party.ME)
    return fx.ClosePile(
        pile, who or (Party.EACH if lasting else Party.OTHERS), None if lasting else _how_often(clause, turns)
    )


def _pile(phrase: tuple[Thing, ...]) -> Pile:
    zone = phrase[0].zone
    need(len(phrase) == 1 and phrase[0].without(*PLAIN) == Thing("card", zone) and zone in (Zone.IN, Zone.OUT))
    return Pile(given(zone))


@rule("end be -")
def end_game(clause: Clause) -> Effect:
    """As in "The game ends now"."""
    if not clause.mark("game_over"):
        need(given(clause.thing("game")).marks <= {"the"} and (clause.verb == "end" or clause.mark("over")))
    return fx.EndGame()


@rule("win")
def win(clause: Clause) -> Effect:
    """As in "I win"."""
    need((clause.actor or clause.people) and not clause.verb_text.endswith("ing"))
    clause.thing("game")
    winner = clause.players("") or clause.doer()
    # "Highest score wins" only restates the rules.
    need(winner is not Party.MOST_POINTS)
    return fx.LowestWins() if winner is Party.LEAST_POINTS else fx.EndGame(absolute(winner))


@rule("- put be")
def lowest_wins(clause: Clause) -> Effect:
    need(clause.mark("lowest_wins"))
    clause.thing("game")
    return fx.LowestWins()


@rule("protect lock touch make swap steal take king")
def protect(clause: Clause) -> Effect:
    """As in "No one can touch my objective", "I am immune to kings"."""
    need(clause.verb in ("protect", "lock") or clause.mark("not"))
    if clause.actor and clause.actor[0].owner in (Party.EACH, Party.OTHERS):
        clause.actor = ()
    kings = clause.role("to", "from", "against", "by")
    need(kings is None or all(thing.ranks in ((KING,), (JOKER_RANK,)) for thing in kings.phrase))
    if not clause.things:
        need(kings or clause.verb == "king")
        return fx.Protect(absolute(clause.players("") or clause.doer()))
    cards = cards_of(given(clause.thing("card")), clause)
    need(cards == Cards(cards.place) and cards.place.zone is Zone.OBJECTIVES)
    need(clause.verb in ("protect", "lock", "touch") or clause.helpers or "forever" in clause.marks or clause.denied)
    clause.mark("in")
    return fx.Protect(given(cards.place.who))


@rule("disable work use lose have -")
def power_off(clause: Clause) -> Effect:
    """As in "Kings don't do anything any more", "aces lose their power"."""
    power = clause.thing("power")
    need(clause.verb != "lose" or power)
    need(clause.verb in ("disable", "lose") or clause.mark("not", "nothing"))
    need(clause.verb != "have" or power)
    need(clause.verb or power or "forever" in clause.marks)
    need(clause.verb != "use" or clause.denied)
    powered = (JOKER_RANK, ACE, JACK, QUEEN, KING)
    ranks: Any = powered
    if clause.things or power is None:
        need(len(phrase := kinds_joined(clause.phrase())) == 1)
        ranks = phrase[0].ranks
        need(phrase[0].without(*PLAIN) == Thing("card", ranks=ranks) and ranks and set(ranks) <= set(powered))
    return fx.PowerOff(ranks)


@rule("be make go gain dock put have -")
def hand_size(clause: Clause) -> Effect:
    """As in "Hand size is 5 now"."""
    size = given(clause.thing("hand_size"))
    role = clause.role("to")
    need(role or clause.verb in ("be", "make", "have", ""))
    number = size.inside or (role.phrase if role else clause.phrase())[0]
    need(number.noun in ("", "card") and not number.has("signed") and not number.zone and not number.filtered)
    clause.mark("up", "down")
    who = size.owner or clause.players("for") or (clause.doer() if clause.verb == "have" else Party.EACH)
    return fx.HandSize(given(number.count), absolute(who))


@rule("have keep get")
def holds(clause: Clause) -> Effect:
    """As in "Everyone holds four cards from now on"."""
    need(clause.actor and clause.mark("forever"))
    clause.mark("only")
    cards, who = flattened(given(clause.thing("card"))), absolute(clause.doer())
    need(cards.zone is Zone.HAND or (cards.zone is None and clause.verb != "get"))
    need(cards.owner in (None, who) and cards.marks <= {*PLAIN} and not cards.filtered)
    return fx.HandSize(given(cards.count), who)


@rule("draw")
def draw_up_to(clause: Clause) -> Effect:
    """As in "From now on everyone draws up to four"."""
    need(clause.mark("up") and clause.mark("forever"))
    (number, *_) = given(clause.role("to")).phrase
    need(number == Thing(number.noun, count=number.count, marks=number.marks) and not number.has("signed"))
    return fx.HandSize(given(number.count), absolute(clause.doer()))


RULES = (
    show,
    draw_up_to,
    open_hand,
    skip,
    extra_turn,
    reverse,
    close_pile,
    end_game,
    win,
    lowest_wins,
    protect,
    power_off,
    hand_size,
    holds,
)
