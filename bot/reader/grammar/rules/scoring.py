"""The rule for gaining, losing and paying points."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import Effect, Party, Points, ScoreChange, Who
from bot.engine.anomie.joker.idioms import PILES
from bot.reader.grammar.clause import ME, Clause, rule
from bot.reader.grammar.rules.places import absolute, cards_of, is_several, kinds_joined
from bot.reader.reading import given, need
from bot.reader.things import LINKS, PLAIN, Thing, flattened

_FACTORS = {"twice": (2, 1), "thrice": (3, 1), "fourfold": (4, 1), "halved": (1, 2), "negated": (-1, 1)}
_DIRECTIONS = frozenset({"up", "down", "plus", "minus"})
_AMOUNT_MARKS = {*PLAIN, "a", "extra", "fewer", "signed"}


def take_amount(clause: Clause, *prepositions: str) -> Thing | None:
    """Take a number of points, standing alone or behind one of these prepositions."""

    per = any(role.preposition == "per" for role in clause.roles)

    def is_amount(thing: Thing) -> bool:
        counted = thing.count is not None or thing.has("a") or (thing.noun and per)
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
    return effect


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


RULES = (points,)
