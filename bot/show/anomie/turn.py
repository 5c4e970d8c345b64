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
from bot.show.scene import Scene
from bot.show.screen import CARDS_ABREAST, Block, Button, Choice, Tone, chunks, menus, row, rows
from bot.show.text import counted, signed, small

PAGE = 5 * CARDS_ABREAST
QUICK_FROM = 4
POWERS = {
    JACK: "Power: move the top two cards of the other pile onto this one.",
    QUEEN: "Power: another player picks up the top three cards of the other pile.",
    KING: "Power: a player, even you, swaps their objective for a new one.",
    ACE: "Power: another player's whole hand goes face down on a pile, where it still scores.",
    JOKER_RANK: "Power: one free move. Anything at all, if the table allows it.",
}
POWERS_WITH_RUNS = {
    ("fixed", JACK): "Power: move any two adjacent cards of the other pile onto this one.",
    ("fixed", QUEEN): "Power: another player picks up any three adjacent cards of the other pile.",
    ("any", JACK): "Power: move any unbroken run of the other pile onto this one.",
    ("any", QUEEN): "Power: another player picks up any unbroken run of the other pile.",
}
ASK_TARGET = {
    QUEEN: "Who picks up cards from {other}?",
    KING: "Who gives up their objective and draws a new one?",
    ACE: "Whose hand goes face down on a pile?",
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
    blocks = _choose_power(scene, plan, card, plan.pile)
    if plan.depth is not None:
        back = replace(plan, depth=None)
    else:
        back = Plan(plan.index, plan.pile if plan.target is not None else None)
    skip = Button("Lay it with no power", scene.tap("do", str(Plan(plan.index, plan.pile))))
    return [
        f"Your **{card_name(card)}** goes on {plan.pile.name}.",
        *blocks,
        row(skip, Button("Back", scene.tap("look", str(back)))),
    ]


def points(view: View, card: Card, pile: Pile) -> int:
    """What a card on a pile is worth to the view's own seat."""
    assert view.seat is not None
    return worth(card, pile, view.objectives, view.laws.values[view.seat])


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


def _choose_card(scene: Scene[View], page: int) -> list[Block]:
    view = scene.view
    pages = chunks([card_button(card, scene.tap("look", str(Plan(n)))) for n, card in enumerate(view.hand)], PAGE)
    blocks: list[Block] = ["**Your turn. Tap a card to lay it.**", *rows(pages[page], CARDS_ABREAST)]
    if len(pages) > 1:
        earlier = Button("Earlier cards", scene.tap("look", str(page - 1))) if page else None
        later = Button("More cards", scene.tap("look", str(page + 1))) if page + 1 < len(pages) else None
        blocks.append(row(earlier, later))
    alone = not view.deck and sum(seat.cards for seat in view.seats) == len(view.hand)
    if alone and len(view.hand) >= QUICK_FROM:
        quick = [
            Button(f"All on {pile.name}", scene.tap("do", f"all.{pile}")) for pile in view.seats[view.turn].may_lay_on
        ]
        blocks.append("Only you hold cards, so you can lay them all at once, without their powers.")
        # With a mission, the most points may not suit its holder at all.
        best = None if view.mission else Button("Each where it suits me", scene.tap("do", "all.best"), Tone.GOOD)
        blocks.append(row(best, *quick))
    return blocks


def _uses(view: View, card: Card, pile: Pile) -> list[Power]:
    """The legal uses of a power that would do something."""
    if card.rank in REACH and not view.piles[pile.opposite].size:
        return []
    return [m.power for m in view.moves if isinstance(m, Play) and m.power and (m.card, m.pile) == (card, pile)]


def _choose_pile(scene: Scene[View], plan: Plan) -> list[Block]:
    view = scene.view
    card, piles = view.hand[plan.index], view.seats[view.turn].may_lay_on
    blocks: list[Block] = [f"**Where does your {card_name(card)} go?**"]
    if scene.preferences.hints:
        hints = [f"{signed(points(view, card, pile))} for you in {pile.name}" for pile in piles]
        matters = any(points(view, card, pile) for pile in piles)
        nothing = "It scores nothing for you, though it may for others." if card.suit else "It scores nothing."
        blocks.append(f"{', '.join(hints)}." if matters else nothing)
        if any(_uses(view, card, pile) for pile in piles):
            blocks.append(small(POWERS_WITH_RUNS.get((view.rules.runs, card.rank), POWERS[card.rank])))
    buttons = [
        Button(
            pile.name, scene.tap("look" if _uses(view, card, pile) else "do", str(replace(plan, pile=pile))), Tone.MAIN
        )
        for pile in piles
    ]
    return [*blocks, row(*buttons, Button("Back", scene.tap("look", str(plan.index // PAGE))))]


def _choose_power(scene: Scene[View], plan: Plan, card: Card, pile: Pile) -> list[Block]:
    view, using = scene.view, replace(plan, power=True)
    with_runs = card.rank in REACH and view.rules.runs != "off"
    if card.rank == JOKER_RANK:
        return [POWERS[JOKER_RANK], row(Button("Make a free move", scene.tap("do", str(using)), Tone.GOOD))]
    if card.rank in ASK_TARGET and plan.target is None:
        verb = "look" if with_runs or card.rank == ACE else "do"
        targets = dict.fromkeys(power.target for power in _uses(view, card, pile) if power.target is not None)
        names = {seat: "Me" if seat == view.seat else scene.plain_names[seat] for seat in targets}
        buttons = [Button(names[n], scene.tap(verb, str(replace(using, target=n))), Tone.MAIN) for n in targets]
        return [ASK_TARGET[card.rank].format(other=pile.opposite.name), *rows(buttons, 3 if len(buttons) < 7 else 4)]
    if card.rank == ACE and plan.target is not None:
        buttons = [
            Button(f"Onto {onto.name}", scene.tap("do", str(replace(using, onto=onto))), Tone.MAIN) for onto in Pile
        ]
        return [f"Which pile does {scene.names[plan.target]}'s hand go on?", row(*buttons)]
    if with_runs:
        return _choose_run(scene, using, REACH[card.rank], view.piles[pile.opposite].cards or ())
    other = view.piles[pile.opposite]
    question = counted(
        other.size,
        "Move all of {other} onto it? That is just {top}.",
        "Move the top two cards of {other} onto it? The top one is {top}.",
    ).format(other=pile.opposite.name, top=card_name(other.top))
    return [question, row(Button("Take them", scene.tap("do", str(using)), Tone.GOOD))]


def _choose_run(scene: Scene[View], plan: Plan, reach: int, cards: Sequence[Card | None]) -> list[Block]:
    def run(depth: int, length: int) -> Choice:
        taken = cards[depth : depth + length]
        named = (
            ", ".join(map(card_name, taken))
            if length <= 3
            else f"{card_name(taken[0])} to {card_name(taken[-1])} ({length} cards)"
        )
        return Choice(f"{depth + 1}: {named}", str(replace(plan, depth=depth, length=length)))

    if scene.view.rules.runs == "fixed":
        length = min(reach, len(cards))
        choices = [run(depth, length) for depth in range(len(cards) - length + 1)]
    elif plan.depth is not None:
        choices = [run(plan.depth, length) for length in range(1, len(cards) - plan.depth + 1)]
    else:
        starts = [Choice(f"{n + 1}: {card_name(card)}", str(replace(plan, depth=n))) for n, card in enumerate(cards)]
        return [
            "Where does the run start? Cards are counted from the top.",
            *menus("First card", scene.tap("look"), starts),
        ]
    return ["Which cards are taken? They are counted from the top.", *menus("Take these", scene.tap("do"), choices)]
