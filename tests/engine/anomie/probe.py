"""Playing Anomie at random, Jokers included, and redealing what a seat cannot see."""

from collections import Counter
from itertools import chain

from msgspec.structs import replace

from bot.engine.anomie import moves as mv
from bot.engine.anomie.events import Corrected, Decided, Fired, HouseRuled
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.engine.anomie.joker.effects import Cards, Party, Take
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.layout import Piece
from bot.engine.anomie.missions import Mission
from bot.engine.cards import JOKER
from tests.engine import probe, strategies
from tests.engine.support import is_legal

EVERYONE_PICKS = idioms.move(Cards(idioms.hand(Party.EACH), Take.PICKED, 2, picker=Party.OWNER), idioms.DECK)
"""Generated effects seldom make anyone pick."""


class Probe(probe.Probe):
    talk = (mv.Summon,)
    asks_everyone = (Corrected, Decided, mv.House, mv.Claim)

    def __init__(self, draw):
        self.ideas = (*draw(strategies.effects), EVERYONE_PICKS, fx.When((EVERYONE_PICKS,), times=2))

    def unlisted_moves(self, game, rng):
        return [unlisted_move(game, rng, self.ideas)]

    def next_move(self, game, rng):
        return next_move(game, rng, self.ideas)

    def census(self, game):
        return census(game)

    def pack(self, game):
        return game.state.rules.pack(game.seats)

    def eventful(self, game):
        return bool(game.joker or game.firing)

    def check_secrets(self, game, seat, move, rng, events):
        twin = redeal_anomie(game, seat, rng)
        twin.state.adjustments = ()
        twin.state.standings = {viewer: seen for viewer, seen in game.state.standings.items() if viewer == seat}
        twin.state.glimpses = tuple(glimpse for glimpse in game.state.glimpses if glimpse[0] == seat)
        if joker := twin.joker:
            joker.ballots = {voter: rng.choice(list(mv.Ballot)) for voter in joker.ballots}
            if joker.stage is Stage.SPREE and seat != joker.seat:
                joker.proposal = replace(joker.proposal, effects=())
        assert in_sight(twin, seat) == in_sight(game, seat)
        assert twin.prompts() == game.prompts()
        if game.state.rules.runs != "any":
            assert twin.legal_moves(seat) == game.legal_moves(seat)

        def keep(piece):
            """What the seat remembers, the card being laid, and what a King would pass over."""
            laid = isinstance(move, mv.Play) and piece.card == move.card
            return piece.known_to(seat) or laid or (isinstance(move, mv.Discard) and piece.card == JOKER)

        twin, original = redeal_anomie(game, seat, rng, keep), game.copy()
        assert twin.view(seat) == game.view(seat)
        if isinstance(move, mv.Pick) or (isinstance(move, mv.Discard) and game.victim is None):
            return
        for pile, pieces in original.state.layout.piles.items():
            # A Jack or Queen shows the face-up cards that it takes, even from a shuffled pile.
            if any(not piece.face_down and not piece.known_to(seat) for piece in pieces):
                twin.state.layout.piles[pile] = list(pieces)
        if isinstance(move, mv.Play) and not is_legal(twin, move):
            # Laying a forbidden card shows that the hand held nothing else.
            assert any(isinstance(rule.effect, fx.Forbid) for rule in game.state.laws.standing)
            return
        made = original.play(move)
        ours, theirs = _until_it_stands(made), _until_it_stands(twin.play(move))
        assert ours == theirs
        if not game.joker and ours == made and in_sight(original, seat) == in_sight(twin, seat):
            assert remembered(original, seat) == remembered(twin, seat)


def _until_it_stands(events):
    """What an allowed Joker or a rule then does is meant to depend on the cards."""
    for index, event in enumerate(events):
        if isinstance(event, Fired | HouseRuled) or (isinstance(event, Decided) and event.stands):
            return events[: index + 1]
    return events


def census(game):
    """Every card, wherever it is, less those that Jokers made."""
    layout = game.state.layout
    cards = Counter(piece.card for piece in chain(layout.in_play(), layout.gone))
    cards.update([game.joker.card] if game.joker and game.joker.card else [])
    cards.subtract(layout.made)
    return cards


def unlisted_move(game, rng, ideas):
    """Free text or a moderator's move, which may or may not be legal now."""
    seat = rng.randrange(game.seats)
    effects = tuple(rng.choices(ideas, k=rng.choice((1, 1, 2))))
    if game.joker and rng.random() < 0.9:
        seat = game.joker.seat
    voters = tuple(other for other in range(game.seats) if other != seat and rng.random() < 0.5)
    panel = mv.Panel(voters, held=rng.random() < 0.3)
    if not game.joker:
        dare = rng.choice([dare.number for dare in game.state.laws.standing] or [0])
        return (
            mv.Claim(seat, dare, rng.randrange(game.seats), mv.Panel(voters)) if game.state.laid else mv.House(effects)
        )
    drafts = [mv.Propose(seat, effects, panel), mv.Go(seat, panel), *[mv.Add(seat, effects)] * 2, mv.Undo(seat)]
    if game.joker.stage in (Stage.HELD, Stage.VOTE) or rng.random() < 0.1:
        return rng.choice(
            [mv.Correct(effects), mv.Ruling(rng.choice(list(mv.Verdict))), mv.Summon((seat + 1) % game.seats)]
        )
    return rng.choice(drafts)


def next_move(game, rng, ideas=()):
    """Any legal move, leaning towards Jokers' powers if there are `ideas` for them."""
    if ideas and (game.joker or game.state.laws.standing or not game.state.laid):
        for _ in range(
            8 if not game.state.laid or (game.joker and game.joker.stage in (Stage.DRAFT, Stage.SPREE)) else 1
        ):
            if rng.random() < 0.3 and is_legal(game, move := unlisted_move(game, rng, ideas)):
                return move
    seat = rng.choice(game.prompts()).seat
    # Listing every run of a long pile is slow.
    moves = game.legal_moves(seat) if rng.random() < 0.2 else game._moves(seat, runs="off")
    jokers = [move for move in moves if isinstance(move, mv.Play) and move.card == JOKER and move.power]
    return rng.choice(jokers if jokers and ideas else moves)


def out_of_sight(game, seat):
    """Each (list, index) that RULES.md hides from a seat, judged without the engine's own tracking."""
    state, layout = game.state, game.state.layout
    closed = [layout.deck, layout.gone]
    closed += [held for other, held in enumerate(layout.objectives) if other != seat]
    closed += [hand for other, hand in enumerate(layout.hands) if other not in {seat, *state.laws.open_hands}]
    slots = [(pieces, depth) for pieces in closed for depth in range(len(pieces))]
    return slots + [
        (pieces, depth)
        for pieces in layout.piles.values()
        for depth, piece in enumerate(pieces)
        if piece.face_down or (depth and not state.rules.open_piles)
    ]


def redeal_anomie(game, seat, rng, keep=lambda piece: False):
    """A twin with other missions and dice, in which the cards out of a seat's sight are dealt again."""
    twin = game.copy()
    twin.seed = rng.getrandbits(64)
    twin.missions = tuple(
        mission if other == seat else rng.choice(list(Mission)) for other, mission in enumerate(game.missions)
    )
    slots = [(pieces, depth) for pieces, depth in out_of_sight(twin, seat) if not keep(pieces[depth])]
    objectives = set(map(id, twin.state.layout.objectives))
    slots.sort(key=lambda slot: id(slot[0]) not in objectives)
    cards = rng.sample([pieces[depth].card for pieces, depth in slots], len(slots))
    for pieces, depth in slots:
        card = next(card for card in cards if card != JOKER or id(pieces) not in objectives)
        cards.remove(card)
        pieces[depth] = Piece(card, pieces[depth].known, pieces[depth].face_down)
    return twin


def in_sight(game, seat):
    return replace(game.view(seat), memory=None)


def remembered(game, seat):
    """Which cards a seat's memory puts in each place."""
    memory = game.view(seat).memory
    places = (*memory.piles.values(), memory.deck, *memory.hands, *memory.objectives, memory.gone)
    return [Counter(filter(None, cards)) for cards in places]
