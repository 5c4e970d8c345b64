"""/tutorial, and the buttons on its screens."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import wraps

import discord

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.discord.interactions.game_cog import any_game
from bot.engine.contract import Move
from bot.engine.errors import RulesError
from bot.show.anomie import drafting
from bot.show.cards import spelled
from bot.show.screen import Screen
from bot.show.tap import Tap, move_and_step
from bot.show.tutorial import Coach, choose_lesson
from bot.store.progress import Progress
from bot.tutorial.practice import COMPANY, Practice


def current(
    handler: Callable[["Tutorial", Click, Practice], Awaitable[None]],
) -> Callable[["Tutorial", Click], Awaitable[None]]:
    """Pass the handler this person's tutorial. An outdated button only refreshes its message."""

    @wraps(handler)
    async def checked(cog: "Tutorial", click: Click) -> None:
        practice = cog.practice(click, await cog.store.tutorials.get(click.user))
        if practice and practice.checksum == click.tap.prompt:
            return await handler(cog, click, practice)
        if not click.interaction.response.is_done():
            await click.acknowledge(Ack.SCREEN)
        return await click.show(await cog.screen(click, practice))

    return checked


class Tutorial(FreemoveCog):
    @slash("tutorial")
    @any_game()
    async def tutorial_command(self, interaction: discord.Interaction, game: str | None = None) -> None:
        await self.command(interaction, self._begin, game or "")

    @on_tap("tutorial")
    async def begin(self, click: Click) -> None:
        await self._begin(click, click.arg)

    @on_tap("learn.next")
    @current
    async def next(self, click: Click, practice: Practice) -> None:
        practice.pick_up_hand()
        await self._save(click, practice)

    @on_tap("learn.skip")
    @current
    async def skip(self, click: Click, practice: Practice) -> None:
        practice.skip_to_ending()
        await self._save(click, practice)

    @on_tap("learn.look")
    @current
    async def look(self, click: Click, practice: Practice) -> None:
        practice.look(click.arg)
        await self._save(click, practice)

    @on_tap("learn.do")
    @current
    async def do(self, click: Click, practice: Practice) -> None:
        arg, step = move_and_step(click.arg)
        played = practice.play(self._moves(practice, arg))
        if step is not None:
            practice.look(step)
        await self._save(click, practice, strayed=not played)

    @on_tap("learn.joker.lay", Ack.LATER)
    @current
    async def lay(self, click: Click, practice: Practice) -> None:
        if not practice.play(self._moves(practice, click.arg)):
            await click.acknowledge(Ack.SCREEN)
            return await self._save(click, practice, strayed=True)
        await self._ask(click, practice)
        # If the form is dismissed, the next tap finds its button outdated and refreshes the message.
        return await self.store.tutorials.put(click.user, practice.progress)

    @on_tap("learn.joker.write", Ack.LATER)
    @current
    async def write(self, click: Click, practice: Practice) -> None:
        await self._ask(click, practice)

    @on_tap("learn.joker.typed")
    @current
    async def typed(self, click: Click, practice: Practice) -> None:
        practice.keep(await practice.editor.typed(click.typed))
        await self._save(click, practice)

    @on_tap("learn.joker.edit")
    @current
    async def edit(self, click: Click, practice: Practice) -> None:
        practice.keep(practice.editor.tapped(click.arg))
        await self._save(click, practice)

    @on_tap("learn.joker.propose")
    @current
    async def propose(self, click: Click, practice: Practice) -> None:
        practice.propose(click.arg)
        await self._save(click, practice)

    def practice(self, click: Click, progress: Progress) -> Practice | None:
        """None if there is no such lesson, or it has been rewritten since these moves were made."""
        presenter = self.bot.presenters.get(progress.game)
        name = click.interaction.user.display_name
        if presenter and presenter.lesson:
            with suppress(RulesError):
                return Practice(self.host.specs[presenter.name], presenter.lesson, progress, name)
        return None

    async def screen(self, click: Click, practice: Practice | None, strayed: bool = False) -> Screen:
        presenters = self.bot.presenters
        if practice is None:
            return choose_lesson(presenters.values())
        progress, preferences = practice.progress, await self.store.preferences.get(click.user)
        presenter, scene = presenters[progress.game], replace(practice.scene(), preferences=preferences)
        coach = Coach(presenter, practice.lesson, scene, progress.beat, practice.checksum, preferences.pictures)
        with spelled(preferences.spell_cards):
            if progress.unseen is not None:
                return coach.board(progress.unseen)
            return coach.ending(presenters.values()) if practice.game.over else coach.hand(progress.step, strayed)

    async def _begin(self, click: Click, game: str) -> None:
        await self._save(click, self.practice(click, Progress(game)))

    async def _save(self, click: Click, practice: Practice | None, strayed: bool = False) -> None:
        if practice:
            await self.store.tutorials.put(click.user, practice.progress)
        await click.show(await self.screen(click, practice, strayed))

    def _moves(self, practice: Practice, arg: str) -> Sequence[Move]:
        return self.bot.presenters[practice.game.name].moves(practice.scene().view, COMPANY, arg)

    async def _ask(self, click: Click, practice: Practice) -> None:
        tap = Tap("learn.joker.typed", prompt=practice.checksum)
        await click.ask(drafting.form(tap, practice.editor.draft.words, practice.lesson.example))


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Tutorial(bot))
