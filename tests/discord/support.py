"""Short games and injected errors, on simcord."""

from tests.play.club import text
from tests.play.positions import ANOMIE

SILENT = 4096
PLAIN = ANOMIE | {"hands": [["2C", "5C", "6C"], ["3C", "5D", "6D"], ["3D", "5H", "6H"], ["3H", "5S", "6S"]]}


async def start(club, people=2, **options):
    await club.start_from("anomie", PLAIN, people, **options)


async def lay(club, person, card):
    return await club.taps(person, card, "IN")


def fail(club, method, channel, status, code=0, times=None):
    """Fail the bot's own requests about a channel's messages, and forget the token that would get round that."""
    for sync in club.bot.get_cog("Router").publisher.tables.values():
        sync.board.use_token(None)
    club.env.inject_error(method, f"/channels/{channel.id}/messages*", status=status, code=code, times=times)


def mend(club):
    club.env.backend.faults.clear()


async def delete(club, message):
    club.env.backend.delete_message(message.channel.id, message.id)
    await club.env.settle()


def requests(club, method, channel):
    path = f"/channels/{channel.id}/messages"
    return sum(request.method == method and request.path.startswith(path) for request in club.env.http_requests)


def told(club, card):
    """How often the channel says that this card was laid."""
    return club.channel_text().count(f"lays {card}")


def dms(person):
    return [text(message) for message in person.user.dm_channel.history()]


async def all_finished(club):
    return not club.bot.get_cog("Router").publisher.tables and not await club.bot.store.tables.active()


def notifications(club, channel):
    """The text of each plain message that was sent there. Every other post must have been silent."""
    path = f"/channels/{channel.id}/messages"
    posts = [request.json for request in club.env.http_requests if (request.method, request.path) == ("POST", path)]
    assert all(post.get("content") or post["flags"] & SILENT for post in posts)
    return [post["content"] for post in posts if post.get("content")]
