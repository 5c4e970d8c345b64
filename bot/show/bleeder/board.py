"""The board: the patient's chart, the same in words, and what the team has signalled."""

from collections import defaultdict
from collections.abc import Set
from functools import lru_cache, partial

from bot.engine.bleeder.moves import Finish, Intent, Signal
from bot.engine.bleeder.view import View
from bot.engine.cards import PACK, Card, Suit
from bot.show.bleeder.chart import Chart, Look, draw
from bot.show.bleeder.rules import in_force
from bot.show.bleeder.shift import patient_title
from bot.show.bleeder.story import last_to, why_lost
from bot.show.cards import card_list, card_name
from bot.show.language import N_, _, current
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Caption, Picture, plain, row
from bot.show.text import counted, listed, small

SIGNALS = {
    # Translators: a signal: "my heart cannot wait, so please make room for it".
    Intent.PRESSING: (N_("A pressing heart"), "⏱️"),
    # Translators: three signal buttons share one row of a phone, so keep each to 12 letters or so.
    Intent.HEART: (N_("A heart"), "❤️"),
    Intent.BANDAGE: (N_("A bandage"), "🩹"),
    Intent.NOTHING_SAFE: (N_("Nothing safe"), "🤷"),
    Intent.EITHER: (N_("Either kind"), "🤝"),
}
"""The last has no button, but records may hold it."""
STATES = {
    Look.UNOPENED: N_("Not opened yet: {cards}"),
    Look.CLOSED: N_("Closed: {cards}"),
    Look.LOST: N_("Lost: {cards}"),
}


def board(scene: Scene[View]) -> list[Block]:
    return [picture(scene.view), *talk(scene)]


def picture(view: View) -> Picture:
    return _picture(Chart.of(view), current(), card_name(PACK[0]))


@lru_cache(maxsize=1024)
def _picture(chart: Chart, *_wording: str) -> Picture:
    """The board and the four hands share one. Its alt text depends on the language, and on how a card is written."""
    alt = plain([_("The patient's chart."), *_in_words(chart)])
    return Picture("board" if chart.turn else "ending", alt, partial(draw, chart))


def details(scene: Scene[View]) -> list[str]:
    rules = scene.view.rules
    title = [f"🚑 {patient_title(rules.patient)}"] if rules.patient else []
    return [*title, *_in_words(Chart.of(scene.view)), small("\n".join(in_force(rules)))]


def _in_words(chart: Chart) -> list[str]:
    """How the game stands, and then every wound, the most urgent first."""
    rules = chart.rules
    turn = [_("Turn {turn} of {turns}.").format(turn=chart.turn[0], turns=chart.turn[1])] if chart.turn else []
    score = (
        _("**{closed} closed.** As printed, you win by leaving twice as many open as closed.")
        if rules.as_printed
        else _("**{closed} closed,** goal {goal}.")
    ).format(closed=sum(tile.look is Look.CLOSED for tile in chart.tiles), goal=rules.wounds_to_close)
    blood = [] if chart.blood is None else [_("Blood left: {drops}.").format(drops=chart.blood)]

    groups: dict[tuple[int, int, str], list[Card]] = defaultdict(list)
    for rank, look, bandages, _wasted in chart.tiles:
        to_go = rules.needed(rank) - bandages if look is Look.OPEN else 0
        still_open = counted(to_go, "Open, {n} bandage to go: {cards}", "Open, {n} bandages to go: {cards}")
        groups[look.value, to_go, still_open if to_go else _(STATES[look])].append(Card(rank, Suit.HEARTS))
    lines = [state.format(cards=card_list(hearts)) for (*_order, state), hearts in sorted(groups.items())]
    if wasted := [card for tile in chart.tiles for card in tile.wasted]:
        lines.append(_("Bandages wasted: {cards}").format(cards=card_list(wasted)))
    return [" ".join([*turn, score, *blood]), *([small("\n".join(lines))] if lines else [])]


def talk(scene: Scene[View], without: Set[int] = frozenset()) -> list[str]:
    """What the team, apart from these seats, has said this turn."""
    view = scene.view
    if view.prognosis.won is not None:
        # A vote stays with its seat.
        ready = [name for seat, name in enumerate(last_to(Finish, scene, view.turn)) if seat in view.finishers]
        return ["⏩ " + _("Ready to finish: {names}").format(names=listed(ready))] if ready else []
    if view.silent:
        rota = listed([scene.names[seat] for seat in view.rota])
        return ["🔇 " + _("No signals this turn. Leave the heart to {names}.").format(names=rota)]
    intents = {seat: intent for seat, intent in sorted(view.intents.items()) if seat not in without}
    lines, names = [], last_to(Signal, scene, view.turn) if intents else []
    for intent, (label, sign) in SIGNALS.items():
        if said := [names[seat] for seat in intents if intents[seat] is intent]:
            lines.append(f"{sign}\xa0" + _("{signal}: {names}").format(signal=_(label), names=", ".join(said)))
    return lines


def _certainty(view: View) -> str:
    if not view.prognosis.won:
        return f"{_('The game cannot be won.')} {why_lost(view)}"
    if view.rules.as_printed or view.closed >= view.rules.wounds_to_close:
        return _("The win is certain.")
    return _("Your bandages will close enough wounds.")


def signal_button(scene: Scene[View], intent: Intent) -> Button:
    """Valid for the whole turn, not just the prompt, so that a player can still signal after locking in."""
    said = scene.seat is not None and scene.view.intents.get(scene.seat) is intent
    tap = scene.lasting_tap("do", f"say.{intent}.{scene.view.turn}")
    return Button(_(SIGNALS[intent][0]), tap, disabled=said)


def talk_buttons(scene: Scene[View]) -> list[Block]:
    view = scene.view
    if scene.state.pause:
        return []
    if view.prognosis.won is not None:
        finish = Button(_("Finish now"), scene.lasting_tap("do", "finish"), emoji="⏩")
        return [] if scene.seat in view.finishers else [Caption(small(_certainty(view))), row(finish)]
    plans = (signal_button(scene, intent) for intent in (Intent.HEART, Intent.BANDAGE, Intent.NOTHING_SAFE))
    return [] if view.silent else [Caption(small(_("Your plan:"))), row(*plans)]
