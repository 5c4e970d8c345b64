"""Compares what Discord was sent with a replay of the database. It uses none of the bot's delivery code."""

import math
import re
from collections import defaultdict
from itertools import islice

from bot.domain.tables import News, Notice, Status
from bot.engine.anomie.events import Played
from bot.engine.anomie.game import Anomie
from bot.engine.bleeder.game import Bleeder
from bot.engine.bleeder.patient import Reveal
from bot.engine.bleeder.view import FinishedEarly
from bot.engine.cards import PACK
from tests.chaos.people import MOVES
from tests.chaos.screens import cards_anywhere_in, cards_in, cards_listed, offering, plays_in
from tests.loopback.interactions import TOKEN_PREFIX

GAMES = {game.name: game for game in (Anomie, Bleeder)}
LOCKED_IN = re.compile(r"turn (\d+) of.*locked in (\S+)", re.DOTALL)
BROKEN_EMOJI = re.compile(r"(?<!<):\w+_[0-9a-f]{8}:")
TUNE = re.compile(r"tune\d+")


class Replay:
    def __init__(self, state, seed, log):
        self.state = state
        self.game = GAMES[state.game](len(state.seats), state.setup.options, seed, rules=state.rules)
        self.plays = []
        """Every card played in the open, in order."""
        self.laid = defaultdict(list)
        """By seat: Bleeder's cards, from when they were locked in."""
        self.known_from = defaultdict(dict)
        """By user, or None for everyone: how long the log was when they could first know each card."""
        self._seen = {seat: set() for seat in (None, *state.sat.values())}
        latecomers = {line.user for line in log if isinstance(line, Notice) and line.news is News.TOOK_OVER}
        self._seated = state.sat.keys() - latecomers
        self._learn(0, ())
        for length, line in enumerate(log, 1):
            self._learn(length, self._notice(line) if isinstance(line, Notice) else self._move(line))

    def may_know(self, user, card, length):
        return min(self.known_from[reader].get(card, math.inf) for reader in (user, None)) <= length

    def _notice(self, notice):
        if notice.news in (News.LEFT, News.REMOVED):
            self._seated.discard(notice.user)
        elif notice.news in (News.RETURNED, News.TOOK_OVER):
            self._seated.add(notice.user)
        return ()

    def _move(self, line):
        seat, verb, *rest = line.split()
        self.laid[seat] += rest[:1] if verb == "play" else []
        events = self.game.play(self.game.parse_move(line))
        for event in events:
            cards = event.cards if isinstance(event, Reveal) else [event.card] if isinstance(event, Played) else []
            self.plays += map(str, cards)
            for reveal in event.reveals if isinstance(event, FinishedEarly) else ():
                self.plays += sorted(map(str, reveal.cards))
        return events

    def _learn(self, length, events):
        for seat, seen in self._seen.items():
            seen.update(map(str, PACK if self.game.over else self._held(seat)))
        self._seen[None] |= cards_in(repr(events))
        # Whoever takes over a seat may know all that it has seen.
        for user in (None, *self._seated):
            for card in self._seen[self.state.sat.get(user)]:
                self.known_from[user].setdefault(card, length)

    def _held(self, seat):
        if isinstance(self.game, Bleeder):
            view = self.game.view(seat)
            return [card for card in (*view.hand, view.laid) if card]
        layout = self.game.state.layout
        known = [piece.card for piece in (*layout.in_play(), *layout.gone) if piece.known_to(seat)]
        known += [card for reader, shown in self.game.state.glimpses if reader == seat for card in shown.cards]
        # Whoever the table has allowed to pick from some cards gets to look through them.
        picking = self.game.joker and self.game.joker.resolution
        return [*known, *(picking.offered(seat) if picking and seat is not None else ())]


def audit_table(table, database):
    """Yields what is wrong."""
    if table.stuck:
        yield f"stuck: nothing has moved, or it was never archived. {table.stuck}"
    if not table.id or not (stored := database.game(table.id))[0].sat:
        return
    replay = Replay(*stored)
    table.counts[f"{table.game} games played out"] += replay.game.over
    table.counts["moves"] += replay.game.moves_made
    table.counts["words struck"] += sum(standing == "struck" for standing, _ in database.words(table.id))
    table.counts["message versions audited"] += len(table.seen)
    yield from islice(_leaks(table, replay), 1)
    yield from islice(_losses(table, replay), 1)
    if not table.stuck:
        yield from _story(table, replay)
        yield from _leftovers(table, replay, database)


def _leaks(table, replay):
    for message, length in table.seen:
        reader = message.only_for and message.only_for.id
        if hidden := [card for card in cards_anywhere_in(message) if not replay.may_know(reader, card, length)]:
            yield f"leak: {hidden} shown to {message.only_for.name if reader else 'everyone'} in {message.text!r}"


def _losses(table, replay):
    """Whatever anyone was ever told had been played must be in the database."""
    for message, _ in table.seen:
        if not message.only_for:
            if lost := set(plays_in(message)) - set(replay.plays):
                yield f"lost: the channel was told of {lost}"
        elif locked := LOCKED_IN.search(message.text):
            table.counts["confirmations of a card locked in"] += 1
            turn, laid = int(locked[1]), replay.laid[str(replay.state.sat[message.only_for.id])]
            if laid[turn - 1 : turn] != cards_listed(locked[2]):
                yield f"lost: {message.only_for.name} was told that {locked[2]} was locked in on turn {turn}"


def _story(table, replay):
    posts = {message.id: message for message, _ in table.seen if not message.only_for}
    told = [(plays, post.id in table.deleted) for _, post in sorted(posts.items()) if (plays := plays_in(post))]
    reached = how_far_told(told, replay.plays)
    if not (reached if table.loses_channel else len(replay.plays) in reached):
        yield f"story: the channel has {told}, but the game was {' '.join(replay.plays)}"
    if (endings := sum(bool(offering(post, "rematch")) for post in table.channel.history())) > 1:
        yield f"ending: it is in the channel {endings} times"
    if not table.loses_channel and not (replay.state.status is Status.OVER and offering(posts[max(posts)], "rematch")):
        yield f"ending: the table is {replay.state.status}, and its last post is {posts[max(posts)].text!r}"


def how_far_told(posts, plays):
    """Each count of these plays that the posts could be telling, in order and once each.

    The next post may tell again the end of one that was deleted: the bot may never have heard that it arrived, or
    that its last edit did. Two Jokers in a row look the same as one told again, so every reading is followed.
    """
    reached = {0}
    for post, gone in posts:
        told = range(len(post) + 1) if gone else [len(post)]
        reached = {n + count for n in reached if plays[n : n + len(post)] == post for count in told}
    return reached


def _leftovers(table, replay, database):
    """What is still on show once the table is archived."""
    allowed = {
        tune for standing, text in database.words(table.id) if standing == "shown" for tune in TUNE.findall(text)
    }
    dms = [dm for user in replay.state.sat for dm in table.discord.world.people[user].dm.history()]
    for message in dms if table.loses_channel else dms + table.channel.history():
        if struck := set(TUNE.findall(message.text)) - allowed:
            yield f"struck: {struck} survives in {message.text!r}"
        table.counts["messages left showing a deleted emoji's name"] += bool(BROKEN_EMOJI.search(message.text))
        if message.only_for and set(message.pictures) - {file.url for file in message.attachments}:
            yield f"picture: {message.only_for.name}'s DM is left with a link that will expire: {message.text!r}"
        if message.only_for and offering(message, *MOVES):
            sent = [each.id for each in message.channel.history()]
            yield f"stale: {message.only_for.name}'s DM {message.id}, of {sent}, still offers moves: {message.text!r}"
    if not table.loses_channel:
        old_posts = [post for post in table.channel.history() if post.author.bot][:-1]
        table.counts["old posts left with buttons"] += sum(bool(post.controls) for post in old_posts)


def audit_log(log, secrets):
    if cards := cards_in(log):
        yield f"log: it names {cards}"
    if any(secret in log for secret in secrets) or TOKEN_PREFIX in log:
        yield "log: it holds a token or a seed"
    # discord.py logs a lost gateway as an error of its own.
    yield from (f"log: {line}" for line in log.splitlines() if " ERROR " in line and "discord.shard" not in line)
