"""A turn in the hand: tap a card, then IN or OUT, then whatever its power needs."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.engine.anomie.joker.effects import Pile
from bot.engine.anomie.moves import Play, Power, Run
from bot.engine.anomie.powers import REACH
from bot.engine.anomie.scoring import worth
from bot.engine.anomie.view import View
from bot.engine.cards import ACE, JACK, JOKER_RANK, KING, QUEEN, Card
from bot.show.cards import card_button, card_name
from bot.show.language import N_, _
from bot.show.scene import Scene
from bot.show.screen import CARDS_ABREAST, Block, Button, Caption, Choice, Tone, chunks, menus, row, rows
from bot.show.text import cards_count, signed, small

PAGE = 5 * CARDS_ABREAST
QUICK_FROM = 4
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
    ACE: N_("Whose hand is buried?"),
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
        index, pile, target, onto, depth, length, power = text.split(".")
        return cls(int(index), _pile(pile), _number(target), _pile(onto), _number(depth), _number(length), bool(power))

    def move(self, view: View) -> Play:
        assert view.seat is not None and self.pile is not None
        run = Run(self.depth, self.length) if self.depth is not None and self.length else None
        return Play(
            view.seat, view.hand[self.index], self.pile, Power(self.target, self.onto, run) if self.power else None
        )


def _pile(text: str) -> Pile | None:
    return Pile(text) if text else None


def _number(text: str) -> int | None:
    return int(text) if text else None


def turn(scene: Scene[View], step: str) -> list[Block]:
    if not step or step.isdecimal():
        return _choose_card(scene, int(step or 0))
    plan = Plan.parse(step)
    if plan.pile is None:
        return _choose_pile(scene, plan)
    card = scene.view.hand[plan.index]
    question, *controls = _choose_power(scene, plan, card, plan.pile)
    if plan.depth is not None:
        back = replace(plan, depth=None)
    else:
        back = Plan(plan.index, plan.pile if plan.target is not None else None)
    skip = Button(_("No power"), scene.tap("do", str(Plan(plan.index, plan.pile))))
    heading = f"### {card_name(card)} → {plan.pile.name}"
    return [heading, Caption(question), *controls, row(skip, Button(_("Back"), scene.tap("look", str(back))))]


def idle_cards(scene: Scene[View]) -> list[Block]:
    """The hand while it is not being played. One that is too big for a page is listed in words instead."""
    hand = scene.view.hand if len(scene.view.hand) <= PAGE else ()
    buttons = (card_button(card, scene.lasting_tap("look", str(Plan(n)))) for n, card in enumerate(hand))
    return [*rows((replace(button, disabled=True) for button in buttons), CARDS_ABREAST)]


def points(view: View, card: Card, pile: Pile) -> int:
    """What a card on a pile is worth to the view's own seat."""
    assert view.seat is not None
    return worth(card, pile, view.objectives, view.laws.values[view.seat])


def worths(view: View, card: Card, piles: Sequence[Pile]) -> str:
    if not any(points(view, card, pile) for pile in piles):
        return _("It scores nothing for you.")
    each = _("{points} on {pile}")
    return ", ".join(each.format(points=signed(points(view, card, pile)), pile=pile.name) for pile in piles)


def lay_out_all(view: View, how: str) -> list[Play]:
    """A whole hand with no powers: on one pile, or each card where it scores best for its holder."""
    assert view.seat is not None
    piles = view.seats[view.seat].may_lay_on if how == "best" else (Pile(how),)
    best = min if view.laws.lowest_wins else max
    # A card that is nothing to its holder can still cost the others in OUT.
    return [
        Play(view.seat, card, best(piles, key=lambda pile: (points(view, card, pile), pile is Pile.OUT)))
        for card in view.hand
    ]


def _open_piles(view: View, card: Card) -> list[Pile]:
    allowed = {move.pile for move in view.moves if isinstance(move, Play) and move.card == card}
    return [pile for pile in Pile if pile in allowed]


def _tone(scene: Scene[View], card: Card, piles: Sequence[Pile], usual: Tone) -> Tone:
    """Green where it gains points. That is no advice when missions or the lowest score decide."""
    view = scene.view
    advised = scene.preferences.hints and not view.mission and not view.laws.lowest_wins
    return Tone.GOOD if advised and any(points(view, card, pile) > 0 for pile in piles) else usual


def _choose_card(scene: Scene[View], page: int) -> list[Block]:
    view = scene.view
    pages = chunks(list(enumerate(view.hand)), PAGE)
    buttons = []
    for n, card in pages[page]:
        piles = _open_piles(view, card)
        button = card_button(card, scene.tap("look", str(Plan(n))), _tone(scene, card, piles, Tone.MAIN))
        buttons.append(button if piles else replace(button, disabled=True, tone=Tone.PLAIN))
    blocks: list[Block] = ["### " + _("Your turn"), *rows(buttons, CARDS_ABREAST)]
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
        best = None if view.mission else Button(_("Each where it suits me"), scene.tap("do", "all.best"), Tone.GOOD)
        blocks += [small(_("Only you hold cards. Lay them all at once, without powers?")), row(best, *quick)]
    return blocks


def _uses(view: View, card: Card, pile: Pile) -> list[Power]:
    """The legal uses of a power that would do something."""
    if view.laws.power_of(card) in REACH and not view.piles[pile.opposite].size:
        return []
    return [m.power for m in view.moves if isinstance(m, Play) and m.power and (m.card, m.pile) == (card, pile)]


def _choose_pile(scene: Scene[View], plan: Plan) -> list[Block]:
    view = scene.view
    card = view.hand[plan.index]
    piles, power = _open_piles(view, card), view.laws.power_of(card)
    blocks: list[Block] = ["### " + _("Where does {card} go?").format(card=card_name(card))]
    if scene.preferences.hints and card.suit:
        blocks.append(Caption(worths(view, card, piles)))
    # A changed power is news even to someone who has hints off.
    if (
        power is not None
        and (scene.preferences.hints or power != card.rank)
        and any(_uses(view, card, p) for p in piles)
    ):
        blocks.append(Caption(small(_(POWERS_WITH_RUNS.get((view.rules.runs, power), POWERS[power])))))
    buttons = []
    for pile in Pile:
        tap = scene.tap("look" if _uses(view, card, pile) else "do", str(replace(plan, pile=pile)))
        buttons.append(Button(pile.name, tap, _tone(scene, card, [pile], Tone.MAIN), disabled=pile not in piles))
    return [*blocks, row(*buttons, Button(_("Back"), scene.tap("look", str(plan.index // PAGE))))]


def _choose_power(scene: Scene[View], plan: Plan, card: Card, pile: Pile) -> tuple[str, *tuple[Block, ...]]:
    """A question, and the controls that answer it."""
    view, using, power = scene.view, replace(plan, power=True), scene.view.laws.power_of(card)
    other, with_runs = view.piles[pile.opposite], power in REACH and view.rules.runs != "off"
    if power == JOKER_RANK:
        return _(POWERS[power]), row(Button(_("Make a free move"), scene.tap("do", str(using)), Tone.GOOD))
    if power in ASK_TARGET and plan.target is None:
        verb = "look" if with_runs or power == ACE else "do"
        targets = dict.fromkeys(use.target for use in _uses(view, card, pile) if use.target is not None)
        names = {seat: _("Me") if seat == view.seat else scene.plain_names[seat] for seat in targets}
        buttons = [Button(names[n], scene.tap(verb, str(replace(using, target=n))), Tone.MAIN) for n in targets]
        return _(ASK_TARGET[power]).format(other=pile.opposite.name), *rows(buttons, 3)
    if power == ACE and plan.target is not None:
        buttons = [Button(onto.name, scene.tap("do", str(replace(using, onto=onto))), Tone.MAIN) for onto in Pile]
        return _("Which pile does {name}'s hand go on?").format(name=scene.names[plan.target]), row(*buttons)
    if power is not None and with_runs:
        return _choose_run(scene, using, REACH[power], other.cards or ())
    question = _("Pull the top two cards of {pile}?") if other.size > 1 else _("Pull the only card of {pile}?")
    return question.format(pile=pile.opposite.name), row(Button(_("Take them"), scene.tap("do", str(using)), Tone.GOOD))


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
