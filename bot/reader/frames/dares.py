"""Frames for dares: a task outside the game, and before or after it a stake."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import HELD, Effect, Effects, Party, Who
from bot.engine.anomie.joker.parts import players_in, with_players
from bot.reader.fits import Fit, best
from bot.reader.frames.frame import OPENERS, Frame, from_actor
from bot.reader.run import bits
from bot.reader.slots.scope import Scope
from bot.reader.slots.slots import Slots
from bot.reader.text import Text, unexplained
from bot.reader.words import EDGE, Word

_STAKES = "lose draw get gain take steal pay skip give swap show win cost dock pick look go minus plus number pass"
_STAKES += " card points discard"
_CUTS = 3


def is_outside_the_game(word: Word) -> bool:
    return word.kind in ("WORD", "REMARK", "SWAY", "HINT")


def task(words: Sequence[Word], text: Text, *features: str) -> Fit[None]:
    """Words that only people can carry out or judge. Any of the game's own among them count against that."""
    inside = (feature for word in words for feature in (*unexplained(word), f"task {word.kind}", f"task {word.key}"))
    pairs = (f"task {one.key} {other.key}" for one, other in pairwise([EDGE, *words, EDGE]))
    own = (f"task '{word.text}" for word in words if is_outside_the_game(word))
    return text.fit(None, bits(words), *features, *inside, *pairs, *own)


def dares(slots: Slots) -> list[Fit[Frame]]:
    """The likeliest few for each of the likeliest cuts between task and stake."""
    cuts = [
        (task(doing, slots.text, "dare", *features), doing, stake)
        for doing, stake, *features in (
            _cuts(slots.words) if _is_a_task(slots.words) and slots.has(*_STAKES.split()) else ()
        )
        if _is_a_task(doing) and any(word.has(*_STAKES.split()) for word in stake)
    ]
    cuts.sort(key=lambda cut: slots.text.worth(cut[0].used) - cut[0].score)
    return [fit for cut in cuts[:_CUTS] for fit in best(_dared(slots.text, *cut), 3)]


def _cuts(words: Sequence[Word]) -> Iterator[tuple[Sequence[Word], Sequence[Word], str, str]]:
    for cut, (before, word) in enumerate(pairwise(words), 1):
        after_joint = before.can_be("BREAK") or before.has("or", "otherwise", "be", "make")
        if after_joint or word.has(*_STAKES.split(), "they", "you", "a", "each", "others", "me"):
            yield words[:cut], words[cut:], f"dare {before.key} then", f"dare {word.key} first"
        if after_joint or word.has(*OPENERS, "for", "per", "to"):
            yield words[cut:], words[:cut], f"dare {word.key} last", "dare last"


def _is_a_task(words: Sequence[Word]) -> bool:
    """In "Jo loses 5 unless she gives me a king", too, it is the table that sees to it."""
    marks = ("unless", "or", "cost", "must", "when", "whoever", "otherwise")
    return any(is_outside_the_game(word) or word.has(*marks) or word.ending == "ing" for word in words)


def _dared(text: Text, fit: Fit[None], doing: Sequence[Word], stake: Sequence[Word]) -> Iterator[Fit[Frame]]:
    """For each of those who may be dared, once or every time."""
    part = Slots(doing, text, Scope())
    telling = (word for word in doing if not (word.can_be("FILLER", "BREAK") or word.has("forever", "dare")))
    opener = next(telling, doing[0])
    subject = part.after(opener) if opener.has(*OPENERS) else opener
    named = [each for each in part.mentions if each.who is not Party.CHOSEN and not each.word.has("my", "you")]
    dared = {each.who: f"{each.word is subject} {each.word.key} {each.form}" for each in named[:2][::-1]}
    dared |= {Party.OTHERS: "spares me"} if part.has("me") else {}
    dared[Party.EACH] = f"anyone {any(each.word is subject and each.word.has('name', 'me') for each in named)}"

    permits = any(word.has("may") for word in stake) and not part.has("not")

    def wrap(times: int | None, who: Who, effects: Effects) -> Effect:
        players = players_in(effects)
        loser = [who for who in players if isinstance(who, tuple)] if Party.ACTOR not in players else []
        # In "Jo loses 5 unless she sings", the stake says who is dared.
        who = min(loser) if loser and who is Party.EACH and subject.has("they", "you") else who
        effects = with_players(effects, {who: Party.ACTOR}) if isinstance(who, tuple) else effects
        return fx.Dare(effects, who, not (permits or _is_a_prize(effects[0])), times)

    marks = [word.key for word in part.those("or", "must", "not", "nobody", "lock", *OPENERS)]
    features = [f"dare {each}" for each in (f"opens {opener.key}", f"opens -{opener.ending}", *marks)]
    for times, who in product((None, 1), dared):
        frame = Frame(partial(from_actor, partial(wrap, times, who), stake), (stake,))
        yield text.extended(fit, frame, 0, *features, f"dare {times} '{opener.text}", f"dares {dared[who]}")


def _is_a_prize(effect: Effect) -> bool:
    match effect:
        case fx.Points():
            return (effect.who is Party.ACTOR) == (effect.amount > 0)
        case fx.Show() | fx.ShowScores():
            return effect.to is Party.ACTOR
        case fx.MoveCards(transfers=(transfer, *others)):
            return bool(others) or (transfer.to.who is Party.ACTOR and transfer.cards.place.zone in HELD)
    return isinstance(effect, fx.ExtraTurns | fx.EndGame)
