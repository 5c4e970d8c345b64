"""A turn in the hand: IN or OUT beside a card, then whatever its power needs. In a large hand, the card comes first."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, convert
from msgspec.structs import astuple, replace

from bot.engine.anomie.hints import is_rescaled, play_worth
from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.moves import Play, Power, Run
from bot.engine.anomie.powers import REACH
from bot.engine.anomie.view import View
from bot.engine.cards import ACE, JACK, JOKER_RANK, KING, QUEEN, Card
from bot.show.cards import card_button, card_name
from bot.show.language import N_, _
from bot.show.scene import Scene
from bot.show.screen import CARDS_ABREAST, Block, Button, Caption, Choice, Tone, chunks, menus, row, rows
from bot.show.text import cards_count, signed, small

PAGE = 5 * CARDS_ABREAST
QUICK_FROM = 4
CARD_ROWS = 6
"""The largest hand that has a row for each card."""
POWERS = {
    JACK: N_("Power: pull the top two cards of the other pile onto this one."),
    QUEEN: N_("Power: another player picks up the top three cards of the other pile."),
    KING: N_("Power: a player, even you, swaps their objective for a new one."),
    ACE: N_("Power: bury another player's hand in a pile, where it still scores."),
    JOKER_RANK: N_("Power: one free move. Anything at all, if the table allows it."),
}
POWERS_WITH_RUNS = {
    ("fixed", JACK): N_("Power: pull any two adjacent cards of the other pile onto this one."),
    ("fixed", QUEEN): N_("Power: another player picks up any three adjacent cards of the other pile."),
    ("any", JACK): N_("Power: pull any unbroken run of the other pile onto this one."),
    ("any", QUEEN): N_("Power: another player picks up any unbroken run of the other pile."),
}
ASK_TARGET = {
    QUEEN: N_("Who picks up cards from {other}?"),
    KING: N_("Who gets a new objective?"),
    ACE: N_("Whose hand is buried in {pile}?"),
}


class Plan(Struct, frozen=True):
    """The choices made so far in a turn. As text it is "index.pile.target.onto.depth.length.power"."""

    index: int
    pile: Pile | None = None
    target: int | None = None
    onto: Pile | None = None
    depth: int | None = None
    length: int | None = None
    power: bool = False

    def __str__(self) -> str:
        parts = (*astuple(self)[:-1], "x" if self.power else None)
        return ".".join("" if part is None else str(part) for part in parts)

    @classmethod
    def parse(cls, text: str) -> "Plan":
        *chosen, power = text.split(".")
        fields = {name: value for name, value in zip(cls.__struct_fields__[:-1], chosen, strict=True) if value}
        return convert(fields | {"power": bool(power)}, cls, strict=False)

    def move(self, view: View) -> Play:
        assert view.seat is not None and self.pile is not None
        run = Run(self.depth, self.length) if self.depth is not None and self.length else None
        power = Power(self.target, self.onto, run) if self.power else None
        return Play(view.seat, view.hand[self.index], self.pile, power)


def turn(scene: Scene[View], step: str) -> list[Block]:
    """A heading, then the controls."""
    if not step or step.isdecimal():
        return _choose_card(scene, int(step or 0))
    view, plan = scene.view, Plan.parse(step)
    card, bare = view.hand[plan.index], Plan(plan.index, plan.pile)
    if plan.pile is None or view.laws.power_of(card) == JOKER_RANK:
        return _choose_pile(scene, plan.index)
    # The power has one worth only if all its uses do. A run is not listed among them, and has a worth of its own.
    uses = () if view.rules.runs != "off" else _uses(view, card, plan.pile)
    worths = {_worth(scene, replace(bare.move(view), power=use)) for use in uses}
    using, without = worths.pop() if len(worths) == 1 else None, _worth(scene, bare.move(view))
    question, *controls = _choose_power(scene, plan, plan.pile, _tone(view, using, without))
    choices = ((_("{points} for you with the power"), using), (_("{points} for you with no power"), without))
    hint = " · ".join(line.format(points=signed(points)) for line, points in choices if points is not None)
    back = replace(plan, depth=None) if plan.depth is not None else plan.index // PAGE if plan.target is None else bare
    skip = Button(_("No power"), scene.tap("do", str(bare)), _tone(view, without, using, Tone.PLAIN))
    captions = [Caption(line) for line in (question, small(hint)) if line]
    heading = f"### {card_name(card)} → {plan.pile.name}"
    return [heading, *captions, *controls, row(skip, Button(_("Back"), scene.tap("look", str(back))))]


def idle_cards(scene: Scene[View]) -> list[Block]:
    """The hand while it is not being played. One that is too big for a page is listed in words instead."""
    hand = scene.view.hand if len(scene.view.hand) <= PAGE else ()
    buttons = (card_button(card, scene.lasting_tap("look", str(Plan(n)))) for n, card in enumerate(hand))
    return [*rows((replace(button, disabled=True) for button in buttons), CARDS_ABREAST)]


def lay_out_all(view: View, how: str) -> list[Play]:
    """A whole hand with no powers: on one pile, or each card where it scores best for its holder."""
    assert view.seat is not None
    piles = view.seats[view.seat].may_lay_on if how == "best" else (Pile(how),)
    best = min if view.laws.lowest_wins else max

    def merit(play: Play) -> tuple[int, bool]:
        # A card that is nothing to its holder can still cost the others in OUT.
        return play_worth(view, play) or 0, play.pile is Pile.OUT

    return [best([Play(view.seat, card, pile) for pile in piles], key=merit) for card in view.hand]


def _worth(scene: Scene[View], play: Play) -> int | None:
    return play_worth(scene.view, play) if scene.preferences.hints else None


def _tone(view: View, worth: int | None, otherwise: int | None, usual: Tone = Tone.MAIN) -> Tone:
    """Red for a loss. Green for a gain, or for avoiding a loss. With a mission, points may not be what is wanted."""
    if worth is None or view.mission:
        return usual
    sign = -1 if view.laws.lowest_wins else 1
    return Tone.BAD if sign * worth < 0 else Tone.GOOD if worth or sign * (otherwise or 0) < 0 else usual


def _open_piles(view: View, card: Card) -> list[Pile]:
    allowed = {move.pile for move in view.moves if isinstance(move, Play) and move.card == card}
    return [pile for pile in Pile if pile in allowed]


def _uses(view: View, card: Card, pile: Pile) -> list[Power]:
    """The legal uses of a power that would do something."""
    if view.laws.power_of(card) in REACH and not view.piles[pile.opposite].size:
        return []
    return [m.power for m in view.moves if isinstance(m, Play) and m.power and (m.card, m.pile) == (card, pile)]


def _pile_buttons(scene: Scene[View], index: int, in_row: bool) -> list[Button]:
    """IN and OUT for one card. In the hand's rows they say their worth, and a Jack pulls without asking."""
    view, card = scene.view, scene.view.hand[index]
    power, piles = view.laws.power_of(card), _open_piles(view, card)
    powered = [pile for pile in piles if _uses(view, card, pile)]
    pulls = powered if in_row and power == JACK and view.rules.runs == "off" else []
    worths = {pile: _worth(scene, Plan(index, pile, power=pile in pulls).move(view)) for pile in piles}
    buttons = []
    for pile in Pile:
        worth, asks, free = worths.get(pile), pile in powered and pile not in pulls, power == JOKER_RANK
        verb = "do" if not asks or (free and view.rules.spree) else "joker.lay" if free else "look"
        tap = scene.tap(verb, str(Plan(index, pile, power=pile in powered and verb != "look")))
        label = pile.name
        if in_row and pile in piles and scene.preferences.hints and (card.suit or worth):
            label += " ?" if worth is None else f" {signed(worth)}"
        tone, emoji = _tone(view, worth, worths.get(pile.opposite)), "🪝" if pile in pulls else None
        buttons.append(Button(label + "…" * (in_row and asks), tap, tone, emoji, disabled=pile not in piles))
    return buttons


def _choose_card(scene: Scene[View], page: int) -> list[Block]:
    view, blocks = scene.view, list[Block](["### " + _("Your turn")])
    pages = chunks(list(enumerate(view.hand)), PAGE)
    cards = {
        n: replace(card_button(card, scene.tap("look", str(Plan(n)))), disabled=not _open_piles(view, card))
        for n, card in pages[page]
    }
    if len(view.hand) <= CARD_ROWS:
        if scene.preferences.hints and any(view.laws.power_of(card) is not None for card in view.hand):
            blocks.append(Caption(small(_("Tap a card to see its power."))))
        blocks += [row(button, *_pile_buttons(scene, n, in_row=True)) for n, button in cards.items()]
    else:
        gains = {n for n in cards if any(b.tone is Tone.GOOD for b in _pile_buttons(scene, n, in_row=False))}
        buttons = (replace(button, tone=Tone.GOOD if n in gains else Tone.MAIN) for n, button in cards.items())
        blocks += rows(buttons, CARDS_ABREAST)
    if len(pages) > 1:
        earlier = Button(_("Earlier cards"), scene.tap("look", str(page - 1))) if page else None
        later = Button(_("More cards"), scene.tap("look", str(page + 1))) if page + 1 < len(pages) else None
        blocks.append(row(earlier, later))
    alone = not view.deck and sum(seat.cards for seat in view.seats) == len(view.hand)
    # A rule in force could change the hand, or forbid a card, partway through.
    if alone and len(view.hand) >= QUICK_FROM and not view.in_force:
        piles = list(view.seats[view.turn].may_lay_on)
        quick = [Button(_("All on {pile}").format(pile=p.name), scene.tap("do", f"all.{p}")) for p in piles]
        # With a mission, the most points may not suit its holder at all.
        advised = not (view.mission or is_rescaled(view))
        best = Button(_("Each where it suits me"), scene.tap("do", "all.best"), Tone.GOOD) if advised else None
        blocks += [small(_("Only you hold cards. Lay them all at once, without powers?")), row(best, *quick)]
    return blocks


def _choose_pile(scene: Scene[View], index: int) -> list[Block]:
    view, card = scene.view, scene.view.hand[index]
    piles, power = _open_piles(view, card), view.laws.power_of(card)
    blocks: list[Block] = ["### " + _("Where does {card} go?").format(card=card_name(card))]
    worths = {pile: _worth(scene, Plan(index, pile).move(view)) for pile in piles}
    if card.suit and (known := {pile: worth for pile, worth in worths.items() if worth is not None}):
        blocks.append(Caption(by_pile(known)))
    if power is not None and any(_uses(view, card, pile) for pile in piles):
        blocks.append(Caption(small(_(POWERS_WITH_RUNS.get((view.rules.runs, power), POWERS[power])))))
    back = Button(_("Back"), scene.tap("look", str(index // PAGE)))
    return [*blocks, row(*_pile_buttons(scene, index, in_row=False), back)]


def by_pile(worths: Mapping[Pile, int]) -> str:
    return ", ".join(_("{points} on {pile}").format(points=signed(n), pile=pile.name) for pile, n in worths.items())


def _choose_power(scene: Scene[View], plan: Plan, pile: Pile, tone: Tone) -> tuple[str, *tuple[Block, ...]]:
    """A question, and the controls that answer it."""
    view, card = scene.view, scene.view.hand[plan.index]
    using, power = replace(plan, power=True), view.laws.power_of(card)
    other, with_runs = view.piles[pile.opposite], power in REACH and view.rules.runs != "off"
    if power is not None and with_runs and (power == JACK or plan.target is not None):
        return _choose_run(scene, using, REACH[power], other.cards or ())
    if power not in ASK_TARGET:
        question = _("Pull the top two cards of {pile}?") if other.size > 1 else _("Pull the only card of {pile}?")
        return question.format(pile=pile.opposite.name), row(Button(_("Take them"), scene.tap("do", str(using)), tone))
    # An Ace buries in its own pile unless told otherwise, so that it too asks only for a target.
    onto, verb = plan.onto or pile, "look" if with_runs else "do"
    using = replace(using, onto=onto if power == ACE else None)
    targets = dict.fromkeys(use.target for use in _uses(view, card, pile) if use.target is not None)
    names = {seat: _("Me") if seat == view.seat else scene.plain_names[seat] for seat in targets}
    controls = rows([Button(names[n], scene.tap(verb, str(replace(using, target=n))), tone) for n in targets], 3)
    if power == ACE:
        switch = scene.tap("look", str(Plan(plan.index, pile, onto=onto.opposite)))
        controls.append(row(Button(_("Bury it in {pile} instead").format(pile=onto.opposite.name), switch)))
    return _(ASK_TARGET[power]).format(other=pile.opposite.name, pile=onto.name), *controls


def _choose_run(
    scene: Scene[View], plan: Plan, reach: int, cards: Sequence[Card | None]
) -> tuple[str, *tuple[Block, ...]]:
    def run(depth: int, length: int) -> Choice:
        taken = [card_name(card) for card in cards[depth : depth + length]]
        named = ", ".join(taken) if length <= 3 else f"{taken[0]} … {taken[-1]} ({cards_count(length)})"
        return Choice(f"{depth + 1}: {named}", str(replace(plan, depth=depth, length=length)))

    if scene.view.rules.runs == "fixed":
        length = min(reach, len(cards))
        choices = [run(depth, length) for depth in range(len(cards) - length + 1)]
    elif plan.depth is not None:
        choices = [run(plan.depth, length) for length in range(1, len(cards) - plan.depth + 1)]
    else:
        starts = [Choice(f"{n + 1}: {card_name(card)}", str(replace(plan, depth=n))) for n, card in enumerate(cards)]
        return _("Where does the run start, counting from the top?"), *menus(_("Cards"), scene.tap("look"), starts)
    return _("Which cards, counting from the top?"), *menus(_("Cards"), scene.tap("do"), choices)
