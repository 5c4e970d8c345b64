"""Anomie's events in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.engine.anomie import events as ev
from bot.engine.anomie.joker.effects import Pile, Zone
from bot.engine.anomie.layout import Spot
from bot.engine.anomie.view import View
from bot.engine.cards import Card
from bot.show.anomie.proposal import steps, words_of
from bot.show.cards import card_list, card_name
from bot.show.scene import Scene
from bot.show.text import counted, listed, small

LAYS = (
    "**{name}** lays **{card}** on {pile}.",
    "**{name}** slides **{card}** onto {pile}.",
    "**{name}** drops **{card}** on {pile}.",
)


def narrate(scene: Scene[View], events: Iterable[ev.Event]) -> list[str]:
    lines = []
    for plain_lay, group in groupby(events, _plain_lay):
        run = list(group)
        if plain_lay and len(run) > 1:
            seat, pile = plain_lay
            cards = listed([f"**{card_name(event.card)}**" for event in run if isinstance(event, ev.Played)])
            lines.append(f"**{scene.names[seat]}** deals {cards} onto {pile.name}.")
        else:
            lines += [line for event in run for line in _tell(scene, event)]
    return lines


def _plain_lay(event: ev.Event) -> tuple[int, Pile] | None:
    """Several of these in a row, as when a last hand is laid all at once, are told in one sentence."""
    return (event.seat, event.pile) if type(event) is ev.Played else None


def _tell(scene: Scene[View], event: ev.Event) -> list[str]:
    names = scene.names
    match event:
        case ev.Played():
            return [_play(names, event)]
        case ev.Discarded(replaced=False):
            return [f"**{names[event.seat]}** has nothing to draw, and clings to the old objective."]
        case ev.Discarded(count=0):
            return [f"**{names[event.seat]}** has no objective to lose, and draws one."]
        case ev.Discarded():
            buried = counted(event.count, "their objective", "{n} objectives")
            return [f"**{names[event.seat]}** buries {buried} in {event.pile.name} and starts a new life."]
        case ev.Skipped():
            return [f"**{names[event.seat]}** sits this turn out."]
        case ev.Shown():
            return [f"👀 {shown(names, event)}"]
        case ev.Rolled(coin=True):
            return ["🪙 The coin lands heads." if event.value > 0 else "🪙 The coin lands tails."]
        case ev.Rolled():
            return [f"🎲 The die shows {event.value}."]
        case ev.Moved():
            return [small(counted(event.count, "{n} card moves.", "{n} cards move."))]
    return _joker(scene, event)


def _play(names: Sequence[str], event: ev.Played) -> str:
    name, card, pile, other = names[event.seat], card_name(event.card), event.pile.name, event.pile.opposite.name
    laid = f"**{name}** lays **{card}** on {pile}"
    match event:
        case ev.Jacked(cards=()) | ev.Queened(cards=()):
            return f"{laid} and reaches for {other}, but it is empty."
        case ev.Jacked():
            return f"🪝 {laid}, and the Jack drags {_taken(event.cards)} over from {other}."
        case ev.Queened():
            return (
                f"👸 {laid}. The Queen insists that **{names[event.victim]}** take {_taken(event.cards)} from {other}."
            )
        case ev.Kinged() if event.victim == event.seat:
            return f"👑 {laid}, and renounces their own objective."
        case ev.Kinged():
            return f"👑 {laid}. The King orders **{names[event.victim]}** to give up their objective."
        case ev.Aced():
            hand = f"**{names[event.victim]}**'s {counted(event.count, 'only card', '{n} cards')}"
            return f"💨 {laid}. The Ace sweeps {hand} face down onto {event.onto.name}."
        case ev.JokerLaid():
            return f"🃏 **{name}** plays a **Joker** for {pile}. Anything could happen."
        case ev.Played() if event.card.suit is None:
            return f"**{name}** lays a **Joker** on {pile}, and nothing comes of it."
    return LAYS[event.card.rank % len(LAYS)].format(name=name, card=card, pile=pile)


def _taken(cards: Sequence[Card | None]) -> str:
    seen = [card_name(card) for card in cards if card]
    hidden = len(cards) - len(seen)
    return listed(seen + [counted(hidden, "a face-down card", "{n} face-down cards")] * bool(hidden))


def _joker(scene: Scene[View], event: ev.Event) -> list[str]:
    names = scene.names
    match event:
        case ev.SpreeBegan():
            return [f"⏱️ **{names[event.seat]}** is off on a spree!"]
        case ev.Proposed() if event.proposal.panel.voters:
            return [f"**{names[event.proposal.seat]}** puts a move to the table."]
        case ev.VoteOpened():
            return ["The move goes to the vote."]
        case ev.Corrected():
            return ["🛡️ A moderator has corrected the effect, so the vote starts again."]
        case ev.GaveUp():
            return [f"**{names[event.seat]}**'s Joker lands without a sound, and does nothing."]
        case ev.Decided():
            return [_verdict(scene, event), *words_of(scene, event.proposal), *_outcome(scene, event)]
    return []


def _outcome(scene: Scene[View], event: ev.Decided) -> list[str]:
    told = steps(event.proposal.effects, scene.names, event.proposal.seat)
    return told if event.stands else [small(f"Refused: {line}") for line in told]


def _verdict(scene: Scene[View], event: ev.Decided) -> str:
    name = scene.names[event.proposal.seat]
    if event.by_moderator:
        how = "A moderator has ruled."
    else:
        how = f"{event.allowed} allowed and {event.objected} objected." if event.proposal.panel.voters else ""
    if event.stands:
        return f"✅ **{name}'s move stands.** {how}"
    then = counted(event.tries_left, "One try is left.", "{n} tries are left.")
    return f"❌ **{name}'s move is refused.** {how} {then if event.tries_left else 'The Joker does nothing.'}"


def shown(names: Sequence[str], sighting: ev.Shown) -> str:
    return f"Seen in {spot_name(names, sighting.spot)}: {card_list(sighting.cards)}"


def spot_name(names: Sequence[str], spot: Spot) -> str:
    if spot.seat is not None:
        return f"{names[spot.seat]}'s {'hand' if spot.zone is Zone.HAND else 'objectives'}"
    return {Zone.DECK: "the deck", Zone.GONE: "the cards out of the game", Zone.BACK: "where they were"}.get(
        spot.zone, spot.zone.name
    )
