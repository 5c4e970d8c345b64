"""The moves read so far. Several clauses often describe one move: "take the top three and put them in OUT"."""

from dataclasses import replace as amended

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import (
    MAX_TRANSFERS,
    Cards,
    Effects,
    Landing,
    MoveCards,
    Order,
    Take,
    Zone,
)
from bot.engine.anomie.joker.idioms import DECK
from bot.reader.grammar.clause import Clause, Context
from bot.reader.grammar.rules.places import PILE_ZONES
from bot.reader.grammar.rules.routes import TAKING
from bot.reader.reading import need
from bot.reader.things import Phrase


class MoveList:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.moves: list[MoveCards] = []
        self.in_sequence = False
        """Whether "then" has been said since the last move."""
        self.gathered = False
        """Whether cards have been gathered, and nothing yet done with them."""
        self.findable = context.topic is not None
        """Whether the cards last spoken of are still where they were."""

    def join(self, joint: str) -> None:
        self.in_sequence |= joint == "then"
        if joint == "stop":
            self.context = amended(self.context, before=None)

    def remark(self, names: Phrase, topic: Cards | None) -> None:
        """Words that are no move may say whom the next order is for, and which cards "it" is."""
        self.context = amended(self.context, last_named=names or self.context.last_named, spoken_to=names)
        if topic and not self.moves and not self.gathered:
            self.context, self.findable = amended(self.context, topic=topic), True

    def add(self, clause: Clause, effect: MoveCards | None) -> None:
        context, previous = self.context, self.moves[-1] if self.moves else None
        need(not self.gathered or clause.links.refers_back or _topic(effect) == context.topic)
        if effect is not None:
            if clause.links.amends or (clause.links.refers_back and context.lifted):
                del self.moves[len(self.moves) - (not self.gathered) :]
            elif clause.links.refers_back and not self.findable:
                # Once the cards have gone, "it" can only repeat the same move.
                need(effect == previous and not self.in_sequence)
            self._append(effect, again="again" in clause.marks)
        self.gathered = effect is None and clause.links.topic is not None
        self.findable = self.gathered or _stayed_put(effect)
        topic = clause.links.topic or _topic(effect) or context.topic
        self.context = amended(
            context,
            last_named=clause.named or context.last_named,
            topic=topic,
            lifted=_only_lifts(clause, effect),
            previous=self.moves[-1] if self.moves else None,
            before=clause,
            spoken_to=clause.named if "you" in clause.marks else context.spoken_to,
        )
        self.in_sequence = False

    def _append(self, effect: MoveCards, again: bool) -> None:
        previous = self.moves[-1] if self.moves else None
        if effect == previous and not (self.in_sequence or again):
            return
        if previous:
            if self._at_once(previous, effect):
                self.moves[-1] = MoveCards(previous.transfers + effect.transfers)
                return
            self.moves[-1] = _not_redrawn(previous, effect)
        self.moves.append(effect)

    def _at_once(self, first: MoveCards, second: MoveCards) -> bool:
        """Whether two moves are halves of one, as in "I take Jo's hand and give her mine"."""
        transfers = first.transfers + second.transfers
        if len(second.transfers) > 1 or len(transfers) > MAX_TRANSFERS:
            return False
        last, (added,) = first.transfers[-1], second.transfers
        if added.cards.place.zone is Zone.DECK and last.cards == Cards(added.to) and len(first.transfers) == 1:
            # Old cards out and new ones in, unless the old ones could be drawn again.
            return last.to.zone is not Zone.DECK
        zones = {place.zone for transfer in transfers for place in (transfer.cards.place, transfer.to)}
        sources = [transfer.cards.place for transfer in transfers]
        # In "I get Jo's hand, Jo gets Sam's and Sam gets mine", the second only refills what the first emptied.
        refills = added.to.who and added.to == last.cards.place and not self.in_sequence
        if len(set(sources)) < len(sources) or not (refills or added.cards.place in (t.to for t in first.transfers)):
            return False
        if zones <= set(PILE_ZONES):
            return not self.in_sequence
        return zones in ({Zone.HAND}, {Zone.OBJECTIVES}) and added.cards.take is Take.ALL

    def effects(self) -> Effects:
        need(self.moves and not self.gathered)
        return tuple(self.moves)


def _only_lifts(clause: Clause, effect: MoveCards | None) -> bool:
    """Whether cards are taken up with no word of where they go, so that the next clause may say."""
    if not effect or len(effect.transfers) > 1:
        return False
    (transfer,) = effect.transfers
    promoted = transfer.to.zone is Zone.OBJECTIVES and transfer.cards.place.zone is not Zone.OBJECTIVES
    sent = any(role.preposition in ("to", "into", "under", "as") for role in clause.roles)
    return clause.verb in TAKING and not (sent or promoted)


def _not_redrawn(first: MoveCards, second: MoveCards) -> MoveCards:
    """Cards put back "in the deck" before their holder draws new ones go under it."""
    returned, drawn = first.transfers[0], second.transfers[0]
    redrawn = returned.to == drawn.cards.place == DECK and drawn.to == returned.cards.place
    if redrawn and returned.landing is Landing.TOP:
        return MoveCards((replace(returned, landing=Landing.BOTTOM), *first.transfers[1:]))
    return first


def _topic(effect: MoveCards | None) -> Cards | None:
    return effect.transfers[0].cards if effect else None


def _stayed_put(effect: MoveCards | None) -> bool:
    """Whether the cards of this effect can be found again by the same description."""
    return effect is not None and all(
        transfer.to.zone is Zone.BACK
        and (
            transfer.cards == Cards(transfer.cards.place)
            or (transfer.order is Order.SHUFFLED and transfer.cards.take is Take.ALL)
        )
        for transfer in effect.transfers
    )
