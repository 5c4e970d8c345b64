"""Setting up tables, playing them at random, and redealing what a seat cannot see."""

from collections import Counter
from contextlib import contextmanager
from itertools import chain

import pytest
from msgspec.structs import replace

from bot.engine.anomie import moves as mv
from bot.engine.anomie.game import Anomie
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.layout import Piece
from bot.engine.anomie.missions import Mission
from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.moves import Finish, Intent, Signal
from bot.engine.cards import JOKER
from bot.engine.errors import IllegalMoveError
from bot.games import presenters
from bot.show.refusals import foul_sentence


@contextmanager
def fouling(phrase):
    """Expect an illegal move, and this phrase in what its player would be told."""
    with pytest.raises(IllegalMoveError) as refusal:
        yield
    assert phrase in foul_sentence(refusal.value.foul, presenters().values())


def split(seats):
    """Turn "7H 2C | KS" into [["7H", "2C"], ["KS"]]."""
    return [cards.split() for cards in seats.split("|")]


def anomie(hands, objectives="7H | 9C | 4S | 10D", deck="", in_="", out="", seed=0, **options):
    position = {"hands": split(hands), "objectives": split(objectives)}
    position |= {"deck": deck.split(), "in": in_.split(), "out": out.split()}
    return Anomie(len(position["hands"]), options, seed, position)


def bleeder(hands, **options):
    return Bleeder(4, options, position={"hands": split(hands)})


def play(game, *moves):
    """Make moves, written or not, and return the last one's events."""
    return [game.play(game.parse_move(str(move))) for move in moves][-1]


def free_move(game, *effects, pile="out"):
    """The seat to move lays a Joker, and with no voters it stands."""
    seat = game.view().turn
    return play(game, f"{seat} play JOKER {pile} free", mv.Propose(seat, effects))


def where(game):
    """An Anomie position written as `anomie` takes it."""
    position = game.report()["position"]
    held = {key: " | ".join(" ".join(cards) for cards in position.pop(key)) for key in ("hands", "objectives")}
    position["in_"] = position.pop("in")
    return {key: " ".join(text.split()) for key, text in held.items()} | {
        key: " ".join(cards) for key, cards in position.items()
    }


def state_of(game):
    return {name: value for name, value in vars(game).items() if not name.startswith("_")}


def census(game):
    """Every card, wherever it is, less those that Jokers made."""
    if isinstance(game, Bleeder):
        return Counter(chain(*game.hands, game.laid.values(), *(reveal.cards for reveal in game.reveals)))
    layout = game.state.layout
    cards = Counter(piece.card for piece in chain(layout.in_play(), layout.gone))
    cards[JOKER] += game.joker is not None
    cards.subtract(layout.made)
    return cards


def unlisted_move(game, rng, ideas):
    """Talk, free text or a moderator's move, which may or may not be legal now."""
    seat = rng.randrange(game.seats)
    if isinstance(game, Bleeder):
        return Finish(seat) if rng.random() < 0.2 else Signal(seat, rng.choice(list(Intent)))
    effects = tuple(rng.choices(ideas, k=rng.choice((1, 1, 2))))
    if game.joker and rng.random() < 0.9:
        seat = game.joker.seat
    voters = tuple(other for other in range(game.seats) if other != seat and rng.random() < 0.5)
    panel = mv.Panel(voters, held=rng.random() < 0.3)
    drafts = [mv.Propose(seat, effects, panel), mv.Go(seat, panel), mv.Add(seat, effects)]
    if (game.joker and game.joker.stage in (Stage.HELD, Stage.VOTE)) or rng.random() < 0.1:
        return rng.choice(
            [mv.Correct(effects), mv.Ruling(rng.choice(list(mv.Verdict))), mv.Summon((seat + 1) % game.seats)]
        )
    return rng.choice(drafts)


def is_legal(game, move):
    try:
        game.copy().play(move)
    except IllegalMoveError:
        return False
    return True


def next_move(game, rng, ideas=()):
    """Any legal move, leaning towards Jokers' powers if there are `ideas` for them."""
    joker = getattr(game, "joker", None)
    if ideas and (joker or isinstance(game, Bleeder)):
        for _ in range(8 if joker and joker.stage in (Stage.DRAFT, Stage.SPREE) else 1):
            if rng.random() < 0.3 and is_legal(game, move := unlisted_move(game, rng, ideas)):
                return move
    seat = rng.choice(game.prompts()).seat
    if isinstance(game, Bleeder):
        return rng.choice(game.legal_moves(seat))
    # Listing every run of a long pile is slow.
    moves = game.legal_moves(seat) if rng.random() < 0.2 else game._moves(seat, runs="off")
    jokers = [move for move in moves if isinstance(move, mv.Play) and move.card == JOKER and move.power]
    return rng.choice(jokers if jokers and ideas else moves)


def redeal_bleeder(game, seat, rng, keep=()):
    """A twin with other seats' cards dealt again, and the card that stands in for each."""
    hidden = [
        card
        for other, hand in enumerate(game.hands)
        for card in (*hand, game.laid.get(other))
        if other != seat and card and card not in keep
    ]
    stand_in = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    twin = game.copy()
    twin.seed, twin._prognosis = rng.getrandbits(64), None
    twin.hands = [sorted(stand_in.get(card, card) for card in hand) for hand in game.hands]
    twin.laid = {other: stand_in.get(card, card) for other, card in game.laid.items()}
    return twin, stand_in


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
