import random
from statistics import median

import discord
import pytest

from bot.domain.tables import Person, Presence
from bot.drafting import proposing
from bot.engine.anomie.events import Played
from bot.engine.anomie.fouls import JokerFoul
from bot.engine.anomie.joker.effects import Match, Party, Points, When
from bot.engine.errors import IllegalMoveError
from bot.reader import Reading
from bot.show.tap import Tap
from tests.play.club import buttons, open_club, parts, taps_in, text
from tests.play.positions import ANOMIE, details, lay_joker, propose

LONG_GAME = ANOMIE | {"hands": [["JOKER", "2C"], ["3C", "4C"], ["3D"], ["3H"]]}


def scores(club):
    return club.table.game.report()["scores"]


async def test_party_gives_everyone_a_joker_in_a_short_game(tmp_path):
    async with open_club(tmp_path) as club:
        await club.lobby("anomie")
        await club.tap(club.people[0], club.board, "Party")
        await club.tap(club.people[0], club.board, "Start")
        assert club.table.state.setup.options == {"joker_deal": "each", "length": "short"}
        assert all("JOKER" in hand for hand in club.table.game.report()["position"]["hands"])


async def test_a_dare_shows_its_author_and_pays_a_claim_that_the_table_allows(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, position=LONG_GAME)
        await propose(club, "first to post a cat pic gets 5 points")
        await club.taps(jo, "Allow")
        assert "**Mika:** “first to post a cat pic gets 5 points”" in text(club.board)
        before = scores(club)

        await club.tap(jo, club.dm(jo), "Claim: I did the dare")
        assert "Your claim goes to the table" in text(club.dm(jo))
        assert "Has Jo done the dare?" in text(club.dm(mika)) and "cat pic" in text(club.board)
        await club.taps(mika, "Allow")
        assert "Jo's claim stands" in text(club.board)
        assert scores(club) == [before[0], before[1] + 5, *before[2:]]
        assert not taps_in(club.board, "dare") and club.awaited() == [jo]


async def test_a_forfeit_asks_who_failed(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, position=LONG_GAME)
        await propose(club, "talk like a pirate or lose a point")
        await club.taps(jo, "Allow")
        before = scores(club)
        await club.press(mika, club.board, "dare")
        await club.choose(mika, club.private(mika), "Jo")
        assert "Has Jo broken the rule?" in text(club.board)
        await club.taps(jo, "Allow")
        assert scores(club)[1] == before[1] - 1 and "Claim: someone broke the rule" in buttons(club.board)


async def test_a_rule_takes_one_line_and_the_story_says_when_it_fires(tmp_path):
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, position=LONG_GAME)
        await propose(club, "every club costs its player 4")
        await club.taps(jo, "Allow", "3♣", "IN")
        assert "A rule fires: Jo loses 4 points" in club.channel_text()
        assert text(club.board).count("📜") == 1 and "lays a club" in await details(club, mika)


async def test_a_play_stays_credited_to_whoever_made_it(tmp_path):
    position = ANOMIE | {"hands": [["2C", "5C"], ["3C", "4C"], ["3D", "4D"], ["3H", "4H"]]}
    async with open_club(tmp_path) as club:
        mika, jo, sam, al = club.people
        await club.start_from("anomie", position)
        for person, card in ((mika, "2♣"), (jo, "3♣")):
            await club.taps(person, card, "IN")
        await jo.slash(club.channel, "table leave")
        await club.tap(ana := club.member("Ana"), club.board, "Table")
        await club.tap(ana, club.private(ana), "Take a seat")
        await sam.slash(club.channel, "table leave")
        await club.taps(al, "3♥", "IN")
        assert "**Jo** lays 3♣" in club.channel_text() and "**Sam\\_99 (computer)** lays" in club.channel_text()
        assert "Jo 3♣→IN, Sam\\_99 (computer) " in text(club.dm(mika))


async def test_a_dare_cannot_be_claimed_while_its_words_are_held(tmp_path):
    async with open_club(tmp_path) as club:
        jo = club.people[1]
        await club.member("Boss", manage_guild=True).slash(club.channel, "settings", hold_words=True)
        await lay_joker(club, position=LONG_GAME)
        await propose(club, "first to post a cat pic gets 5 points")
        await club.env.advance_time(61)
        await club.taps(jo, "Allow")
        assert club.table.game.view().dares and not taps_in(club.board, "dare") + taps_in(club.dm(jo), "dare")
        with pytest.raises(IllegalMoveError) as refusal:
            await club.bot.host.apply(club.table.id, proposing.claim, Person(jo.id), 0, 1)
        assert refusal.value.foul is JokerFoul.DARE_HELD


@pytest.mark.parametrize("absence", [{"covered": 3}, {"presence": Presence.AWAY}])
async def test_a_claim_does_not_stand_because_the_other_person_has_timed_out(tmp_path, absence):
    def time_out_and_claim(change):
        for field, value in absence.items():
            setattr(change.state.seats[1], field, value)
        assert change.table.company().people == {0}
        proposing.claim(change, Person(club.people[0].id), 0, 0)

    async with open_club(tmp_path) as club:
        await lay_joker(club, position=LONG_GAME)
        await propose(club, "first to post a cat pic gets 5 points")
        await club.taps(club.people[1], "Allow")
        table = await club.bot.host.apply(club.table.id, time_out_and_claim)
        assert [prompt.seat for prompt in table.prompts()] == [1] and len(table.game.view().verdicts) == 1


async def test_four_people_play_a_whole_game_from_their_dms_in_few_taps_and_words(tmp_path):
    chance, taps, words = random.Random(0), 0, []
    async with open_club(tmp_path) as club:
        await club.start("anomie")
        table_id = club.table.id
        while club.table:
            person = club.seated()[club.table.prompts()[0].seat]
            hand = club.dm(person)
            words.append(sum(any(map(str.isalpha, word)) for word in text(hand).split()))
            offered = {Tap.parse(b.custom_id): b.style for b in parts(hand) if getattr(b, "style", 0) and b.custom_id}
            plays = [
                tap
                for tap in taps_in(hand)
                if tap.verb in ("do", "joker.lay", "joker.propose") or tap.arg.count(".in.") + tap.arg.count(".out.")
            ]
            pictured = any(isinstance(part, discord.MediaGalleryComponent) for part in parts(hand))
            assert pictured != bool(taps_in(hand, "do", "vote")) and not taps_in(hand, "mod")
            green = [tap for tap in plays if offered[tap] is discord.ButtonStyle.success]
            result = await club.click(person, hand, chance.choice(green or plays or taps_in(hand, "look")))
            taps += 1
            if result.modal:
                await person.user.submit_modal(result, {"text": "swap the piles"})
                taps += 1
        turns = sum(isinstance(event, Played) for event in (await club.bot.host.table(table_id)).events())
        assert taps / turns <= 1.6 and median(words) <= 30


async def test_whoever_sets_off_a_party_rule_chooses_its_target_and_a_later_joker_repeals_it(tmp_path, monkeypatch):
    rule = When((Points(Party.CHOSEN, -2),), Match(ranks=(3,)))
    monkeypatch.setattr("bot.reader.read", lambda *_: Reading((rule,)))
    position = ANOMIE | {"hands": [["JOKER", "JOKER", "2C"], ["3C", "3S"], [], []]}
    async with open_club(tmp_path) as club:
        mika, jo, *_ = club.people
        await lay_joker(club, position=position)
        await propose(club, "whoever lays a 3 picks someone to lose 2 points")
        await club.taps(jo, "Allow", "3♣", "OUT")
        before = scores(club)
        await club.restart()
        await club.taps(jo, "Mika")
        assert scores(club) == [before[0] - 2, *before[1:]] and "Mika" in text(club.board).partition("Jo")[2]

        await club.press(mika, club.dm(mika), "joker.lay")
        await club.taps(mika, "Ideas")
        await club.choose(mika, club.dm(mika), "🧹")
        await club.press(mika, club.dm(mika), "joker.propose")
        await club.taps(jo, "Allow")
        assert not club.table.game.view().in_force and "📜" not in text(club.dm(jo))


@pytest.mark.parametrize("words", ["no swearing or lose 2 points", "you must say thank you or lose 2 points"])
async def test_the_accused_has_no_vote_on_their_own_forfeit_and_the_rule_stays(tmp_path, words):
    async with open_club(tmp_path) as club:
        mika, jo, sam, _ = club.people
        await lay_joker(club, 3, LONG_GAME)
        await propose(club, words)
        while club.table.game.view().joker:
            await club.taps(club.awaited()[0], "Allow")
        before = scores(club)
        asked = await club.tap(sam, club.dm(sam), "Claim: someone broke the rule")
        await club.choose(sam, asked.followups[-1].message, "Jo")
        assert club.awaited() == [mika] and "Has Jo broken the rule?" in text(club.dm(mika))
        await club.taps(mika, "Allow")
        assert scores(club) == [before[0], before[1] - 2, *before[2:]] and taps_in(club.dm(jo), "dare")
