"""Short games, and the taps that reach their interesting moments."""

from tests.play.club import buttons, parts, said, text

BLEEDER = {"hands": [["2H", "3C", "6C"], ["3H", "2C", "7C"], ["4C", "2D", "8C"], ["5C", "3D", "9C"]]}
"""Two wounds can be closed, so the standard game is lost from the start."""
ANOMIE = {
    "hands": [["JOKER", "2C"], ["3C"], ["3D"], ["3H"]],
    "objectives": [["7H"], ["9C"], ["4S"], ["10D"]],
    "in": ["7S"],
    "out": ["8H", "9H"],
}


async def lay_joker(club, people=2, position=ANOMIE, **options):
    await club.start_from("anomie", position, people, **options)
    await club.taps(club.people[0], "Joker", "IN")


async def write(club, words):
    mika = club.people[0]
    label = "Rewrite" if "Rewrite" in buttons(club.dm(mika)) else "Write your move"
    return await club.type(mika, club.dm(mika), label, words)


async def propose(club, words):
    """Words that cannot be read are proposed as a rule on the players' honour."""
    mika = club.people[0]
    await write(club, words)
    if "Just the words" in buttons(club.dm(mika)):
        await club.taps(mika, "Just the words")
    return await club.taps(mika, "Propose")


def cards(club):
    return club.table.game.report()["position"]


def alt_text(message):
    (picture,) = (item for part in parts(message) for item in getattr(part, "items", ()))
    return picture.description


async def details(club, person):
    return said(await club.tap(person, club.board, "Details"))


def all_text(club):
    """Every message in the channel and in DMs, as the players can see them."""
    places = [(place, person) for person in club.people for place in (club.channel, person.user.dm_channel)]
    return "\n".join(text(message) for place, person in places for message in place.history(viewer=person))
