"""Bleeder's events in words, and who is behind each. A seat can change hands at any moment of a turn."""

from collections.abc import Sequence

from bot.engine.bleeder.moves import Finish, Signal
from bot.engine.bleeder.patient import Result, Reveal
from bot.engine.bleeder.view import Certain, Event, FinishedEarly, Locked, View
from bot.show.bleeder.chart import looks
from bot.show.cards import card_list, card_name
from bot.show.language import N_, _
from bot.show.scene import Scene
from bot.show.text import small

RESULTS = {
    # Translators: the short form of each may stand for several cards, as in "2♣ 9♦ wasted", and has no room for more.
    Result.OPENED: ("🩸", N_("{name}: {card} opens a wound"), N_("{cards} opened")),
    Result.SET_ASIDE: ("💥", N_("{name}: {card} is lost"), N_("{cards} artery")),
    Result.CLOSED: ("✅", N_("{name}: {card} closes"), N_("{cards} closed")),
    Result.BANDAGED: ("🩹", N_("{name}: {card} bandages"), N_("{cards} bandaged")),
    Result.SPARE: ("👌", N_("{name}: {card} spare"), N_("{cards} spare")),
    Result.WASTED: ("🗑️", N_("{name}: {card} wasted"), N_("{cards} wasted")),
    Result.REJECTED: ("🤧", N_("{name}: {card} does nothing"), N_("{cards} allergic")),
}
"""The sign of each, its line in the channel, and its short form."""
TOO_SOON = N_("{name}: {card} a turn too soon")
REMARKS = {
    None: (N_("That is a lot of blood."), N_("I say we tell the patient it was always like that.")),
    True: (N_("I never doubted us."), N_("Put the kettle on.")),
    False: (N_("I will do the paperwork."), N_("Next time, I am driving the ambulance.")),
}
"""What a computer says at the first artery, and when a win or a loss becomes certain."""


def narrate(scene: Scene[View], events: Sequence[Event]) -> list[str]:
    lines, turn, view = [], 0, scene.view
    for event in events:
        match event:
            case Reveal(turn=turn):
                heading = _("**Turn {turn}. An artery! Too many hearts.**") if event.artery else _("**Turn {turn}.**")
                lines += [heading.format(turn=turn), *_tell_reveal(last_to(Locked, scene, turn), event)]
                first = event.artery and not any(reveal.artery for reveal in view.reveals[: turn - 1])
                lines += _remark(scene, turn, None) if first and Certain(False) not in events else []
            case Certain(won=True):
                lines += ["🎉 " + _("**The win is now certain.**"), *_remark(scene, turn, True)]
            case Certain():
                reason = why_lost(view.before(turn + 1))
                lines += [f"🕯️ {_('**The game can no longer be won.**')} {reason}", *_remark(scene, turn, False)]
            case FinishedEarly():
                # A host who ends a certain game casts the votes too, so they are not told as anyone's.
                lines.append("⏩ " + _("The remaining turns are played out."))
                told = _("Turn {turn}: {cards}")
                lines += [small(told.format(turn=each.turn, cards=in_brief(each))) for each in event.reveals]
    return lines


def _tell_reveal(names: Sequence[str], reveal: Reveal) -> list[str]:
    plays = list(zip(names, reveal.cards, reveal.results, strict=True))
    fresh = {card.rank for _name, card, result in plays if result is Result.OPENED}
    lines = []
    for name, card, result in plays:
        sign, sentence, _short = RESULTS[result]
        sentence = TOO_SOON if result is Result.WASTED and card.rank in fresh else sentence
        lines.append(f"{sign} {_(sentence).format(name=name, card=card_name(card))}")
    return lines


def in_brief(reveal: Reveal) -> str:
    """The four cards on one line, grouped by what they did."""
    groups = []
    for result, (sign, _sentence, short) in RESULTS.items():
        if cards := [card for card, did in zip(reveal.cards, reveal.results, strict=True) if did is result]:
            groups.append(f"{sign}\xa0{_(short).format(cards=card_list(cards))}")
    return "\u2002".join(groups)


def _remark(scene: Scene[View], turn: int, moment: bool | None) -> list[str]:
    """The turn picks the line and its speaker, so that a post reads the same whenever it is made."""
    line = _(REMARKS[moment][turn % 2])
    said = [remark for seat in range(len(scene.names)) if (remark := scene.remark(seat, line))]
    return said[turn % len(said)] if said else []


def why_lost(view: View) -> str:
    rules, outlook = view.rules, view.prognosis
    if rules.wins(len(outlook.sure) if rules.as_printed else outlook.most, len(looks(view))):
        return _("The blood will not last.") if view.blood else _("The blood has run out.")
    reason = _("Too many wounds close.") if rules.as_printed else _("At best {most} close, of {goal} needed.")
    return reason.format(goal=rules.wounds_to_close, most=outlook.most)


def last_to(kind: type[Locked | Signal | Finish], scene: Scene[View], turn: int) -> list[str]:
    """By seat, the name of whoever last made such a move, up to this turn's reveal."""
    moves = {}
    for move, events in scene.moves():
        if events and isinstance(events[0], kind):
            moves[events[0].seat] = move
        if len(events) > 1 and isinstance(events[1], Reveal) and events[1].turn == turn:
            break
    return [scene.name_at(seat, moves[seat]) if seat in moves else name for seat, name in enumerate(scene.names)]
