"""One game in a server of its own, from the command that opens it until the bot has archived it."""

import asyncio
import copy
import random
from contextlib import suppress

from tests.chaos import table_faults
from tests.chaos.people import Moderator, Player
from tests.chaos.screens import board_in, describe, offering, taps
from tests.loopback.errors import CannotAct, Code

POLL_SECONDS = 0.5
NAMES = ("Mika", "Jo", "Sam_99", "Big Al", "**Zoë**", "Noor")
OPTIONS = {
    "bleeder": {
        "difficulty": ("serious", "critical"),
        "bandages_to_close": (1, 3),
        "same_turn_bandages": (True,),
        "win": ("as_printed",),
    },
    "anomie": {
        "decks": (1,),
        "open_piles": (True,),
        "runs": ("fixed", "any"),
        "joker": ("spree",),
        "missions": ("classic", "all"),
        "joker_reach": ("cards",),
        "joker_deal": ("each",),
        "length": ("short",),
    },
}


class ChaosTable:
    def __init__(self, run, number, kills, loses_channel):
        self.discord, self.counts, self._run = run.discord, run.counts, run
        self.chance = chance = random.Random(f"{run.seed} {number}")
        self.game = ("bleeder", "anomie")[number % 2]
        self.timed = chance.random() < 0.5
        """Otherwise a move may take a day, so no clock can rescue a game that is stuck."""
        self.loses_channel = loses_channel
        """Whether its channel will be deleted, or the bot removed."""
        self.stuck = ""
        """What its people could see, if the game stopped moving."""
        self.id = None
        self.seen = []
        """Each version of each message, with how long the table's stored log was when it arrived."""
        self.deleted = set()
        self._taps, self._kills = 0, sorted(chance.randint(1, 25) for _ in range(kills))

        world = self.discord.world
        self.guild = world.add_guild()
        [place] = chance.choices(("text channel", "thread", "private thread", "voice channel"), (5, 2, 2, 1))
        self.channel = world.add_channel(self.guild, voice=place == "voice channel")
        if "thread" in place:
            self.channel = world.add_thread(self.channel, private=place == "private thread")
            world.add_to_thread(self.channel, world.bot)
        if self.happens("channels without pictures", 0.5):
            world.set_bot_permissions(self.channel, attach_files=False)
        [count] = chance.choices((1, 2, 3, 4), (11, 6, 1, 2))
        if self.game == "bleeder" and place == "text channel" and not loses_channel and chance.random() < 0.25:
            count = len(NAMES)
        self.players = [self.newcomer(name) for name in NAMES[:count]]
        self.moderator = Moderator(self, world.add_person("Mod", self.guild))
        self.channel.thread_members.add(self.moderator.person)
        role = world.add_role(self.guild, "Mods", manage_messages=True, manage_guild=True)
        self.guild.members[self.moderator.person.id].roles.append(role)
        run.tables_by_channel[self.channel] = self

    def newcomer(self, name):
        person = self.discord.world.add_person(name, self.guild)
        self.channel.thread_members.add(person)
        if self.happens("DMs closed from the start", 0.1):
            person.dm_refusal = self.chance.choice((Code.DMS_CLOSED, Code.NO_MUTUAL_GUILD))
        elif self.happens("DMs opened too fast", 0.1):
            person.dm_refusal = Code.OPENING_DMS_TOO_FAST
            asyncio.get_running_loop().call_later(self.chance.uniform(2, 15), setattr, person, "dm_refusal", None)
        self._run.tables_by_channel[person.dm] = self
        return Player(self, person)

    def happens(self, what, likelihood):
        happens = self.chance.random() < likelihood
        self.counts[what] += happens
        return happens

    def tapped(self):
        self._taps += 1
        while self._kills and self._kills[0] <= self._taps:
            self._kills.pop(0)
            self._run.faults.request_kill()

    async def play(self):
        """Returns once the table is archived, or stuck. If its lobby split, the teams are returned with it."""
        teams = []
        async with asyncio.TaskGroup() as group:
            self._group, self._tasks, self._teams_playing = group, [], []
            self.begin(self._open_and_play(teams))
            await self._wait_for_the_end(teams)
            for task in self._tasks:
                task.cancel()
        for _ in self._kills:
            self._run.faults.request_kill()
        return [self, *teams]

    def _team(self, record, seats):
        """One of the tables that this lobby has split into, with its share of the people."""
        team = copy.copy(self)
        team.id, team.channel, team._kills = record.table, self.guild.channels[record.channel], []
        users = [seats[place].user for place in record.seats]
        team.players = [Player(team, each.person) for each in self.players if each.person.id in users]
        team.moderator = Moderator(team, self.moderator.person)
        team.seen = [(post, self._run.database.lines(team.id)) for post in team.channel.history()]
        self._run.tables_by_channel |= dict.fromkeys([team.channel, *(each.person.dm for each in team.players)], team)
        return team

    def begin(self, activity):
        self._tasks.append(self._group.create_task(activity))

    async def _wait_for_the_end(self, teams):
        """Time counts towards being stuck only while the bot is connected."""
        database, lines, idle, taps_before = self._run.database, 0, 0.0, 0
        while not (self.id and database.archived(self.id)) and not self.stuck:
            await asyncio.sleep(POLL_SECONDS)
            idle += POLL_SECONDS * self.discord.gateway.connected.is_set()
            if (now := sum(database.lines(table.id) for table in (self, *teams))) != lines:
                lines, idle, taps_before = now, 0, self._taps
            if idle > self._run.stuck_seconds:
                board = f"After {self._taps - taps_before} more taps, the board is {describe(board_in(self.channel))}"
                hands = [f"{player.person.name} has {describe(player.panel())}" for player in self.players]
                self.stuck = " ".join([board, *hands])
        await asyncio.gather(*self._teams_playing)

    async def _open_and_play(self, teams):
        if not self.id:
            for player in self.players:
                await player.choose_preferences()
            await self._open()
        if (state := self._run.database.game(self.id)[0]).teams:
            self.counts["lobbies split into teams"] += 1
            teams += [self._team(record, state.seats) for record in state.teams]
            self._teams_playing += [self._group.create_task(team.play()) for team in teams]
            return
        for someone in (*self.players, self.moderator):
            self.begin(someone.play())
        await table_faults.inject(self)

    async def _open(self):
        chance, host = self.chance, self.players[0]
        options = {name: chance.choice(values) for name, values in OPTIONS[self.game].items() if chance.random() < 0.3}
        if self.game == "bleeder" and self.happens("night shift patients", 0.4):
            options = {"patient": chance.randint(1, 12)}
        options |= {"tempo": "live" if self.timed else "async", "computers": chance.choice(("random", "casual"))}
        if self.timed and self.game == "anomie":
            options |= {"joker_vote": "moderator"} if self.happens("moderated votes", 0.2) else {}
            await self.moderator.command("settings", hold_words=self.happens("servers that hold words", 0.3))
        seats = chance.choice((4, 4, 4, 4, 4, 4, 5, 6, 8, 12)) if self.game == "anomie" else 4
        while not offering(board := board_in(self.channel), "hand", "rematch"):
            absent = [player for player in self.players if not (board and _named(player, board))]
            if not offering(board, "start"):
                await host.command(self.game, **options)
            else:
                self.id = next(iter(taps(board).values())).table
                short = seats > 4 and board.text.count("🤖") + len(self.players) < seats
                who, verb = (absent[0], "join") if absent else (host, "computer" if short else "start")
                verb = "split" if verb == "start" and offering(board, "split") else verb
                with suppress(CannotAct):
                    await who.tap(board, offering(board, verb)[0])
            await host.watch(lambda board=board: board_in(self.channel) is not board)


def _named(player, lobby):
    text, name = lobby.text.replace("\\", ""), player.person.name
    return f"**{name}**" in text or name in text.partition("In the queue:")[2].partition("\n")[0]
