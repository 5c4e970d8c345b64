"""Sentences that wrap a move: standing rules, delays, conditions, restrictions, borrowed powers and dares.

Each form is a pattern over the plainly spelt text. Its players, cards and inner moves are read by the usual grammar,
and a form whose parts cannot all be read is passed over.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import ANY, Cards, Compare, Effect, Effects, Match, Party, Pile, Who, Zone
from bot.engine.anomie.joker.idioms import IN, OUT, hand
from bot.engine.cards import ACE, JACK, JOKER_RANK, KING, QUEEN
from bot.reader.clause import given, need
from bot.reader.parts import Parts
from bot.reader.reading import Seating, UnreadableError

Found = dict[str, Any]
_POWERS: dict[str, Any] = {"joker": JOKER_RANK, "ace": ACE, "jack": JACK, "queen": QUEEN, "king": KING}
_KIND = (
    r"(?:(?:heart|diamond|club|spade|red|black|ace|jack|queen|king|joker|royal|even|odd|face|picture|court|number)s?"
    r"|(?:[2-9]|10|two|three|four|five|seven|eight|nine|ten)s?|six(?:es)?|[♥♦♣♠])"
)
_PIECES = {
    "cards": rf"(?P<cards>(?:(?:an?|any|the|all|(?P<the_next>next)) )*"
    rf"(?:{_KIND}(?: (?:or |and |of |, )?(?:an? )?{_KIND})*(?: cards?)?"
    r"|cards?|anything))",
    "pile": r"(?: (?P<preposition>on|in|onto|into|to|from) (?:the )?(?P<pile>in|out)(?: pile)?)",
    "lays": r"(?:plays?|lays?|puts?|places?|drops?|playing)(?: down)?",
    "laid": r"(?:(?:is |are |gets? |'s )?(?:played|laid|put|placed)(?: down)?|lands?|goes|comes up)",
    "who": r"(?P<who>[^,.]+?)",
    "when": r"(?P<when>when|whenever|(?:every|each|any) ?time|if|once|as soon as|(?:the )?(?:next|first) time)",
    "whoever": r"(?:(?:whoever|(?P<any>anyone|anybody|everyone|any player|people|players) (?:who|that)"
    r"|anyone(?= playing))(?P<next> next)?"
    r"|(?:the )?(?P<first>next|first|last)(?: one| person| player)? (?:to|who|that))",
    "then": r" (?!(?:\w+ (?:the )?(?:in|out) (?:pile )?)?(?:is|are) )(?:[,:] )?(?:then )?(?P<then>.+?)",
    "first": r"(?P<then>.+?) (?:, )?",
    "count": r"(?P<count>[+-]?\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten)",
    "span": r"(?: (?P<span>for (?:the next )?(?:\w+ )?(?:turns?|rounds?)|this round|(?:\w+ )?next turn))?",
    "cannot": r"(?:(?:can|may|must|shall) (?:not|no longer|never)|(?:is|are) not allowed to)",
    "may": r"(?:can|may|gets? to|(?:is|am|are) allowed to)",
    "but": r"(?:except(?: for)?|but|apart from|other than)",
    "must": r"(?:must|(?:has|have|needs?) to)",
    "power": rf"(?P<power>{'|'.join(_POWERS)})s?",
    "stake": r"(?P<then>(?:gets?|wins?|gains?|earns?|scores?|loses?|draws?|takes?|steals?|pays?|miss(?:es)?|skips?"
    r"|picks? up|swaps?|gives?|shows?|reveals?) .+)",
    "else": r"(?: (?:[,.] )?(?:otherwise|else|or else|if not) (?:, )?(?P<otherwise>.+))?",
    "test": r"(?P<test>[^,.]+?)",
}
_LASTING = r"from now on|from here on|for the rest of the game|any ?more|for good|forever|permanently|ever again"
_PADDING = re.compile(
    rf"^(?:(?:(?:new|house) rule|rule|ok|okay|dare|challenge|{_LASTING}|[^\w<@+♥♦♣♠-]) )+"
    rf"|(?: (?:{_LASTING}|now|please|pls|lol|lmao|haha|[^\w>♥♦♣♠]))+$"
)
_JOINT = re.compile(r" (?:[,.] (?:and |then |also )?|and (?:then |also )?|then |plus )")
_OTHERWISE = re.compile(r"(?:otherwise|else|or else|if not)\b")
_LEADING_SPAN = re.compile(r"^(for (?:the next )?(?:\w+ )?(?:turns?|rounds?)) (?:[,:] )?(.+)")
_ONCE = ("when", "next", "the_next", "soon", "first")
"""The groups that can say that a rule fires once."""
_TIMED = (fx.Skip, fx.SitOut, fx.ClosePile)
_MAX_JOINTS = 3
_FORMS: list[tuple[re.Pattern[str], Callable[[Found, Parts], Effect]]] = []


def read_forms(text: str, table: Seating) -> Effects | None:
    """The text as one of the forms, alone or beside a move or another form. None if it is no such thing."""
    parts = Parts(table)
    plain = parts.plainly(text)
    splits = [(plain[: joint.start()], joint[0], plain[joint.end() :]) for joint in _JOINT.finditer(plain)]
    # A form ends with its sentence, unless the next one cannot stand alone.
    for head, joint, rest in splits[:_MAX_JOINTS]:
        if "." in joint and not _OTHERWISE.match(rest) and (effect := _form_of(head, parts)):
            with suppress(UnreadableError):
                return (effect, last) if (last := _last_form(rest, parts)) else (effect, *parts.moves(rest))
    # In "I draw 2 now and Jo loses 5 in 3 turns", only the last move waits.
    apart = [split for split in splits[:_MAX_JOINTS] if "." in split[1] or split[0].endswith(" now")]
    if effects := _ending_in_a_form(apart, parts):
        return effects
    if effect := _form_of(plain, parts):
        return (effect,)
    return _ending_in_a_form([split for split in splits[:_MAX_JOINTS] if split not in apart], parts)


def _ending_in_a_form(splits: list[tuple[str, str, str]], parts: Parts) -> Effects | None:
    for head, _, rest in splits:
        if last := _last_form(rest, parts):
            with suppress(UnreadableError):
                return (effect, last) if (effect := _form_of(head, parts)) else (*parts.moves(head), last)
    return None


def _last_form(plain: str, parts: Parts) -> Effect | None:
    return _form_of(plain, parts) or _bare_dare(plain, parts)


def _form_of(plain: str, parts: Parts) -> Effect | None:
    bare, span_led = _LEADING_SPAN.subn(r"\2 \1", _PADDING.sub("", plain))
    for pattern, build in _FORMS:
        if found := pattern.fullmatch(bare):
            with suppress(UnreadableError):
                said = {name: words for name, words in found.groupdict().items() if words}
                return build(said | {"lasting": re.search(_LASTING, plain), "span_led": span_led}, parts)
    return None


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.format_map(_PIECES), re.IGNORECASE)


def _form(*patterns: str) -> Callable[[Callable[[Found, Parts], Effect]], Callable[[Found, Parts], Effect]]:
    def register(build: Callable[[Found, Parts], Effect]) -> Callable[[Found, Parts], Effect]:
        _FORMS.extend((_compiled(pattern), build) for pattern in patterns)
        return build

    return register


def _pile(found: Found) -> Pile | None:
    return Pile(found["pile"].lower()) if "pile" in found else None


def _span(found: Found, parts: Parts) -> int | None:
    """How many turns or rounds it lasts, if the words say."""
    if "span" not in found:
        return None
    count = re.fullmatch(r"for (?:the next )?(\w+) \w+", found["span"])
    return parts.count(count[1]) if count and count[1] != "next" else 1


# Standing rules and delays


def _rule(found: Found, parts: Parts, then: Callable[[Who], Effects]) -> fx.When:
    who, match = (
        parts.player(found.get("who", "anyone")),
        parts.match(found.get("cards", "a card").replace("next ", "")),
    )
    once = re.search("next|first|once|soon", " ".join(found.get(name, "") for name in _ONCE))
    need(found.get("first") != "last" and not (match.like or match.face))
    # In "... they draw 2 next turn", it is the draw that waits.
    need(found.get("span", "for").startswith(("for", "this")))
    turns = _span(found, parts)
    if turns and "round" in found["span"]:
        turns *= len(parts.table.names)
    effects = then(who)
    # A span that comes first is the rule's. In "... she sits out for 2 turns" it is the penalty's.
    need(turns if found["span_led"] else not (turns and any(isinstance(effect, _TIMED) for effect in effects)))
    return fx.When(effects, match, _pile(found), who, times=1 if once else None, turns=turns)


@_form(
    "{when} {who} {lays}(?: {cards})?{pile}?{then}{span}",
    "{when} {who} {lays}(?: {cards})?{pile}?{then}",
    "{when} {cards} {laid}{pile}?{then}",
    "{first}{when} {who} {lays} {cards}{pile}?",
    "{first}{when} {cards} {laid}{pile}?",
)
def _when_laid(found: Found, parts: Parts) -> Effect:
    """As in "whenever someone plays a heart on IN, they draw two"."""
    return _rule(found, parts, lambda who: parts.consequence(found["then"], who))


@_form(
    "{whoever} {lays}(?: {cards})?{pile}?(?P<soon> next)?{then}",
    "{whoever} {lays}(?: {cards})?{pile}?{then}{span}",
)
def _whoever_lays(found: Found, parts: Parts) -> Effect:
    need("cards" in found or "pile" in found)
    return _rule(found, parts, lambda who: parts.consequence(f"they {found['then']}", who))


@_form("if the next card {laid} is {cards}{then}")
def _next_card(found: Found, parts: Parts) -> Effect:
    return _rule(found | {"span": "for one turn"}, parts, lambda who: parts.consequence(found["then"], who))


@_form(
    "(?:(?:every|each|(?P<playing>playing|laying)) )?{cards}(?P<laid> {laid})?{pile}? (?:now |will )?"
    "(?P<verb>costs?|earns?|gives?|gets?|wins?|loses?)"
    "(?P<whom> you|(?P<me> me)|(?P<player> (?:it is|their|the) (?:player|owner)| whoever {lays} (?:it|them|one)))?"
    " {count}(?: points?)?(?P<to_play> to play)?"
)
def _price(found: Found, parts: Parts) -> Effect:
    """As in "every queen costs its player 4"."""
    costs = found["verb"].startswith(("cost", "lose"))
    # "Every king in OUT costs 2" may be about the cards that lie there now.
    need(found["verb"].startswith("cost") or "whom" in found)
    need("pile" not in found or not found.keys().isdisjoint(("laid", "to_play", "playing", "player")))
    # "Every heart in IN gives me a point" may be too.
    need("me" not in found or "laid" in found)
    amount, who = parts.count(found["count"]), Party.ME if "me" in found else Party.ACTOR
    need(amount and (found["cards"].endswith("s") or not parts.is_name(found["cards"])))
    return _rule(found, parts, lambda _: (fx.Points(who, -abs(amount) if costs else amount),))


@_form("(?:every|each|any|(?P<next>the next)) {cards} (?:played|laid|that {laid}){pile}? (?P<then>.+)")
def _card_laid(found: Found, parts: Parts) -> Effect:
    """As in "every heart played on IN is destroyed"."""
    return _rule(found, parts, lambda who: parts.consequence(f"it {found['then']}", who))


@_form(
    "(?:in|after) {count} (?:more )?(?P<unit>turn|round)s?(?: 's)?(?: time)?{then}",
    "{count} (?P<unit>turn|round)s? from now{then}",
    "{first}(?:in|after) {count} (?:more )?(?P<unit>turn|round)s?(?: 's)?(?: time)?",
)
def _delay(found: Found, parts: Parts) -> Effect:
    # In "Jo draws 2 now and loses 5 in 3 turns", the draw does not wait, and the loss is Jo's.
    need(not re.search(r" now (?:[,.]|and|then) |^(?:get|gain|lose|draw|take|give|skip|misse)s ", found["then"]))
    who = Party.ME if found["unit"] == "round" else Party.EACH
    return fx.When(parts.moves(found["then"]), who=who, nth=parts.count(found["count"]), times=1)


@_form(
    "(?:on|after) (?:each of |every one of )?(?P<who>my|[^,.]+?(?= 's))(?: 's)? "
    "(?:(?P<next>next) (?:turn|go)|turns){then}",
    "(?:on |after )?(?:every|each) turn{then}",
)
def _on_a_turn(found: Found, parts: Parts) -> Effect:
    found["who"] = "me" if found.get("who") == "my" else found.get("who", "anyone")
    rule = _rule(found, parts, lambda who: parts.consequence(found["then"], who))
    # "On Jo's next turn she is skipped" cannot wait until she has played.
    need(not any(isinstance(effect, fx.Skip | fx.ClosePile) for effect in rule.then))
    # "Every turn I draw a card" may be only my turns.
    need(rule.who is not Party.EACH or not parts.is_personal(found["then"]))
    return rule


# Conditions


@_form("if (?P<rest>.+?){else}", "{first}(?P<word>if|unless) {test}{else}")
def _condition(found: Found, parts: Parts) -> Effect:
    test, then = next(_tests(found, parts), (None, ""))
    condition, holds = given(test)
    other = found.get("otherwise", "nothing")
    idle = re.fullmatch("nothing(?: happens)?|do nothing|(?:i )?do not", other)
    branches = parts.moves(then, about=condition), () if idle else parts.moves(other, about=condition)
    return fx.If(condition, *(branches if holds != (found.get("word") == "unless") else branches[::-1]))


def _tests(found: Found, parts: Parts) -> Iterator[tuple[tuple[fx.Condition, bool], str]]:
    """Each condition that the words could begin with, whether it is to hold or fail, and the words of the move."""
    for pattern, build in _TESTS:
        said = pattern.fullmatch(found["test"]) if "test" in found else pattern.match(found["rest"])
        if said and (said.string[said.end() :] or " ")[0] == " ":
            with suppress(UnreadableError):
                then = found.get("then") or re.sub("^ (?:, )?(?:then )?", "", said.string[said.end() :])
                yield (build(said.groupdict(), parts), not said.groupdict().get("not")), then


def _is_kind(found: Found, parts: Parts) -> fx.Condition:
    need("next card played" not in found["who"])
    cards = parts.cards(found["who"])
    need(cards.place.zone is Zone.OBJECTIVES or (cards.take in (fx.Take.TOP, fx.Take.BOTTOM) and cards.count == 1))
    return fx.Has(cards, parts.match(found["cards"]))


def _holder(words: str, parts: Parts) -> Cards:
    with suppress(UnreadableError):
        return Cards(hand(parts.player(words)))
    return parts.cards(words)


def _holds_kind(found: Found, parts: Parts) -> fx.Condition:
    return fx.Has(_holder(found["who"], parts), parts.match(found["cards"]))


def _compared(found: Found, parts: Parts) -> fx.Condition:
    cards, way = (
        _holder(found["who"], parts),
        Compare.MORE if found["way"] in ("more", "bigger", "larger") else Compare.FEWER,
    )
    if found.get("count"):
        return fx.Has(cards, ANY, way, parts.count(found["count"]))
    need(cards in (Cards(IN), Cards(OUT)))
    return fx.Has(cards, ANY, way, Cards(OUT if cards.place == IN else IN))


def _placed(found: Found, parts: Parts) -> fx.Condition:
    ahead = found["place"] in ("winning", "first", "ahead", "in the lead", "leading")
    return fx.Is(parts.player(found["who"]), Party.MOST_POINTS if ahead else Party.LEAST_POINTS)


_TESTS = [
    (_compiled(pattern), build)
    for pattern, build in (
        ("{who} (?:has|have) (?P<way>more|fewer|less) than {count} cards", _compared),
        (
            "{who} (?:is|has) (?P<way>bigger|larger|smaller|more|fewer|less)(?: cards)?"
            "(?: than (?:the )?(?:in|out)(?: pile)?)?",
            _compared,
        ),
        ("{who} (?:am|is) (?P<not>not )?(?P<place>winning|first|ahead|in the lead|leading|losing|last)", _placed),
        ("there is (?P<not>no )?{cards} on (?P<who>top of (?:the )?\\w+(?: pile)?)", _is_kind),
        ("there (?:is|are) (?P<not>no )?{cards} (?:in|on) (?P<who>(?:the |my )?\\w+(?: pile)?)", _holds_kind),
        ("{who} (?:has|have|holds?|(?:is|am) holding) (?P<not>no )?{cards}", _holds_kind),
        ("{who} (?:is|'s) (?P<not>not )?{cards}", _is_kind),
    )
]


# Restrictions and powers


def _forbidden(found: Found, parts: Parts, pile: Pile | None, only: bool = False) -> Effect:
    match = parts.match(found["cards"])
    need(match != ANY and (found["cards"].endswith("s") or not parts.is_name(found["cards"])))
    return fx.Forbid(match, pile, parts.player(found.get("who", "anyone")), _span(found, parts), only)


@_form(
    "(?:nobody|no one) {may} {lays} {cards}{pile}?{span}",
    "{who} {cannot} {lays} {cards}{pile}?{span}",
    "{cards} {cannot} (?:be played|be laid|be put|go){pile}?{span}",
    "{cards} (?:are |is )?(?:now )?(?:banned|forbidden|illegal|not allowed){pile}?{span}",
    "no (?:more )?{cards} (?:allowed|(?:can|may) (?:be played|go)){pile}?{span}",
    "(?:i )?(?:ban|forbid) {cards}{pile}?{span}",
    "no (?:more )?playing {cards}{pile}?{span}",
)
def _ban(found: Found, parts: Parts) -> Effect:
    return _forbidden(found, parts, _pile(found))


@_form(
    "(?:only|just(?= .+ {may} )|(?:nobody|no one) {but}) {who}(?: {may})? {lays}(?: {cards})?{pile}?{span}",
    "(?:nobody|no one) {may} {lays}(?: {cards})?{pile}?{span} (?:, )?{but} {who}",
)
def _reserved(found: Found, parts: Parts) -> Effect:
    """As in "only Jo may play hearts", which binds everyone else."""
    bound, match = parts.all_but(found["who"]), parts.match(found.get("cards", "a card"))
    if match == ANY:
        return fx.ClosePile(given(_pile(found)), bound, _span(found, parts))
    return fx.Forbid(match, _pile(found), bound, _span(found, parts))


@_form("no (?:more )?{cards}{pile}{span}")
def _lasting_ban(found: Found, parts: Parts) -> Effect:
    """With no word of time, "no more hearts in OUT" may mean those there now."""
    need(found["lasting"] or "span" in found or found["preposition"] in ("on", "onto"))
    return _ban(found, parts)


@_form(
    "{cards} (?:(?:can|may) only|(?P<must>{must})(?: always)?) (?:go|(?P<laid>be played|be laid))"
    "(?: (?:on|in|onto|into|to))?(?: the)? (?P<pile>in|out)(?: pile)?{span}"
)
def _one_pile(found: Found, parts: Parts) -> Effect:
    need("must" not in found or "laid" in found or found["lasting"] or "span" in found)
    return _forbidden(found, parts, given(_pile(found)).opposite)


@_form(
    "only {cards} (?:(?:can|may) (?:be played|be laid|go)|(?:are )?allowed){pile}?{span}",
    "{who} (?:can|may) only {lays} {cards}{pile}?{span}",
)
def _only(found: Found, parts: Parts) -> Effect:
    # "Jo can only play hearts on IN" may limit her cards or her piles.
    need("who" not in found or "pile" not in found)
    return _forbidden(found, parts, _pile(found), only=True)


@_form("{cards} (?:are|become|(?:act|work) (?:as|like)|have the power of)(?: now| all)?(?: an?)? {power}")
def _empower(found: Found, parts: Parts) -> Effect:
    match: Match = parts.match(found["cards"])
    need(match != ANY and found["cards"].endswith("s"))
    return fx.Empower(match, _POWERS[found["power"]])


@_form(
    "(?:i (?:will )?)?(?:play|use) (?:this|it|(?:this|the|my) joker) as an? {power}(?: (?:on|against) {who})?",
    "(?:this|(?:this|the|my) joker) (?:is|counts as|acts as) an? {power}(?: (?:, )?(?:on|against) {who})?",
)
def _borrow(found: Found, parts: Parts) -> Effect:
    power = _POWERS[found["power"]]
    need(power != JOKER_RANK and ("who" in found) == (power != JACK))
    return fx.Borrow(power, parts.player(found["who"]) if "who" in found else None)


# Shared moves


@_form(
    "{who} (?P<then>(?:get|gain|lose|draw)s? {count}(?: points?| cards?)?) (?:, |and |, and )"
    "(?:so (?:do|does) |(?=[^,.]+ too$))(?P<also>[^,.]+?)(?: too)?"
)
def _shared(found: Found, parts: Parts) -> Effect:
    """As in "Jo loses 5 and so does Sam"."""
    need(parts.player(found["who"]) != parts.player(found["also"]))
    effect, *others = parts.moves(f"{found['who']} and {found['also']} {found['then']}")
    need(not others)
    return effect


# Dares


@_form("{whoever} (?P<task>[^,.]+?) {stake}")
def _contest(found: Found, parts: Parts) -> Effect:
    """As in "first to post a cat pic gets 5 points"."""
    need(parts.is_task(found["task"]))
    stake = parts.consequence(f"they {found['then']}", Party.EACH)
    forfeit = found["then"].startswith(("lose", "pay", "miss", "skip"))
    once = "first" in found or "next" in found or found["task"].endswith((" first", " next", " last"))
    return fx.Dare(stake, forfeit=forfeit, times=None if (forfeit or "any" in found) and not once else 1)


@_form(
    "{who} {must} (?P<task>[^,.]+?) (?:, )?or (?:else )?(?:(?:they|he|she|you) )?{stake}",
    "(?P<task>[^,.]+?) or (?:you )?{stake}",
    "{who} {stake} unless (?:they|he|she) (?P<task>[^,.]+)",
)
def _forfeit(found: Found, parts: Parts) -> Effect:
    """As in "talk like a pirate or lose a point"."""
    need(parts.is_task(found["task"]) and ("who" in found or not parts.names_a_player(found["task"])))
    who = parts.player(found.get("who", "anyone"))
    stake = parts.consequence(f"they {found['then']}", Party.EACH)
    return fx.Dare(stake, who, forfeit=True, times=None if who in (Party.EACH, Party.OTHERS) else 1)


def _bare_dare(plain: str, parts: Parts) -> Effect | None:
    """As in "... and Jo has to sing", after a move."""
    with suppress(UnreadableError):
        found = given(_BARE_DARE.fullmatch(_PADDING.sub("", plain)))
        need(parts.is_task(found["task"]) and parts.names_a_player(found["who"], or_pronoun=True))
        return fx.HouseRule()
    return None


_BARE_DARE = _compiled("{who} {must} (?P<task>[^,.]+)")
