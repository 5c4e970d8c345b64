"""The pure function and the real cursor, against a channel whose requests can fail before or after taking effect."""

from enum import Enum

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from bot.discord.delivery.plan import Content, Known, Verb, Wanted, next_request
from bot.domain.delivery_cursor import DeliveryCursor, Post
from bot.show.screen import Screen

LINES_IN_A_POST = 3
Event = Enum("Event", "MOVE CHAT ANSWERED REFUSED UNANSWERED RESTART NONCES_EXPIRE")


def telling(first, end):
    lines = tuple(map(str, range(first, end)))
    return Content(Screen(lines), frozenset({lines}), end=end)


class Table:
    def __init__(self, history_readable):
        self.lines, self.stored = 0, json.encode(DeliveryCursor())
        self.channel, self.nonces, self.history_readable = {}, {}, history_readable
        self.restart()

    def restart(self):
        self.cursor = json.decode(self.stored, type=DeliveryCursor)
        self.shown, self.searched, self.buried = None, False, False

    def plan(self):
        cursor, board, shown = self.cursor, self.cursor.board, self.shown
        known = Known(
            bool(board),
            shown and shown.screen,
            shown.facts if shown else frozenset(),
            cursor.sending is not None,
            self.searched,
        )
        if not board:
            return next_request(Wanted(None, new_message=True), known)
        takes_rest = cursor.sending is None and self.lines <= board.first + LINES_IN_A_POST
        content = telling(board.first, self.lines if takes_rest else board.end)
        return next_request(Wanted(content, self.buried or not takes_rest, board.end < self.lines), known)

    def step(self, outcome):
        request, cursor, self.searched = self.plan(), self.cursor, False
        if request and request.verb is Verb.EDIT:
            self.shown = None
            if outcome is not Event.REFUSED:
                self.channel[cursor.board.message] = request.content.screen.blocks
            if outcome is Event.ANSWERED:
                self.shown = request.content
                cursor.board_edited(request.content.end, {})
        elif request:
            self.post(request.verb, outcome)
        return request

    def post(self, verb, outcome):
        cursor, repeat = self.cursor, self.cursor.sending is not None
        content = telling(cursor.told, cursor.begin_post(min(self.lines, cursor.told + LINES_IN_A_POST)))
        # This is the only save that the owner waits for.
        self.stored = json.encode(cursor)
        if verb is Verb.SEND and outcome is not Event.REFUSED and cursor.posts not in self.nonces:
            self.nonces[cursor.posts] = message = cursor.posts * 1000 + len(self.channel) + 1
            self.channel[message] = content.screen.blocks
        marked = [each for each in self.channel if each // 1000 == cursor.posts and self.history_readable]
        if outcome is Event.ANSWERED:
            if message := self.nonces[cursor.posts] if verb is Verb.SEND else next(iter(marked), None):
                cursor.post_arrived(Post(message, cursor.told, cursor.sending))
                self.shown, self.buried = None if repeat else content, False
            else:
                self.searched = True

    @property
    def told(self):
        return [int(line) for lines in self.channel.values() for line in lines]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(Event), min_size=10, max_size=60), st.booleans())
def test_every_line_is_told_once_and_in_order_whatever_fails(events, history_readable):
    table = Table(history_readable)
    for event in events:
        if event is Event.MOVE:
            table.lines += 1
        elif event is Event.CHAT:
            table.buried = True
        elif event is Event.RESTART:
            table.restart()
        elif event is Event.NONCES_EXPIRE:
            table.nonces = {} if history_readable else table.nonces
        else:
            table.step(event)
        assert table.told == list(range(len(table.told)))
    assert any(table.step(Event.ANSWERED) is None for _ in range(100))
    assert table.told == list(range(table.lines))


def test_only_a_change_to_the_facts_is_essential_and_a_token_makes_it_free():
    shown, ticked = telling(0, 2), Content(Screen(["0", "1", "Jo has played"]), telling(0, 2).facts)
    known = Known(True, shown.screen, shown.facts)
    assert next_request(Wanted(shown), known) is None
    assert [next_request(Wanted(each), known).essential for each in (ticked, telling(0, 3))] == [False, True]
    assert [next_request(Wanted(ticked), Known(True, token=token)).by_token for token in (False, True)] == [False, True]


def test_struck_words_come_down_before_anything_else_is_settled():
    known = Known(True, unsettled=True)
    verbs = [next_request(Wanted(content, True, misquoted=True), known).verb for content in (telling(0, 1), None)]
    assert verbs == [Verb.EDIT, Verb.DELETE]
