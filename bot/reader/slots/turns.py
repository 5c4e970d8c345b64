"""Guesses about turns, seats, powers, what may be laid, and the end of the game."""

from typing import Any

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Effect, Match, Party, Pile, Who
from bot.engine.anomie.joker.idioms import after
from bot.engine.anomie.layout import HAND_SIZE
from bot.engine.anomie.state import POWERS
from bot.engine.cards import JACK
from bot.reader.fits import Fit, combined
from bot.reader.reading import need
from bot.reader.run import bits
from bot.reader.slots.slots import Guesses, Slots, guesser

_BANNING = "lock not nobody nobody_else nothing"


@guesser("skip turn again twice play")
def turns(slots: Slots) -> Guesses:
    def skipped(who: Who, turns: int) -> Effect:
        return fx.Skip(Party.OTHERS if who is Party.EACH else who, min(turns, fx.MAX_TURNS))

    counts = slots.turns + slots.assumed("turns", unsaid=1)
    if slots.has("skip", "lose", "not", "pass", "repeal", "destroy", "steal"):
        # A bare "jacks skip" skips the next player.
        bare = slots.scope.implied is Party.ACTOR and slots.verb.text in ("skip", "skips") and not slots.has("turn")
        victims = slots.named("skipped") if bare else slots.players("skipped")
        victims = victims + slots.assumed(f"skipped {slots.scope.implied}", left=Party.LEFT)
        also = "skip lose not pass next lay get out_mark make be repeal destroy"
        yield from slots.fill("skip", skipped, victims, counts, also=also, count=4)
    if slots.has("again", "extra", "second", "twice", "number"):
        extra = lambda who, turns: fx.ExtraTurns(who, min(turns, fx.MAX_TURNS))  # noqa: E731
        also = "again extra second lay go take get gain give card make play have after"
        yield from slots.fill("extra turn", extra, slots.players("repeater"), counts, also=also)


@guesser("next turn lay")
def next_up(slots: Slots) -> Guesses:
    """As in "Sam goes next", which skips those in between."""

    def skipped(who: Who) -> Effect:
        around, named = slots.table.seats(Party.OTHERS), slots.table.seats(who)
        need(len(named) == 1 and named[0] in around[1:])
        return fx.Skip(around[: around.index(named[0])])

    yield from slots.fill("next up", skipped, slots.named("next up"), also="next turn go lay be it pass skip")


@guesser("reverse backwards order flip")
def reverse(slots: Slots) -> Guesses:
    yield from slots.fill(
        "reverse", fx.Reverse, also="reverse backwards order swap replace make flip turn game play go over lay"
    )


@guesser("seat places")
def swap_seats(slots: Slots) -> Guesses:
    yield from slots.fill(
        "swap seats", lambda pair: fx.SwapSeats(*pair), slots.pairs, also="swap seat places make order"
    )


@guesser("destroy gone out out_of_game skip lock")
def sit_out(slots: Slots) -> Guesses:
    also = "destroy gone out_of_game out skip lock throw bin forever game turn"
    yield from slots.fill("sit out", fx.SitOut, slots.players("sitter"), also=also)


@guesser("end game game_over win lowest_wins last")
def ending(slots: Slots) -> Guesses:
    def later(rounds: int) -> Effect:
        turns = rounds * len(slots.table.names) if slots.has("round", "each", "we") or rounds == 1 else rounds
        return after(min(turns, fx.MAX_COUNTDOWN), fx.EndGame())

    yield from slots.fill("end", fx.EndGame, also="end game_over game over be")
    yield from slots.fill(
        "end later", later, slots.turns, also="end game_over game over after extra each get we score last be"
    )
    if slots.has("lowest", "least_points", "lowest_wins"):
        yield from slots.fill("lowest", fx.LowestWins, also="lowest_wins lowest least_points win points game")
    if slots.has("win"):
        yield from slots.fill("win", fx.EndGame, slots.players("winner"), also="win game end game_over")


@guesser(f"{_BANNING} only must forever")
def restrict(slots: Slots) -> Guesses:
    def restricted(ban: tuple[Pile | None, bool], match: Match, who: Who, turns: int | None) -> Effect:
        pile, only = ban
        if match != ANY:
            return fx.Forbid(match, pile, who, turns, only)
        need(pile and not only)
        return fx.ClosePile(Pile(str(pile)), Party.OTHERS if who is Party.EACH and turns else who, turns)

    if not (slots.kinds or slots.piles()):
        return
    spans: list[Fit[int | None]] = [*slots.turns, *slots.assumed("span", good=None, turn=1)]
    who = slots.named("bound") + slots.assumed("bound", each=Party.EACH, implied=slots.scope.implied)
    anywhere = [*slots.piles(), slots.fit(None)]
    ways = {"ban": combined(lambda pile: (pile, False), anywhere)} if slots.has(*_BANNING.split(), "only") else {}
    if slots.has("only", "must", "forever"):
        ways["only there"] = combined(lambda pile: (pile.opposite, False), slots.piles())
        ways["only those"] = combined(lambda pile: (pile, True), anywhere)
    # "Only hearts go on IN" is not "hearts go only on IN".
    stressed = [slots.after(word).kind for word in slots.those("only")]
    for name, bans in ways.items():
        also = f"{_BANNING} only must forever lay put go card next all be make"
        bans = [slots.text.extended(fit, fit.value, 0, *(f"{name} of {each}" for each in stressed)) for fit in bans]
        yield from slots.fill(name, restricted, bans, [*slots.kinds, slots.fit(ANY)], who, spans, also=also)


@guesser("kind power")
def powers(slots: Slots) -> Guesses:
    def borrowed(power: Match, target: Who, pile: Pile | None) -> Effect:
        rank: Any = power.ranks[0]
        need(rank)
        return fx.Borrow(rank, None if rank == JACK else target, pile)

    powered: list[Fit[Any]] = [fit for fit in slots.kinds if fit.value.ranks and set(fit.value.ranks) <= POWERS]
    if slots.has("disable", "not", "lose", "nothing", "nobody"):
        every = slots.assumed("powers", every=Match(ranks=tuple(sorted(POWERS)))) if slots.has("power") else []
        also = "disable not nobody use lose nothing power work have forever all card"
        yield from slots.fill("power off", lambda match: fx.PowerOff(match.ranks), powered + every, also=also)
    for power in [fit for fit in powered if len(fit.value.ranks) == 1]:
        earlier = [fit for fit in slots.kinds if fit.used < power.used]
        empowered = lambda match, power: fx.Empower(match, power.ranks[0])  # noqa: E731
        yield from slots.fill(
            "empower", empowered, earlier, [power], also="be as score work have power forever all card"
        )
        if slots.has("as", "power", "be", "use"):
            piles, also = [*slots.piles(), slots.fit(None)], "as power be use lay joker this it score"
            yield from slots.fill("borrow", borrowed, [power], slots.players("victim"), piles, also=also)


@guesser("protect touch lock not nobody")
def protect(slots: Slots) -> Guesses:
    if slots.has("protect", "objective", "king_verb"):
        also = "protect touch lock not nobody objective kind make swap steal take forever"
        yield from slots.fill("protect", fx.Protect, slots.players("protected"), also=also)


@guesser("hand_size have forever ceiling")
def hand_size(slots: Slots) -> Guesses:
    if slots.has("hand_size", "hand", "card", "until"):
        who = slots.named("sized") + slots.assumed("sized", each=Party.EACH)
        also = "hand_size have forever hand card be draw up until ceiling not"
        larger = combined(lambda _, more: HAND_SIZE + more, slots.word("gain", "extra"), slots.numbers("larger"))
        yield from slots.fill("hand size", fx.HandSize, slots.numbers("size") + larger, who, also=also)


@guesser("rule dare repeal no_longer")
def repeal(slots: Slots) -> Guesses:
    def repealed(match: Match, dares: bool, every: bool) -> Effect | None:
        return None if dares and match != ANY else fx.Repeal(match, dares, every)

    dares = [slots.fit(False), *combined(lambda _: True, slots.word("dare"))]
    tasks = bits([word for word in slots.words if word.kind in ("WORD", "SWAY")])
    dares += [slots.fit(only, tasks, f"repeal task {only}") for only in (True, False) if tasks]
    every = [slots.fit(False), *(slots.fit(True, w.bit, f"every '{w.text}") for w in slots.those("all", "rule"))]
    also = "repeal rule destroy bin disable undo end not no_longer farewell gone throw discard last top off over"
    # Its words may go on to say what the rule did.
    also += " score lock reverse skip swap hand draw points cost lose power back"
    yield from slots.fill("repeal", repealed, [*slots.kinds, slots.fit(ANY)], dares, every, also=also)


GUESSERS = (turns, next_up, reverse, swap_seats, sit_out, ending, restrict, powers, protect, hand_size, repeal)
