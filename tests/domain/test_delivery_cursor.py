import msgspec

from bot.domain.delivery_cursor import UNKNOWN, UNSETTLED, DeliveryCursor, HandDM, Post, Stamp


def posted(*posts):
    cursor = DeliveryCursor()
    for post in posts:
        cursor.begin_post(post.end)
        cursor.post_arrived(post)
    return cursor


def test_a_post_is_not_told_until_it_arrives():
    cursor = posted(Post(10, 0, 2))
    cursor.begin_post(5)
    assert (cursor.told, cursor.sending, cursor.posts) == (2, 5, 1)
    cursor.post_arrived(Post(11, 2, 5))
    assert (cursor.told, cursor.sending, cursor.posts, cursor.board.message) == (5, None, 2, 11)


def test_a_post_that_has_been_begun_keeps_its_lines():
    cursor = posted(Post(10, 0, 2))
    assert (cursor.begin_post(5), cursor.begin_post(9), cursor.told) == (5, 5, 2)


def test_once_shrunk_only_old_posts_with_words_are_kept_for_striking():
    cursor = posted(Post(10, 0, 2), Post(11, 2, 5, {3: "shown"}), Post(12, 5, 6))
    assert [post.message for post in cursor.to_shrink] == [10, 11]
    for post in cursor.old_posts * 2:
        cursor.post_shrunk(post, post.quotes)
    assert (cursor.to_shrink, cursor.quoting) == ([], [Post(11, 2, 5, {3: "shown"})])


def test_a_wait_is_owed_one_notification_and_then_one_warning():
    cursor = DeliveryCursor()
    for stamp in (Stamp(4), Stamp(4, last_warning=True), Stamp(9, last_warning=True)):
        assert cursor.owes("0 turn", stamp)
        cursor.notified_of("0 turn", stamp)
        assert not cursor.owes("0 turn", stamp) and not cursor.owes("0 turn", Stamp(stamp.span))


def test_words_that_an_edit_changes_are_in_doubt_until_it_arrives():
    cursor, quotes = posted(Post(10, 0, 2, {1: "shown", 2: "held"})), {1: "shown", 2: "shown", 3: "held"}
    cursor.begin_edit(cursor.board, quotes)
    assert cursor.board.quotes == {1: "shown", 2: UNKNOWN, 3: UNKNOWN}
    cursor.board_edited(4, quotes)
    assert (cursor.board, cursor.told) == (Post(10, 0, 4, quotes), 4)


def test_a_dm_in_doubt_remembers_the_one_that_it_replaces_however_often_it_is_tried():
    cursor = DeliveryCursor()
    cursor.dm_refused(7)
    cursor.dm_arrived(7, HandDM(1, 20))
    assert not cursor.unreachable
    assert cursor.begin_dm(7) == cursor.begin_dm(7) == HandDM(UNSETTLED, 20)


def test_every_replaced_dm_is_remembered_until_it_is_deleted():
    cursor = DeliveryCursor()
    for message in (20, 21, 22):
        cursor.begin_dm(7)
        cursor.dm_arrived(7, HandDM(1, message))
        cursor.dm_arrived(7, HandDM(1, message))
    cursor.dm_deleted(7, HandDM(1, 21))
    assert (cursor.hands[7], cursor.replaced[7]) == (HandDM(1, 22), [HandDM(1, 20)])
    assert cursor.of(set()) == DeliveryCursor()


def test_when_a_new_dm_is_refused_the_old_one_is_the_hand_again():
    cursor = DeliveryCursor(hands={7: HandDM(1, 20)})
    cursor.begin_dm(7)
    cursor.dm_refused(7)
    assert cursor.of({7}) == DeliveryCursor(hands={7: HandDM(1, 20)}, unreachable={7})


def test_someone_forgotten_is_left_out():
    cursor = DeliveryCursor(hands={7: HandDM(1, 20), 8: HandDM(2, 21)}, unreachable={7, 8})
    assert cursor.of({8}) == DeliveryCursor(hands={8: HandDM(2, 21)}, unreachable={8})


def test_the_released_json_is_read_and_only_added_to():
    released = (
        b'{"told":5,"posts":2,"sending":6,"board":{"message":11,"first":2,"end":5,"quotes":{"3":"held"}},'
        b'"quoting":[],"letters":{"7":{"channel":1,"message":20}},"unreachable":[8]}'
    )
    assert msgspec.json.encode(msgspec.json.decode(released, type=DeliveryCursor)).startswith(released[:-1])
