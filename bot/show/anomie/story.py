"""Anomie's events in words, and where the channel's story breaks into posts."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import assert_never

from bot.engine.anomie import events as ev
from bot.engine.anomie.joker.effects import HouseRule, Pile, Zone
from bot.engine.anomie.joker.parts import nested
from bot.engine.anomie.layout import Spot
from bot.engine.anomie.view import View
from bot.engine.cards import Card
from bot.show.anomie.effects import tell
from bot.show.anomie.proposal import author_of, in_full, in_short, words_of
from bot.show.cards import card_list, card_name
from bot.show.language import N_, _
from bot.show.scene import Scene
from bot.show.text import counted, listed, small

_PLACES = {Zone.DECK: N_("the deck"), Zone.GONE: N_("out of the game"), Zone.BACK: N_("where they were")}
_STORY_LINES = 13
_LINES_TAKEN = {
    **dict.fromkeys((ev.Proposed, ev.Voted), 0),
    **dict.fromkeys((ev.Jacked, ev.Queened, ev.Kinged, ev.Aced, ev.Fired, ev.Tested, ev.HouseRuled), 2),
    ev.Decided: 4,
}
"""About how many lines an event takes on a phone, where that is not one."""
# Translators: what a computer player says when its Joker stands, and when an Ace buries its hand.
_REMARKS = {
    ev.Decided: (N_("I checked the rules. There are none."), N_("Nothing personal."), N_("I have been saving that.")),
    ev.Aced: (N_("I was using those."), N_("This is going in my log."), N_("I prefer to travel light.")),
}


def narrate(scene: Scene[View], events: Iterable[ev.Event]) -> list[str]:
    lines = []
    for plain_lay, run in groupby(events, _plain_lay):
        if plain_lay:
            cards = [event.card for event in run if isinstance(event, ev.Played)]
            lines.append(_laid(scene.names[plain_lay[0]], cards, plain_lay[1]))
        else:
            lines += [line for event in run for line in (*_tell(scene, event), *_remark(scene, event))]
    return lines


def headline(scene: Scene[View], event: ev.Event) -> str:
    """One line, without any typed words."""
    if isinstance(event, ev.Decided):
        told = in_short(scene, event.proposal) if event.stands else []
        return " ".join([_verdict(scene, event), *told[:2], *["…"] * (len(told) > 2)])
    return (isinstance(event, ev.Played) and _power(scene.names, event)) or _tell(scene, event)[0]


def opens_post(scene: Scene[View], events: Sequence[ev.Event], earlier: Sequence[ev.Event]) -> bool:
    """A post holds one Joker, or a round of plays, or as much of a round as fits a phone above the board."""
    if not any(isinstance(e, ev.Played) or (isinstance(e, ev.Decided) and e.proposal.claim) for e in events):
        return False
    view = scene.view
    room = _STORY_LINES // 2 if view.rules.open_piles and view.rules.decks > 1 else _STORY_LINES
    return (
        any(isinstance(event, ev.JokerLaid) for event in (*earlier, *events))
        or sum(isinstance(event, ev.Played) for event in earlier) >= len(view.seats)
        or sum(_LINES_TAKEN.get(type(event), 1) for event in (*earlier, *events)) > room
    )


def _plain_lay(event: ev.Event) -> tuple[int, Pile] | None:
    """Several of these in a row, as when a last hand is laid all at once, are told in one sentence."""
    return (event.seat, event.pile) if type(event) is ev.Played else None


def _laid(name: str, cards: Sequence[Card], pile: Pile) -> str:
    return _("**{name}** lays {cards} on {pile}.").format(name=name, cards=_cards(cards), pile=pile.name)


def _tell(scene: Scene[View], event: ev.Event) -> list[str]:
    names = scene.names
    match event:
        case ev.Played():
            return [_play(names, event)]
        case ev.Discarded():
            return [_discard(event).format(name=names[event.seat], pile=event.pile.name)]
        case ev.Skipped() | ev.Restocked():
            return [_own_turn(event).format(name=names[event.seat])]
        case ev.Shown():
            return [f"👀 {shown(names, event)}"]
        case ev.Rolled():
            coin = "🪙 " + (_("Heads!") if event.value > 0 else _("Tails!"))
            return [coin if event.coin else "🎲 " + _("The die shows {number}.").format(number=event.value)]
        case ev.Moved():
            return [small(counted(event.count, "{n} card moves.", "{n} cards move."))]
        case ev.Corrected():
            return ["🛡️ " + _("A moderator has corrected the effect, so the vote starts again.")]
        case ev.GaveUp():
            return [_("**{name}**'s Joker does nothing.").format(name=names[event.seat])]
        case ev.Decided():
            told = in_short(scene, event.proposal)
            outcome = told if event.stands else map(small, told)
            return [_verdict(scene, event), *words_of(scene, event.proposal), *outcome]
        case ev.HouseRuled():
            # The board under it has the effect, so the story gives the words where there are any.
            words = " ".join(words_of(scene, event.proposal)) or in_full(event.proposal.effects)
            return ["📜 " + _("House rule: {words}").format(words=words)]
        case ev.Fired() if any(isinstance(effect, HouseRule) for effect in nested(event.proposal.effects)):
            return [tell(event, names), *words_of(scene, event.proposal)]
        case ev.Fired() | ev.Tested() | ev.Chose() | ev.ScoresShown() | ev.Lapsed():
            return [tell(event, names)]
        case ev.Proposed() | ev.Voted():
            # The board shows these while they last.
            return []
    assert_never(event)


def _remark(scene: Scene[View], event: ev.Event) -> list[str]:
    """A computer speaks at the first big moment of each kind, and only of what everyone has seen."""
    if _speaker(event) is None:
        return []
    alike = ((move, each) for move, events in scene.moves() for each in events if type(each) is type(event))
    for move, each in alike:
        lines = _REMARKS[type(each)]
        if (seat := _speaker(each)) is not None and (said := scene.at(move).remark(seat, _(lines[move % len(lines)]))):
            return said if each is event else []
    return []


def _speaker(event: ev.Event) -> int | None:
    if isinstance(event, ev.Decided):
        return event.proposal.seat if event.stands and not event.proposal.claim else None
    return event.victim if isinstance(event, ev.Aced) and event.count > 1 else None


def _own_turn(event: ev.Skipped | ev.Restocked) -> str:
    if isinstance(event, ev.Skipped):
        return _("**{name}** misses a turn.")
    return counted(
        event.count, "**{name}** draws a card that was set aside.", "**{name}** draws {n} cards that were set aside."
    )


def _play(names: Sequence[str], event: ev.Played) -> str:
    name, pile = names[event.seat], event.pile
    if isinstance(event, ev.JokerLaid):
        sentence = _("**{name}** plays {card} as a **Joker** for {pile}!")
        sentence = sentence if event.card.suit else _("**{name}** plays a **Joker** for {pile}!")
        return "🃏 " + sentence.format(name=name, card=card_name(event.card), pile=pile.name)
    return f"{_laid(name, [event.card], pile)} {_power(names, event)}".rstrip()


def _power(names: Sequence[str], event: ev.Played) -> str:
    other = event.pile.opposite.name
    match event:
        case ev.Jacked() if event.cards:
            return "🪝 " + _("It pulls {cards} from {pile}.").format(cards=_cards(event.cards), pile=other)
        case ev.Queened() if event.cards:
            sentence = _("**{name}** picks up {cards}.")
            return "👸 " + sentence.format(name=names[event.victim], cards=_cards(event.cards))
        case ev.Kinged():
            return "👑 " + _("**{name}** needs a new objective.").format(name=names[event.victim])
        case ev.Aced():
            sentence = counted(
                event.count,
                "**{name}**'s only card is buried in {pile}.",
                "**{name}**'s {n} cards are buried in {pile}.",
            )
            return "💨 " + sentence.format(name=names[event.victim], pile=event.onto.name)
    return ""


def _discard(event: ev.Discarded) -> str:
    if not event.replaced:
        return _("**{name}** has nothing to draw, and keeps the old one.")
    if not event.count:
        return _("**{name}** draws one.")
    return counted(event.count, "**{name}** buries the old one in {pile}.", "**{name}** buries {n} old ones in {pile}.")


def _cards(cards: Sequence[Card | None]) -> str:
    seen = [card_name(card) for card in cards if card]
    hidden = len(cards) - len(seen)
    return listed(seen + [counted(hidden, "a face-down card", "{n} face-down cards")] * bool(hidden))


def _verdict(scene: Scene[View], event: ev.Decided) -> str:
    claim = event.proposal.claim
    if claim:
        verdict = _("**{name}'s claim stands.**") if event.stands else _("**{name}'s claim is refused.**")
    else:
        verdict = _("**{name}'s move stands.**") if event.stands else _("**{name}'s move is refused.**")
    name = scene.names[claim.seat] if claim else author_of(scene, event.proposal)
    sentences = ["✅" if event.stands else "❌", verdict.format(name=name)]
    if event.by_moderator:
        sentences.append(_("A moderator has ruled."))
    elif event.proposal.panel.voters:
        sentences += _hands_shown(scene, event)
    if not event.stands and not claim:
        sentences.append(tries_left(event.tries_left) if event.tries_left else _("The Joker does nothing."))
    return " ".join(sentences)


def _hands_shown(scene: Scene[View], verdict: ev.Decided) -> list[str]:
    computers = [seat for seat in verdict.allowers if seat in verdict.proposal.panel.computers]
    people, against = len(verdict.allowers) - len(computers), [scene.names[seat] for seat in verdict.objectors]
    told = {
        counted(people, "{n} allowed it.", "{n} allowed it."): people,
        counted(len(computers), "A computer saw one plain move.", "{n} computers saw one plain move."): computers,
        counted(len(against), "{names} objected.", "{names} objected.").format(names=listed(against)): against,
    }
    return [sentence for sentence, anyone in told.items() if anyone] or [_("Nobody took a side.")]


def tries_left(tries: int) -> str:
    return counted(tries, "One try is left.", "{n} tries are left.")


def shown(names: Sequence[str], sighting: ev.Shown) -> str:
    place = spot_name(names, sighting.spot)
    return _("Seen ({place}): {cards}").format(place=place, cards=card_list(sighting.cards))


def spot_name(names: Sequence[str], spot: Spot) -> str:
    if spot.seat is not None:
        place = _("{name}'s hand") if spot.zone is Zone.HAND else _("{name}'s objectives")
        return place.format(name=names[spot.seat])
    return _(_PLACES[spot.zone]) if spot.zone in _PLACES else spot.zone.name
