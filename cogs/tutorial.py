"""/tutorial, and the buttons on its screens."""

from contextlib import suppress
from dataclasses import replace

from bot.client import Freemove
from bot.discord.interactions.click import Ack, Click
from bot.discord.interactions.cog import FreemoveCog, on_tap, slash
from bot.engine.errors import RulesError
from bot.show.anomie import drafting
from bot.show.cards import spelled
from bot.show.screen import Screen
from bot.show.tap import Tap
from bot.show.tutorial import Coach, choose_lesson
from bot.store.progress import Progress
from bot.tutorial.practice import Practice

_STEPS = ("next", "skip", "look", "do", "joker.typed", "joker.edit", "joker.propose")
_FORMS = ("joker.lay", "joker.write")


class Tutorial(FreemoveCog):
    def __init__(self, bot: Freemove) -> None:
        super().__init__(bot)
        self.routes |= {f"learn.{verb}": (self.step, Ack.SCREEN) for verb in _STEPS}
        self.routes |= {f"learn.{verb}": (self.form, Ack.LATER) for verb in _FORMS}

    @slash("tutorial")
    @on_tap("tutorial")
    async def begin(self, click: Click, game: str | None = None) -> None:
        await self._save(click, self.practice(click, Progress(game or click.arg)))

    async def step(self, click: Click) -> None:
        """An outdated button only refreshes its message."""
        practice, played = self.practice(click, await self.store.tutorials.get(click.user)), True
        if practice and practice.checksum == click.tap.prompt:
            played = await practice.tapped(click.tap.verb.removeprefix("learn."), click.arg, click.typed)
        await self._save(click, practice, strayed=not played)

    async def form(self, click: Click) -> None:
        practice = self.practice(click, await self.store.tutorials.get(click.user))
        current = practice is not None and practice.checksum == click.tap.prompt
        if not (practice and current and await practice.tapped(click.tap.verb.removeprefix("learn."), click.arg)):
            await click.acknowledge(Ack.SCREEN)
            return await self._save(click, practice, strayed=current)
        tap = Tap("learn.joker.typed", prompt=practice.checksum)
        await click.ask(drafting.form(tap, practice.editor.draft.words, practice.lesson.example))
        # If the form is dismissed, the next tap finds its button outdated and refreshes the message.
        return await self.store.tutorials.put(click.user, practice.progress)

    def practice(self, click: Click, progress: Progress) -> Practice | None:
        """None if there is no such lesson, or it has been rewritten since these moves were made."""
        presenter = self.bot.presenters.get(progress.game)
        name = click.interaction.user.display_name
        if presenter and presenter.lesson:
            with suppress(RulesError):
                return Practice(self.host.specs[presenter.name], presenter, progress, name)
        return None

    async def screen(self, click: Click, practice: Practice | None, strayed: bool = False) -> Screen:
        presenters = self.bot.presenters
        if practice is None:
            return choose_lesson(presenters.values())
        progress, preferences = practice.progress, await self.store.preferences.get(click.user)
        scene = replace(practice.scene(), preferences=preferences)
        coach = Coach(practice.presenter, practice.lesson, scene, progress.beat, practice.checksum)
        with spelled(preferences.spell_cards):
            if progress.unseen is not None:
                return coach.board(progress.unseen)
            return coach.ending(presenters.values()) if practice.game.over else coach.hand(progress.step, strayed)

    async def _save(self, click: Click, practice: Practice | None, strayed: bool = False) -> None:
        if practice:
            await self.store.tutorials.put(click.user, practice.progress)
        await click.show(await self.screen(click, practice, strayed))
