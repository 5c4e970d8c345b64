"""How a game of Bleeder ended, why, and which plays cost which wounds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum

from msgspec import Struct

from bot.engine.bleeder.options import FINALE
from bot.engine.bleeder.patient import BLEEDING, Result, count
from bot.engine.bleeder.view import Locked, Use, View
from bot.engine.cards import Card, Suit, parse_card
from bot.show.bleeder import board
from bot.show.bleeder.rules import wound_list
from bot.show.bleeder.story import last_to
from bot.show.cards import card_list, card_name
from bot.show.language import N_, _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, row
from bot.show.text import counted, listed, small

_DAWN = N_(
    "🌅 **Dawn.** Your chief opens one eye, checks your stitches, and says “adequate”. It is the highest praise that "
    "anyone here has had. You are the chief now, and the shift goes on."
)
_BETTER = (Use.TREATS, Use.HARMLESS, Use.WASTED)
"""A heart does not count as a better choice, since there may have been no room for it."""


class Cause(Enum):
    """The first thing that put a wound past saving, and its line in the ending."""

    ARTERY = N_("Lost to the artery on turn {turn}: {cards}")
    TOO_EARLY = N_("⌛ Opened too late: {wounds}")
    UNLUCKY = N_("🎲 Bad luck, spare bandages wasted at once: {wounds}")
    OVERDUE = N_("⏱️ Not closed in time: {wounds}")
    UNDEALT = N_("🃏 Too few bandages were dealt: {wounds}")
    PLAYED_OUT = N_("⏩ Left when the game was finished early: {wounds}")


class Played(Struct, frozen=True, order=True):
    turn: int
    seat: int
    card: Card


class Loss(Struct, frozen=True):
    heart: Played
    cause: Cause
    at_fault: tuple[Played, ...] = ()
    """The plays whose player had a better choice and could know it: a heart without warning, or a bandage that the
    hints said would lose the wound."""


def ending(scene: Scene[View]) -> list[Block]:
    view, review = scene.view, scene.state.review
    blocks: list[Block] = [f"## {verdict(view)}", board.picture(view), *_why(view)]
    if view.prognosis.won and view.rules.patient == FINALE:
        # The finale blames nobody.
        return [*blocks, _(_DAWN)]
    if review and review.turning_point:
        blocks.append(_slip(view, review.turning_point, review.swap))
    # As printed, leaving a wound open is the aim.
    if not view.rules.as_printed:
        if review:
            found = _("Par, with every hand in sight: {par} closed (best found).")
            par = _("Par, with every hand in sight: {par} closed.") if review.proved else found
            blocks.append(small(par.format(par=review.par)))
        lines = list(_costs(scene))
        blocks += [_("**What cost wounds**"), small("\n".join(lines))] if lines else []
    # A daily patient has one try, and its deal is still a secret.
    if review and review.turning_point and scene.state.daily is None:
        blocks.append(row(Button(_("Try again from there"), scene.lasting_tap("retry"), emoji="⏪")))
    return blocks


def verdict(view: View) -> str:
    if view.rules.as_printed:
        return "🎉 " + _("You win, as printed!") if view.prognosis.won else "🕯️ " + _("You lose, as printed")
    return "🎉 " + _("The patient lives!") if view.prognosis.won else "🕯️ " + _("The patient is lost")


def _why(view: View) -> Iterator[str]:
    rules = view.rules
    if not rules.wins(view.closed, view.closed + count(view.wounds, *BLEEDING)):
        short = _("Too few wounds were closed: {closed} of the {goal} needed.")
        yield (_("Too many wounds close.") if rules.as_printed else short).format(
            closed=view.closed, goal=rules.wounds_to_close
        )
    if view.blood == 0:
        turn = sum(bool(view.before(reveal.turn).blood) for reveal in view.reveals)
        yield "🩸 " + _("The blood ran out on turn {turn}.").format(turn=turn)


def _slip(view: View, turn: int, swap: tuple[str, str] | None) -> str:
    """It names what put a wound past saving, or else a better card, and never a person."""
    reveal, after = view.reveals[turn - 1], view.before(turn + 1)
    lost = after.prognosis.lost - view.before(turn).prognosis.lost
    wasted = [card for card, did in zip(reveal.cards, reveal.results, strict=True) if did is Result.WASTED]
    fatal = [card for card in wasted if card.rank in lost and after.to_spare(card.rank) < 0]
    if lost and reveal.artery:
        sentence = _("It slipped on turn {turn}: too many hearts nicked an artery.")
    elif fatal:
        sentence = counted(
            len(fatal),
            "It slipped on turn {turn}: {cards} was wasted, which cost {wounds}.",
            "It slipped on turn {turn}: {cards} were wasted, which cost {wounds}.",
        )
    elif swap:
        played, better = (card_name(parse_card(card)) for card in swap)
        sentence = _("It slipped on turn {turn}: {better} in place of {played} would have kept a win in reach.")
        return sentence.format(turn=turn, better=better, played=played)
    else:
        sentence = _("It slipped on turn {turn}: a team that saw every hand could have won until then.")
    wounds = wound_list(dict.fromkeys(card.rank for card in fatal))
    return sentence.format(turn=turn, cards=listed([card_name(card) for card in fatal]), wounds=wounds)


def _costs(scene: Scene[View]) -> Iterator[str]:
    """Each lost wound is told once: with its artery, with whoever wasted its bandage, or else with its cause."""
    arteries, wasters, blameless = defaultdict(list), defaultdict(list), defaultdict(list)
    for loss in blame(scene.view):
        if loss.cause is Cause.ARTERY:
            arteries[loss.heart.turn].append(loss)
        elif not loss.at_fault:
            blameless[loss.cause].append(loss.heart.card)
        else:
            for play in loss.at_fault:
                wasters[last_to(Locked, scene, play.turn)[play.seat]].append(play)
    for turn, lost in sorted(arteries.items()):
        line = _(Cause.ARTERY.value).format(turn=turn, cards=card_list(loss.heart.card for loss in lost))
        if culprits := [last_to(Locked, scene, turn)[play.seat] for play in lost[0].at_fault]:
            line += " " + _("(unexpected from {names})").format(names=listed(culprits))
        yield f"💥 {line}"
    for name, plays in wasters.items():
        cards = [_("{card} (turn {turn})").format(card=card_name(play.card), turn=play.turn) for play in sorted(plays)]
        yield "🗑️ " + _("{name} wasted {cards}").format(name=name, cards=listed(cards))
    for cause, hearts in blameless.items():
        yield _(cause.value).format(wounds=card_list(hearts))


def blame(view: View) -> list[Loss]:
    """Why each wound of a finished game failed to close, by rank."""
    history = [Played(reveal.turn, seat, card) for reveal in view.reveals for seat, card in enumerate(reveal.cards)]
    hearts = sorted((play for play in history if play.card.suit is Suit.HEARTS), key=lambda play: play.card)
    return [_loss(view, heart, history) for heart in hearts if view.wounds[heart.card.rank].condition in BLEEDING]


def _loss(view: View, heart: Played, history: Sequence[Played]) -> Loss:
    rules, rank = view.rules, heart.card.rank
    bandages = [
        play for play in history if play.card.rank == rank and play.card.suit not in (Suit.HEARTS, rules.allergy)
    ]
    spare = len(bandages) - rules.needed(rank)
    if spare < 0:
        return Loss(heart, Cause.UNDEALT)

    def held(play: Played) -> list[Card]:
        """The cards that could have been played in its place."""
        return [later.card for later in history if later.seat == play.seat and later.turn > play.turn]

    # Whichever came first: the heart, or the first bandage that the wound could not do without.
    turn = min(heart.turn, bandages[spare].turn)
    if (
        view.finished_early
        and turn >= view.finished_early
        and not rules.overdue(rank, view.finished_early + rules.delay)
    ):
        return Loss(heart, Cause.PLAYED_OUT)
    if rules.overdue(rank, turn + rules.delay):
        return Loss(heart, Cause.OVERDUE)
    then, plays = view.before(turn), [play for play in history if play.turn == turn]
    if turn == heart.turn and view.reveals[turn - 1].results[heart.seat] is Result.SET_ASIDE:
        expected = then.rota if then.silent else view.announced[turn - 1]
        unexpected = (play for play in plays if play.card.suit is Suit.HEARTS and play.seat not in expected)
        rash = (play for play in unexpected if any(card.suit is not Suit.HEARTS for card in held(play)))
        return Loss(heart, Cause.ARTERY, tuple(rash) if then.prognosis.won is None else ())
    if bandages[spare].turn > heart.turn:
        return Loss(heart, Cause.OVERDUE)
    warned = then.use(bandages[spare].card)
    careless = (play for play in plays if play in bandages and any(then.use(card) in _BETTER for card in held(play)))
    return Loss(
        heart,
        Cause.UNLUCKY if warned is Use.WASTED else Cause.TOO_EARLY,
        tuple(careless) if warned is Use.LOSES else (),
    )
