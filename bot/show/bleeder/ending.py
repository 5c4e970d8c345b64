"""How a game of Bleeder ended, why, and which plays cost which wounds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bot.domain.tables import Review
from bot.engine.bleeder.game import SEATS
from bot.engine.bleeder.options import FINALE
from bot.engine.bleeder.patient import BLEEDING, Result, count
from bot.engine.bleeder.view import Locked, View
from bot.show.bleeder import board
from bot.show.bleeder.blame import Cause, blame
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


def ending(scene: Scene[View]) -> list[Block]:
    view, review = scene.view, scene.state.review
    blocks: list[Block] = [f"## {_verdict(view)}", board.picture(view), *_why(view)]
    if review and review.turning_point:
        blocks.append(_slip(view, review.turning_point))
    # As printed, leaving a wound open is the aim.
    if not view.rules.as_printed:
        blocks += [small(_par(review))] if review else []
        lines = list(_costs(scene))
        blocks += [_("**What cost wounds**"), small("\n".join(lines))] if lines else []
    # A daily patient has one try, and its deal is still a secret.
    if review and review.turning_point and scene.state.daily is None:
        blocks.append(row(Button(_("Try again from there"), scene.lasting_tap("retry"), emoji="⏪")))
    return blocks


def progress(view: View) -> str:
    stage = _verdict(view) if view.over else _("Turn {turn} of {turns}").format(turn=view.turn, turns=view.turns)
    return f"{stage} ({counted(view.closed, '{n} wound closed', '{n} wounds closed')})"


def playtest_facts(view: View) -> Mapping[str, Sequence[int | str | None]]:
    facts = {
        "arteries": sum(reveal.artery for reveal in view.reveals),
        "wasted_bandages": sum(reveal.results.count(Result.WASTED) for reveal in view.reveals),
        "certain_after": sum(view.before(reveal.turn).prognosis.won is None for reveal in view.reveals),
    }
    return {column: [value] * SEATS for column, value in facts.items()}


def _verdict(view: View) -> str:
    if view.rules.as_printed:
        return "🎉 " + _("You win, as printed!") if view.prognosis.won else "🕯️ " + _("You lose, as printed")
    return "🎉 " + _("The patient lives!") if view.prognosis.won else "🕯️ " + _("The patient is lost")


def _why(view: View) -> Iterator[str]:
    rules = view.rules
    if view.prognosis.won and rules.patient == FINALE:
        yield _(_DAWN)
    if not rules.wins(view.closed, view.closed + count(view.wounds, *BLEEDING)):
        short = _("Too few wounds were closed: {closed} of the {goal} needed.")
        yield (_("Too many wounds close.") if rules.as_printed else short).format(
            closed=view.closed, goal=rules.wounds_to_close
        )
    if view.blood == 0:
        turn = sum(bool(view.before(reveal.turn).blood) for reveal in view.reveals)
        yield "🩸 " + _("The blood ran out on turn {turn}.").format(turn=turn)


def _slip(view: View, turn: int) -> str:
    """It names a cause only where that turn put a wound past saving, and never names a person."""
    reveal, lost = view.reveals[turn - 1], view.before(turn + 1).prognosis.lost - view.before(turn).prognosis.lost
    wasted = [card for card, did in zip(reveal.cards, reveal.results, strict=True) if did is Result.WASTED]
    fatal = [card_name(card) for card in wasted if card.rank in lost]
    if lost and reveal.artery:
        sentence = _("It slipped on turn {turn}: too many hearts nicked an artery.")
    elif fatal:
        sentence = counted(
            len(fatal),
            "It slipped on turn {turn}: {cards} was wasted.",
            "It slipped on turn {turn}: {cards} were wasted.",
        )
    else:
        sentence = _("It slipped on turn {turn}: a team that saw every hand could have won until then.")
    return sentence.format(turn=turn, cards=listed(fatal))


def _par(review: Review) -> str:
    if review.proved:
        return _("Par, with every hand in sight: {par} closed.").format(par=review.par)
    return _("Par, with every hand in sight: {par} closed (best found).").format(par=review.par)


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
                told = _("{card} (turn {turn})").format(card=card_name(play.card), turn=play.turn)
                wasters[last_to(Locked, scene, play.turn)[play.seat]].append(told)
    for turn, lost in sorted(arteries.items()):
        line = _(Cause.ARTERY.value).format(turn=turn, cards=card_list(loss.heart.card for loss in lost))
        if culprits := [last_to(Locked, scene, turn)[play.seat] for play in lost[0].at_fault]:
            line += " " + _("(unexpected from {names})").format(names=listed(culprits))
        yield f"💥 {line}"
    for name, cards in wasters.items():
        yield "🗑️ " + _("{name} wasted {cards}").format(name=name, cards=listed(cards))
    for cause, hearts in blameless.items():
        yield _(cause.value).format(wounds=card_list(hearts))
