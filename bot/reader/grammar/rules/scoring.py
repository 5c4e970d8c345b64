"""Rules for changing scores."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
    Effect,
    Multiply,
    Party,
    Points,
    PoolScores,
    ScoreChange,
    SetScore,
    Who,
)
from bot.engine.anomie.joker.idioms import PILES
from bot.reader.grammar.clause import ME, Clause, rule
from bot.reader.grammar.rules.places import absolute, cards_of, is_several, kinds_joined
from bot.reader.reading import given, need
from bot.reader.things import LINKS, PLAIN, Thing, flattened

_FACTORS = {"twice": (2, 1), "thrice": (3, 1), "fourfold": (4, 1), "halved": (1, 2), "negated": (-1, 1)}
_DIRECTIONS = frozenset({"up", "down", "plus", "minus"})
_AMOUNT_MARKS = {*PLAIN, "a", "extra", "fewer", "signed", "rolled"}


def take_amount(clause: Clause, *prepositions: str) -> Thing | None:
    """Take a number of points, standing alone or behind one of these prepositions."""

    per = any(role.preposition == "per" for role in clause.roles)

    def is_amount(thing: Thing) -> bool:
        counted = thing.count is not None or thing.has("a", "rolled") or (thing.noun and per)
        plain = not (thing.zone or thing.filtered or thing.owner) and thing.marks <= _AMOUNT_MARKS
        return thing.noun in ("points", "") and bool(counted) and plain

    for phrase in clause.things:
        if len(phrase) == 1 and is_amount(phrase[0]):
            clause.things.remove(phrase)
            return phrase[0]
    for role in clause.roles:
        if role.preposition in prepositions and len(role.phrase) == 1 and is_amount(role.phrase[0]):
            clause.roles.remove(role)
            return role.phrase[0]
    return None


def _holder(phrase: tuple[Thing, ...], clause: Clause) -> Who | None:
    """Whose score a phrase such as "Jo's total" or "all scores" is."""
    things = [flattened(thing) for thing in phrase]
    if isinstance(clause.context.previous, ScoreChange):
        # After one score, "Jo's" is another.
        things = [replace(thing, noun="points") if thing == Thing(owner=thing.owner) else thing for thing in things]
    if not all(thing.noun == "points" and thing.count is None and thing.marks <= {*PLAIN} for thing in things):
        return None
    if things[0].owner is None:
        return Party.EACH if things[0].has("all") and not clause.actor and not clause.people else None
    return absolute(clause.who(tuple(things)))


def _score(clause: Clause, *prepositions: str) -> Who | None:
    """Take someone's score, standing alone or behind one of these prepositions."""
    for phrase in clause.things:
        if who := _holder(phrase, clause):
            clause.things.remove(phrase)
            return who
    for role in clause.roles:
        if role.preposition in prepositions and (who := _holder(role.phrase, clause)):
            clause.roles.remove(role)
            return who
    return None


def _whose(clause: Clause) -> Who:
    """The player whose score a clause is about, however it is put."""
    who = _score(clause, "to", "into") or clause.players("", "to", "for", "into")
    if who is None:
        need(clause.actor or clause.verb not in ("give", "dock", "be", "make", "go", "pay"))
        return absolute(clause.doer())
    if clause.actor and clause.who(clause.actor) == who:
        clause.actor = ()
    return absolute(who)


@rule("- get gain give put take steal want score lose dock pay go be pass have unknown")
def points(clause: Clause) -> Effect:
    """As in "+10 to me", "dock Jo three points", "steal five from Al", "a point for every club in OUT"."""
    amount = given(take_amount(clause, "by", "of", *(("for",) if clause.verb == "steal" else ())))
    # Whatever Jo does with "a 5 point penalty", she loses them.
    need(clause.verb != "unknown" or (amount.noun and _has_a_sign(amount, clause)))
    count = 1 if amount.count is None else amount.count
    need(count and _is_of_points(amount, clause) and _is_a_change(amount, clause))
    down = clause.mark("down", "minus") or amount.has("fewer")
    if down and clause.verb == "pay" and not (clause.people or clause.roles):
        # A fine is paid to nobody.
        clause.verb = "lose"
    clause.mark("up", "plus")
    clause.mark("finally")
    source, link = _source(amount, clause)
    if clause.verb in ("lose", "dock") or down:
        count = -abs(count)
    effect = _payment(clause, count, source, link) or _plain_points(clause, count, source)
    if role := clause.role("per"):
        need(len(phrase := kinds_joined(role.phrase)) == 1)
        effect = replace(effect, per=cards_of(phrase[0].marked("all"), clause, PILES))
        need(not is_several(given(effect.per).place.who) or given(effect.per).place.who != effect.who)
    return replace(effect, die=given(clause.context.die)) if amount.has("rolled") else effect


def _is_of_points(amount: Thing, clause: Clause) -> bool:
    """With no noun, a number may be of cards, or "give me five"."""
    verb = clause.verb
    if verb in ("gain", "lose", "dock") or flattened(amount).noun == "points" or _has_a_sign(amount, clause):
        return True
    if any(_holder(phrase, clause) for phrase in (*clause.things, *(role.phrase for role in clause.roles))):
        return True
    previous = clause.context.previous
    if not isinstance(previous, Points):
        return verb == "score"
    # "Five points to me and three to Jo."
    return bool(verb or (clause.roles and previous == Points(previous.who, abs(previous.amount))))


def _is_a_change(amount: Thing, clause: Clause) -> bool:
    """Whether the number is added to a score, rather than being the score."""
    if clause.verb == "put":
        return bool(clause.roles) or clause.verb_text.startswith("add")
    if clause.verb == "score":
        return bool(amount.noun or clause.roles) or amount.has("signed", "extra")
    if clause.verb in ("go", "be", "have"):
        return (
            amount.has("extra", "fewer")
            or not _DIRECTIONS.isdisjoint(clause.marks)
            or clause.verb_text.startswith("start")
        )
    return True


def _has_a_sign(amount: Thing, clause: Clause) -> bool:
    return amount.has("signed") or not _DIRECTIONS.isdisjoint(clause.marks)


def _source(amount: Thing, clause: Clause) -> tuple[Who | None, str]:
    """Whom points are taken from, and by which word."""
    if inside := amount.inside:
        who = clause.who((inside,)) if inside.noun == "player" else given(_holder((inside,), clause))
        return absolute(who), next(link for link in LINKS if amount.has(link))
    if role := clause.role("from"):
        players = role.phrase[0].noun == "player"
        return absolute(clause.who(role.phrase) if players else _holder(role.phrase, clause)), "off"
    return None, ""


def _payment(clause: Clause, count: int, source: Who | None, link: str) -> Points | None:
    """Points that pass from one player to another."""
    verb = clause.verb
    need(link in ("", "of", "from", "off", "out_of"))
    if verb == "steal":
        payer = source or absolute(given(clause.players("")))
        return Points(absolute(clause.players("for") or clause.doer()), count, payer=payer)
    someone_else = clause.actor not in (ME, ())
    if verb == "pay" or clause.verb_text.startswith("donat") or (verb in ("give", "pass") and someone_else):
        payer = absolute(clause.doer())
        return Points(absolute(given(clause.players("", "to"))), count, payer=payer)
    if verb == "lose" and (winner := clause.players("to")):
        return Points(absolute(winner), -count, payer=absolute(clause.doer()))
    if source is None or verb in ("lose", "dock"):
        return None
    if receiver := _score(clause, "to", "into") or clause.players("", "to", "for"):
        return Points(absolute(receiver), count, payer=source)
    kept = verb in ("take", "get", "gain", "want") and (clause.actor or link != "off") and not clause.mark("away")
    return Points(absolute(clause.doer()), count, payer=source) if kept else None


def _plain_points(clause: Clause, count: int, source: Who | None) -> Points:
    if source is not None:
        need(clause.verb in ("", "take", "lose", "dock"))
        clause.mark("away")
        if clause.actor and clause.who(clause.actor) == source:
            clause.actor = ()
        return Points(source, -abs(count))
    if clause.verb in ("take", "dock", "get", "") and clause.mark("off", "away"):
        count = -abs(count)
    spoken_of = clause.context.spoken_to or clause.context.last_named
    if spoken_of and not (clause.verb or clause.people or clause.things or clause.context.previous):
        # "Sorry Jo, minus five" is Jo's loss, but "sorry Jo, plus five" may be anyone's gain.
        need(count < 0 or clause.named or clause.roles)
        clause.people += [] if any(role.preposition != "per" for role in clause.roles) else [spoken_of]
    return Points(_whose(clause), count)


@rule("give put pass get take keep go")
def pass_on(clause: Clause) -> Effect:
    """As in "Take five points from Jo and give them to Al"."""
    taken = clause.context.previous
    need(clause.thing("those points"))
    assert isinstance(taken, Points)
    need(taken.who is Party.ME if taken.payer else taken.amount < 0)
    receiver = absolute(_score(clause, "to", "into") or clause.players("", "to") or clause.doer())
    clause.links.amends = True
    return replace(taken, who=receiver, amount=abs(taken.amount), payer=taken.payer or taken.who)


@rule("- be make have score get go put lose dock destroy bin give")
def set_score(clause: Clause) -> Effect:
    """As in "Sam's score is 0", "reset Jo to zero", "Al loses all his points"."""
    verb = clause.verb
    clause.mark("finally", "back", "down", "out")
    # "Jo counts to ten" and "points don't matter" set nobody's score.
    need(verb != "score" or not any(role.preposition == "to" for role in clause.roles))
    need(verb != "score" or clause.actor or any(_holder(phrase, clause) for phrase in clause.things))
    amount = take_amount(clause, "to", "into", "with")
    if amount is None:
        wiped = verb in ("lose", "destroy", "bin") or clause.verb_text.startswith("reset")
        if clause.mark("nothing") or (verb in ("get", "score", "") and clause.mark("not")):
            need(any(_holder(phrase, clause) for phrase in clause.things) or clause.thing("points") or verb == "score")
        else:
            need(wiped and any(phrase[0].noun == "points" for phrase in clause.things))
            if clause.things[0][0].owner is None and (clause.actor or clause.people):
                need(clause.phrase()[0].has("all"))
        return SetScore(_whose(clause), 0)
    score = given(amount.count)
    need(score == 0 or verb not in ("bin", "destroy"))
    stated = any(_holder(phrase, clause) for phrase in clause.things)
    need(not amount.inside and not amount.has("extra", "fewer", "rolled") and not _DIRECTIONS & clause.marks.keys())
    if verb in ("", "go", "put", "lose", "dock") and score:
        need(stated and verb and amount not in (phrase[0] for phrase in clause.original))
    elif verb in ("get", "score", "give", "have"):
        need(score == 0 or (verb == "score" and not amount.has("signed")))
    elif not stated:
        # "I am 12" and "Jo has three" are not about points.
        need(amount.noun or score <= 0 or clause.verb_text.startswith(("end", "finish", "set", "reset")))
    need(stated or verb or clause.people or clause.roles)
    return SetScore(_whose(clause), score)


def take_factor(clause: Clause) -> tuple[int, int] | None:
    """Take "double", "x3", "by two" or "half" as a fraction."""
    if (times := clause.marks.get("times")) is not None:
        clause.mark("times")
        return times, 1
    if word := clause.mark(*_FACTORS):
        return _FACTORS[word]
    if clause.verb in ("multiply", "divide"):
        number = given(given(take_amount(clause, "by")).count)
        return (number, 1) if clause.verb == "multiply" else (1, number)
    return None


@rule("- be get score multiply divide dock make flip reverse lose give go want")
def multiply(clause: Clause) -> Effect:
    """As in "Double my score", "Jo's points x3", "Al loses half his points"."""
    clause.mark("finally", "only")
    factor = take_factor(clause)
    need(factor or clause.verb in ("lose", "dock", "flip", "reverse", "get", "score", ""))
    # "Make it negative" is not a change of sign for a score that already is.
    need(factor != (-1, 1) or clause.verb not in ("be", "make", "go"))
    if factor is None and clause.verb in ("flip", "reverse"):
        return Multiply(given(_score(clause)), -1)
    if factor is None:
        thing = flattened(given(clause.thing("points", *([""] if clause.verb == "score" else []))))
        need(thing.has("half"))
        clause.things.append((replace(thing.without("half"), noun="points"),))
        factor = (1, 2)
    bare = [phrase for phrase in clause.things if phrase[0].without(*PLAIN) == Thing("points")]
    need(clause.things or clause.verb == "score")
    if bare and not bare[0][0].has("all"):
        need(clause.actor or clause.people or clause.roles)
        clause.things.remove(bare[0])
    return Multiply(_whose(clause), *factor)


@rule("put merge deal")
def pool(clause: Clause) -> Effect:
    """As in "Jo and I add our scores together"."""
    need(clause.verb == "merge" or clause.verb_text.startswith("shar") or clause.mark("together"))
    clause.mark("together", "finally", "up")
    who = _score(clause)
    if who is None:
        need(given(clause.thing("points")).count is None)
        who = clause.doer()
    if role := clause.role("with"):
        who = (*clause.seats(who), *clause.seats(clause.who(role.phrase)))
    clause.actor = ()
    need(is_several(who))
    return PoolScores(who)


RULES = (pool, multiply, points, pass_on, set_score)
