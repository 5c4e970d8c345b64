"""What carries over a joint: in "Jo takes the kings from OUT and burns the rest", it is still Jo, and still OUT."""

from collections.abc import Sequence

from bot.engine.anomie.joker.effects import Cards, Effect, MoveCards, Party, Show, Take, Who
from bot.engine.anomie.joker.idioms import BACK, hand, top
from bot.reader.joints import has_a_verb, picking
from bot.reader.reading import is_several
from bot.reader.slots.scope import Scope
from bot.reader.slots.slots import NOUNS, Slots
from bot.reader.words import EDGE, Word


def carried(said: Sequence[Slots], last: Effect | None, run: Sequence[Word]) -> dict[Scope, str]:
    """The scopes that a run may have after these pieces, nearest first, each with its feature."""
    scope, table = _with_cards(said[0], last), said[0].table
    alone = (seats for slots in said for each in slots.mentions if len(seats := table.seats(each.who)) == 1)
    named = tuple(sorted({seat for (seat,) in alone}))
    if scope.implied is Party.ME and 0 < len(named) < len(table.names):
        scope = scope._replace(others=table.all_but([named]))
    nouns = (noun for slots in said for word in slots.words[::-1] for noun in NOUNS if word.means("NOUN", noun))
    scope = scope._replace(noun=next(nouns, scope.noun))
    if not has_a_verb(run):
        scope = scope._replace(verb=next((slots.verb for slots in said if slots.verb is not EDGE), EDGE))
    pronoun = next((word for word in run if word.has("they", "both", "whoever", "each")), EDGE)
    subject = next(filter(None, map(_subject, said)), None)
    antecedents = _antecedents(said, pronoun, tuple(seat for seat in named if seat != table.seat))
    found: dict[Scope, str] = {}
    for which, who in antecedents.items():
        other = next((each for each in antecedents.values() if each != who), None)
        feature = f"them {which} '{pronoun.text} {is_several(who)}"
        found.setdefault(scope._replace(them=who, other=other, acting=who == subject), feature)
    return found or {scope: ""}


def _with_cards(piece: Slots, last: Effect | None) -> Scope:
    """Its scope, with the cards that the last move was about."""
    scope = piece.scope
    match last:
        case Show(cards=cards):
            return scope._replace(place=cards.place, sent_to=cards.place, as_many=_count(cards, piece), cards=cards)
        case MoveCards(transfers=[first, *_]):
            cards, now = first.cards, first.cards.place if first.to == BACK else first.to
            laid = (cards if now.who else top(now)) if cards == top(cards.place) else None
            return scope._replace(place=cards.place, sent_to=now, as_many=_count(cards, piece), cards=laid)
        case None:
            # A remark may say what "it" is: "Jo's hand looks nice, I'll take it".
            places = piece.places("source") or piece.held("source")
            scope = scope._replace(place=places[0].value) if places else scope
            return scope._replace(kind=piece.kinds[0].value) if piece.kinds else scope
    return scope


def _subject(slots: Slots) -> Who | None:
    before = (each for each in slots.persons if each.word.bit < slots.verb.bit or each.word is slots.words[0])
    return min(before, key=lambda each: (each.word.bit, -each.used), default=(None,))[0]


def _antecedents(said: Sequence[Slots], pronoun: Word, named: tuple[int, ...]) -> dict[str, Who]:
    """After two names, a pronoun may be either or both."""
    mentions = next(filter(None, (slots.persons for slots in said)), [])
    # A group counts before the first of its members.
    in_order = sorted(mentions, key=lambda each: (each.word.bit, -each.used))
    them: list[Who] = [each.who for each in in_order if each.who not in (Party.ME, Party.CHOSEN)]
    them = [Party.CHOSEN] if picking(said[0].words) else them
    found = dict(zip(("first", "last"), them[:1] + them[-1:] * (pronoun is not EDGE), strict=False))
    plural = len(named) > 1 and (pronoun.has("both", "each") or pronoun.text in ("they", "them"))
    return found | {"both": named} if plural else found


def _count(cards: Cards, slots: Slots) -> int:
    """How many they are, or 0 if that is not public."""
    if cards.take not in (Take.ALL, Take.HALF):
        return cards.count
    who, sizes = cards.place.who, slots.table.hand_sizes
    seats = slots.table.seats(who) if who and cards == Cards(hand(who)) else ()
    return sizes[seats[0]] if len(seats) == 1 and sizes else 0
