"""What four people who play by DM have to read, and what their game costs. `pytest -s` prints the figures."""

import random
import re
from statistics import median

import discord
import pytest

from bot.runtime.rate_limiter import Urgency
from tests.play.club import buttons, open_club, parts, text

NOT_WORDS = re.compile(r"<[@#t][^>]*>")


def words(message):
    return sum(any(map(str.isalnum, word)) for word in NOT_WORDS.sub("", text(message)).split())


@pytest.mark.parametrize(("game", "requests"), [("bleeder", 0.6), ("anomie", 1.1)])
async def test_a_game_is_short_to_read_and_cheap_to_send(tmp_path, game, requests):
    async with open_club(tmp_path) as club:
        await club.start(game)
        chance, table_id, boards, hands = random.Random(0), club.table.id, [], []
        while club.table:
            mover = club.awaited()[0]
            boards.append(words(club.board))
            hands.append(words(club.dm(mover)))
            await club.move(mover, chance)

        posts, granted = club.channel.history(), club.bot.limiter.granted
        pictured = [post for post in posts if any(isinstance(p, discord.MediaGalleryComponent) for p in parts(post))]
        essential = (granted.total() - granted[Urgency.SPARE]) / (await club.bot.host.table(table_id)).game.moves_made
        print(f"\n{game}: words on the board {median(boards)}, in the awaited hand {median(hands)}, ", end="")
        print(f"posts {len(posts)}, essential requests a move {essential:.2f}")
        assert median(boards) <= 35
        assert median(hands) <= 30
        assert len(posts) <= 20
        assert {post.id for post in posts if buttons(post) or post in pictured} == {posts[-1].id}
        assert essential <= requests
