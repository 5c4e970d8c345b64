"""The piles, the seats and the Joker rules in force."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.engine.anomie.joker.effects import HandSize, HouseRule, Pile
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.state import Decree, Laws
from bot.engine.anomie.view import PileView, SeatView, View
from bot.engine.cards import JOKER_RANK, QUEEN
from bot.show.anomie import pictures
from bot.show.anomie.effects import describe
from bot.show.anomie.proposal import before_the_table, words_of
from bot.show.cards import card_list, card_name
from bot.show.scene import Scene
from bot.show.screen import Block, Picture
from bot.show.text import cards_count, counted, listed, paragraphs, small

DECREES_LISTED = 8
HOUSE_RULES_LENGTH = 1000
"""Characters, shared between them."""
CROWDED = 3000
"""Characters of table and proposal together, beyond which a message might have to be cut."""
JOKER_STAGES = {
    Stage.DRAFT: "🃏 **{name}** is thinking up a move.",
    Stage.SPREE: "🃏 **{name}** is on a spree.",
    Stage.PICK: "🃏 Cards are being picked for **{name}**'s move.",
}


def board(scene: Scene[View]) -> list[Block]:
    view = scene.view
    if view.joker and (vote := before_the_table(scene, view.joker)):
        # During a vote, the proposal replaces the picture.
        return [*paragraphs(table_beside(scene, vote), vote)]
    rules = [
        "A house rule is in force."
        if isinstance(d.effect, HouseRule)
        else describe(d.effect, scene.plain_names, d.proposal.seat)
        for d in _standing(view.laws)
    ] + _closures(view, scene.plain_names)
    alt = f"The IN pile, the deck, the OUT pile and {len(view.seats)} seats. The text gives the same details."
    picture = Picture("board", alt, partial(pictures.board, view, scene.plain_names, rules))
    # On a plain turn, the line that names who is awaited says it all.
    unusual = [whose_move(scene)] if view.joker or view.victim is not None else []
    return [picture, *paragraphs([*table(scene), *in_force(scene)], unusual)]


def table(scene: Scene[View]) -> list[str]:
    view = scene.view
    seats = ", ".join(_seat(name, seat) for name, seat in zip(scene.names, view.seats, strict=True))
    order = " Play runs backwards." if view.direction < 0 else ""
    piles = [_pile(pile, view.piles[pile]) for pile in Pile]
    hands = "Deck: {deck}. Hands: {seats}." if view.deck else "The deck is empty, so these hands are the last: {seats}."
    return [*piles, small(hands.format(deck=cards_count(view.deck), seats=seats) + order)]


def table_beside(scene: Scene[View], vote: list[str]) -> list[str]:
    """Voters must see the exact effect whole, so a long proposal takes the table's place."""
    lines = table(scene)
    return lines if sum(map(len, [*lines, *vote])) <= CROWDED else []


def _pile(pile: Pile, view: PileView) -> str:
    if not view.size:
        return f"**{pile.name}** is empty."
    hidden = f" ({view.face_down} face down)" if view.face_down else ""
    if view.cards is not None:
        return f"**{pile.name}:** {cards_count(view.size)}{hidden}.\n" + small(f"From the top: {card_list(view.cards)}")
    return f"**{pile.name}:** {cards_count(view.size)}{hidden}, {card_name(view.top)} on top."


def _seat(name: str, seat: SeatView) -> str:
    notes = [card_list(seat.open_hand)] if seat.open_hand else []
    notes += [f"{seat.objectives} objectives"] if seat.objectives != 1 else []
    notes += [counted(seat.skips, "misses a turn", "misses {n} turns")] if seat.skips else []
    notes += [counted(seat.extra_turns, "has an extra turn", "has {n} extra turns")] if seat.extra_turns else []
    notes += [f"must lay on {seat.may_lay_on[0].name}"] if len(seat.may_lay_on) == 1 else []
    return f"{name} ({'; '.join([str(seat.cards), *notes])})"


def in_force(scene: Scene[View]) -> list[str]:
    laws = scene.view.laws
    # The engine does not enforce a house rule, so players need its words in view.
    house_rules = [decree.proposal for decree in laws.decrees if isinstance(decree.effect, HouseRule)]
    kept = house_rules[-DECREES_LISTED:]
    honour = [" ".join(words_of(scene, rule, HOUSE_RULES_LENGTH // len(kept))) for rule in kept]
    others = Counter(
        describe(decree.effect, scene.names, decree.proposal.seat)
        for decree in _standing(laws)
        if not isinstance(decree.effect, HouseRule)
    )
    earlier = max(len(others) + len(kept) - DECREES_LISTED, 0)
    lines = [f"📜 {rule}" + (f" (×{times})" if times > 1 else "") for rule, times in others.items()][earlier:]
    lines += [f"📜 On your honour: {words or 'a house rule.'}" for words in honour]
    if unlisted := earlier + len(house_rules) - len(kept):
        lines.insert(0, counted(unlisted, "📜 One earlier rule also holds.", "📜 {n} earlier rules also hold."))
    if {QUEEN, JOKER_RANK} <= laws.powerless:
        lines.append("📜 Queens and Jokers have no power now.")
    return [small("\n".join(dict.fromkeys(lines)))] if lines else []


def _standing(laws: Laws) -> list[Decree]:
    """Without any hand size that a later one has replaced."""
    return [d for d in laws.decrees if not isinstance(d.effect, HandSize) or d.effect.size in laws.hand_sizes]


def _closures(view: View, names: Sequence[str]) -> list[str]:
    """For the picture. The text has these beside each seat."""
    lines = []
    for pile in Pile:
        bound = [name for name, seat in zip(names, view.seats, strict=True) if seat.may_lay_on == (pile,)]
        if bound:
            lines.append(f"{'Everyone' if len(bound) == len(names) else listed(bound)} must lay on {pile.name}.")
    return lines


def whose_move(scene: Scene[View]) -> str:
    view = scene.view
    if view.joker:
        return JOKER_STAGES.get(view.joker.stage, "🃏 **{name}**'s move is before the table.").format(
            name=scene.names[view.joker.seat]
        )
    if view.victim is not None:
        return f"**{scene.names[view.victim]}** picks a pile for their old objective."
    return f"It is **{scene.names[view.turn]}**'s turn."
