"""Cutting a text into clauses and remarks, and reading each in the context of those before."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from lark import Token

from bot.engine.anomie.joker.effects import (
    HELD,
    Cards,
    Effect,
    Effects,
    ExtraTurns,
    Match,
    MoveCards,
    Party,
    Place,
    Points,
    Who,
    Zone,
)
from bot.engine.anomie.joker.idioms import GONE
from bot.reader.assembly import assemble, called_last
from bot.reader.clause import Clause, Context, need
from bot.reader.grammar import parse, taggings
from bot.reader.move_list import MoveList
from bot.reader.reading import Doubt, Seating, UnreadableError
from bot.reader.remarks import denies, doubt_about, is_harmless, opens_remark, sways
from bot.reader.rules import RULES
from bot.reader.things import KINDS, Thing, thing_for
from bot.reader.words import EDGE, Word

MAX_CLAUSE_WORDS = 28
MAX_EFFORT = 3000
"""Words parsed in all, which bounds the time that any text can take."""
_FINAL = ("for good", "forever", "for ever", "permanently", "anymore", "any more", "this game")
"""Words that can also say of a single move that it is final."""


class Segmenter:
    def __init__(self, words: Sequence[Word], table: Seating, context: Context | None = None) -> None:
        """`context` holds what the sentence round these words has said of players and cards."""
        self.words = words
        self.moves = MoveList(replace(context or Context(table), addressee=_addressee(words)))
        self.effort = 0
        self.used: list[Word] = []
        """The words that were read as moves."""
        self.remarks: list[tuple[Sequence[Word], bool]] = []
        """Each with whether it leads up to the first move."""

    def effects(self) -> Effects:
        words, start = self.words, 0
        if any(word.kind == "HEDGE" for word in words):
            raise UnreadableError(Doubt.UNDECIDED)
        while start < len(words):
            word = words[start]
            if _is_joint(word) and not self._gives_a_reason(start):
                need(not self._makes_an_exception(start))
                self.moves.join(word.senses[-1].value)
                start += 1
            elif word.kind == "DICE":
                self.moves.chance(word.senses[0].value)
                start += 1
            else:
                start = self._move(start) or self._remark(start)
        for remark, opening in self.remarks:
            if not is_harmless(remark, self.used, opening):
                raise UnreadableError(doubt_about(remark))
        return self.moves.effects()

    def _makes_an_exception(self, start: int) -> bool:
        """As in "everyone loses 1 but Jo loses 3", where Jo does not lose both."""
        before, (joint, after) = self.moves.context.before, [*self.words, EDGE][start : start + 2]
        all_act = before is not None and any(thing.owner in (Party.EACH, Party.OTHERS) for thing in before.actor)
        spared = any(word.means("MARK", "nothing") or word.text == "instead" for word in self.words[start:])
        return all_act and after.means("PLAYER", "name", "me") and (joint.text == "but" or spared)

    def _gives_a_reason(self, start: int) -> bool:
        """Before any move "so" leads up to one. After a loss, "so I get a new one" is more than a reason."""
        lost = GONE in _destinations(self.moves.context.previous)
        renews = lost and any(word.means("QUALITY", "new", "a extra") for word in self.words[start:])
        return self.words[start].text == "so" and bool(self.used) and not renews

    def _move(self, start: int) -> int | None:
        """Read the longest clause that starts here, and give its end."""
        for end in reversed(list(self._ends(start))):
            if meaning := self._meaning(self.words[start:end]):
                with suppress(UnreadableError):
                    self.moves.add(*meaning)
                    if meaning[0].links.refers_back and self.remarks and not self.used:
                        self._take_up_remark()
                    self.used += self.words[start:end]
                    return end
        return None

    def _take_up_remark(self) -> None:
        """The first move is about the cards of the remark before it, which therefore only led up to it."""
        remark, _ = self.remarks.pop()
        self.remarks.append((remark, True))
        self.used += [word for word in remark if word.kind in ("PLACE", "NOUN")]

    def _ends(self, start: int) -> Iterator[int]:
        words = [*self.words[: start + MAX_CLAUSE_WORDS], EDGE]
        for end in range(start + 1, len(words) - (len(words) <= len(self.words))):
            before, word = words[end - 1], words[end]
            hard = word.means("BREAK", "then", "while") or word.kind == "DICE"
            if not _is_joint(before) and (hard or _is_joint(word) or opens_remark(before, words[end:])):
                yield end
            if hard:
                return

    def _meaning(self, words: Sequence[Word]) -> tuple[Clause, Effect | None] | None:
        if any(word.aside for word in words) or _puts_off_an_amount(words):
            return None
        for tokens in taggings(words):
            self.effort += len(words)
            if self.effort > MAX_EFFORT:
                raise UnreadableError(Doubt.NOT_UNDERSTOOD)
            for parsed in self._clauses(tokens):
                for rule in (rule for rule in RULES if parsed.verb in rule.verbs):
                    with suppress(UnreadableError):
                        clause = parsed.copy()
                        effect = rule.read(clause)
                        clause.finish()
                        need(not _is_lasting(words, clause, effect))
                        return replace(parsed, links=clause.links), effect
        return None

    def _clauses(self, tokens: list[Token]) -> Iterator[Clause]:
        try:
            parts = parse(tokens)
        except UnreadableError:
            return
        for order in (parts, called_last(parts)):
            try:
                if order:
                    yield assemble(order, self.moves.context)
            except UnreadableError as error:
                if error.doubt is Doubt.JOKER_BACK:
                    raise

    def _remark(self, start: int) -> int:
        """Set aside words that are no move, and give their end."""
        words = [EDGE, EDGE, *self.words, EDGE, EDGE]
        first = start + 2
        end = next(end for end in range(first + 1, len(words)) if _ends_remark(words[first:end], words[end:]))
        remark, after_and = words[first:end], words[first - 1].kind == "AND"
        stranger = len(remark) == 1 and remark[0].kind == "WORD"
        # "Dave and Jo lose five" must not be read as only Jo losing them.
        leads_list = (words[end].kind, words[end + 1].kind) == ("AND", "PLAYER")
        if stranger and (leads_list or (after_and and words[first - 2].kind in ("PLAYER", "S"))):
            raise UnreadableError(Doubt.UNKNOWN_NAME)
        if self._is_meant_for_a_stranger(words[first - 1], remark):
            raise UnreadableError(Doubt.UNKNOWN_NAME)
        need(not self._runs_on_from_a_fragment(words[first - 1], remark))
        # "All but the top card" must not be read as the top card.
        need(not (words[end].kind == "EXCEPT" and _takes_in_all(remark[-1])))
        need(not (self.used and _may_be_a_dare(words[first - 1], remark)))
        # "Everyone drinks and I get 2 points" opens with a dare.
        leads = words[end].kind == "AND" and remark[0].means("PLAYER", "name", "each", "others")
        need(not (leads and _may_be_a_dare(words[end], remark)))
        heading = words[end].text == ":" and not self.used and not sways(remark)
        need(not (heading and (denies(remark) or _picks_out_cards(remark))))
        if not heading and (after_and or not self._calls_to_a_player(remark)):
            chained = words[end].kind == "AND" or any(word.means("BREAK", "then") for word in words[end : end + 2])
            self.remarks.append((remark, not self.used and not chained))
        names = [thing for word in remark if word.kind == "PLAYER" and (thing := word.senses[0].thing)]
        hailed = words[end].text in (",", ":") and (stranger or remark[-1].kind == "PLAYER")
        self.moves.remark(names, _place_spoken_of(remark), hailed, _speaks_to_a_player(remark))
        if remark[-1].kind == "WORD" and all(word.kind == "REMARK" for word in remark[:-1]):
            self.moves.greet_stranger()
        return end - 2

    def _is_meant_for_a_stranger(self, before: Word, remark: Sequence[Word]) -> bool:
        """As in "draw two, Dave" and "a new hand for dave", which name nobody at the table."""
        move = self.moves.context.previous
        mine = isinstance(move, Points | ExtraTurns) or any(place.who is Party.ME for place in _destinations(move))
        if not mine or before.means("BREAK", "stop") or any(word.can_be("PLAYER", "OWNER") for word in self.used):
            return False
        if len(remark) == 1:
            return remark[0].kind == "WORD" and not remark[0].text.endswith(("ing", "ed"))
        unknown = len(remark) == 2 and remark[1].kind == "WORD" and not remark[1].text.endswith(("ing", "s"))
        return unknown and remark[0].text == "for"

    def _runs_on_from_a_fragment(self, before: Word, remark: Sequence[Word]) -> bool:
        """As in "5 point levy on Jo" and "new objective: have fun", where the skipped words complete the move."""
        last = self.moves.context.before
        if last is None or last.verb or last.people or last.roles or remark[0].can_be("REASON"):
            return False
        return before.text == ":" or (not _is_joint(before) and any(word.kind == "PLAYER" for word in remark))

    def _calls_to_a_player(self, remark: Sequence[Word]) -> bool:
        """Whether this is just the name of someone whom the rest of the text is about or says "you" to."""
        if len(remark) > 1 or remark[0].kind != "PLAYER":
            return False
        you = any(word.means("PLAYER", "you") or word.means("OWNER", "you") for word in self.words)
        return you or sum(word.senses[0] == remark[0].senses[0] for word in self.words) > 1


def _may_be_a_dare(joint: Word, remark: Sequence[Word]) -> bool:
    """As in "... and sing a song" or "... Jo buys the drinks", which would be lost if it were skipped."""
    if any(word.can_be("REMARK", "REASON") for word in remark):
        return False
    chained = joint.kind == "AND" or joint.means("BREAK", "then")
    if remark[0].kind != "PLAYER":
        return chained and remark[0].kind == "WORD"
    unknown_verb = any(word.kind == "WORD" for word in remark[1:2])
    return unknown_verb and (chained or remark[0].means("PLAYER", "name", "each", "others"))


def _puts_off_an_amount(words: Sequence[Word]) -> bool:
    """As in "Jo loses 2 next turn", which is not two turns."""
    return any(
        word.kind == "NUMBER" and [after.text for after in words[at + 1 : at + 3]] == ["next", "turn"]
        for at, word in enumerate(words)
    )


def _is_lasting(words: Sequence[Word], clause: Clause, effect: Effect | None) -> bool:
    """Whether a move made once is meant as a rule, as "hearts go to IN from now on" is."""
    lasting = any(word.means("MARK", "forever") and word.text not in _FINAL for word in words)
    renames = clause.verb in ("be", "make", "swap", "use", "score", "have") and not any(
        thing.filtered for phrase in clause.original for thing in phrase
    )
    # "Aces must be played on OUT" and "Jo plays her cards on OUT" are rules too.
    ordered = any(word.kind == "MUST" for word in words) or clause.verb_text in ("played", "laid")
    kinds = any(thing.filtered and not thing.inside for phrase in clause.original for thing in phrase)
    habit = (
        clause.verb_text == "plays"
        and any(word.text == "cards" for word in words)
        and not any(word.kind == "NUMBER" for word in words)
    )
    lasting = lasting or habit or (ordered and kinds and clause.verb in ("go", "put"))
    return lasting and isinstance(effect, MoveCards | Points) and not renames


def _destinations(move: Effect | None) -> list[Place]:
    return [transfer.to for transfer in move.transfers] if isinstance(move, MoveCards) else []


def _is_joint(word: Word) -> bool:
    return word.kind == "BREAK" or word.can_be("AND") or word.text in ("but", "so")


def _takes_in_all(word: Word) -> bool:
    return word.means("QUALITY", "all") or word.means("NOUN", "all card") or word.means("PLAYER", "each", "others")


def _picks_out_cards(heading: Sequence[Word]) -> bool:
    """As in "five cards: OUT to IN", where the heading is part of the move."""
    described = all(word.kind in ("NUMBER", "QUALITY", "NOUN") for word in heading)
    return (
        described
        and (heading[-1].kind == "NUMBER" or heading[-1].means("NOUN", "card", *KINDS))
        and not heading[-1].means("NOUN", "joker")
    )


def _speaks_to_a_player(remark: Sequence[Word]) -> bool:
    """As in "sorry Jo" and "you asked for it", but not "I am behind Jo"."""
    called = remark[-1].kind == "PLAYER" and not any(word.kind in ("PREP", "LINK") for word in remark[-2:])
    you = any(word.means("PLAYER", "you") for word in remark)
    return (called or you) and not any(word.means("PLAYER", "me") for word in remark)


def _ends_remark(remark: Sequence[Word], rest: Sequence[Word]) -> bool:
    if _is_joint(rest[0]):
        return not (len(remark) == 1 and remark[0].kind == rest[1].kind == "PLAYER" and rest[0].kind == "AND")
    # A move may follow a greeting or a flourish with no comma: "sorry jo i take your hand".
    if rest[0].text == "i" and not remark[0].can_be("REASON"):
        verbless = not any(word.kind in ("VERB", "MARK") for word in remark)
        return verbless and (remark[0].kind in ("REMARK", "PREP", "LINK") or len(remark) == 1)
    greeting = all(word.kind == "REMARK" for word in remark)
    return greeting and rest[0].kind in ("VERB", "NUMBER", "PLAYER") and rest[1].kind != "BREAK"


def _place_spoken_of(remark: Sequence[Word]) -> Cards | None:
    """The cards that a remark is about, for "it" to mean: "Jo's hand looks nice, I'll take it"."""
    found = []
    padded = [EDGE, EDGE, *remark]
    for name, before, word in zip(padded, padded[1:], remark, strict=False):
        zone = thing_for(word.kind, word.senses[0].value).zone if word.kind in ("PLACE", "NOUN") else None
        owner = name.senses[0].thing if before.kind == "S" else None
        if zone in HELD and (owner or before.means("OWNER", "me")):
            who = owner.owner if owner and isinstance(owner.owner, tuple) else Party.ME
            found.append(Cards(Place(zone, who)))
        elif zone in HELD and before.text == "this":
            found.append(Cards(Place(zone, Party.ME)))
        elif zone in (Zone.IN, Zone.OUT, Zone.DECK, Zone.PILES):
            found.append(Cards(Place(zone)))
        elif word.kind == "NOUN" and word.senses[0].value != "it":
            kind = thing_for(word.kind, word.senses[0].value)
            if not (kind.suits or kind.ranks) or any(other.kind in ("PLAYER", "OWNER") for other in remark):
                return None
            found.append(Cards(Place(Zone.ANYWHERE), match=Match(kind.suits, kind.ranks)))
    return found[0] if len(set(found)) == 1 else None


def _addressee(words: Sequence[Word]) -> Who | None:
    named: set[Thing | None] = {word.senses[0].thing for word in words if word.means("PLAYER", "name")}
    player = named.pop() if len(named) == 1 else None
    return player.owner if player and isinstance(player.owner, tuple) else None
