"""/tutorial, and a hand's buttons when they are in one."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps

import discord

from bot.client import Freemove
from bot.engine.anomie.moves import Panel, Propose
from bot.engine.errors import RulesError
from bot.practice import COMPANY, LEARNER, Practice
from bot.show.anomie import desk
from bot.show.anomie.sketch import Sketch
from bot.show.screen import Screen, Tap
from bot.show.tutorial import Coach, choose_lesson
from bot.store.progress import Progress
from cogs.ui.click import Ack, Click
from cogs.ui.cog import FreemoveCog, on_tap, slash
from cogs.ui.game_cog import GameName
from cogs.ui.typed import sketch_of


def current(
    handler: Callable[["Tutorial", Click, Practice], Awaitable[None]],
) -> Callable[["Tutorial", Click], Awaitable[None]]:
    """Hand a tap its tutorial. An old button does nothing but bring its message up to date."""

    @wraps(handler)
    async def checked(cog: "Tutorial", click: Click) -> None:
        practice = cog.practice(click, await cog.store.tutorials.get(click.user))
        if practice and practice.mark == click.tap.prompt:
            return await handler(cog, click, practice)
        if not click.interaction.response.is_done():
            await click.acknowledge(Ack.SCREEN)
        return await click.show(await cog.screen(click, practice))

    return checked


class Tutorial(FreemoveCog):
    @slash("tutorial")
    async def tutorial_command(self, interaction: discord.Interaction, game: GameName | None = None) -> None:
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
        played = practice.play(self.bot.faces[practice.game.name].moves(practice.scene().view, COMPANY, click.arg))
        await self._save(click, practice, strayed=not played)

    @on_tap("learn.joker.write", Ack.LATER)
    @current
    async def write(self, click: Click, practice: Practice) -> None:
        await click.ask(desk.form(Tap("learn.joker.typed", prompt=practice.mark), _sketch(practice).words))

    @on_tap("learn.joker.typed")
    @current
    async def typed(self, click: Click, practice: Practice) -> None:
        _keep(practice, await sketch_of(click.typed, practice.table, practice.scene().view.joker.bounds), step="")
        await self._save(click, practice)

    @on_tap("learn.joker.edit")
    @current
    async def edit(self, click: Click, practice: Practice) -> None:
        scene, sketch = practice.scene(), _sketch(practice)
        _keep(
            practice,
            sketch.edited(sketch.checked(click.arg), scene.plain_names, scene.view.joker.bounds),
            step="change",
        )
        await self._save(click, practice)

    @on_tap("learn.joker.propose")
    @current
    async def propose(self, click: Click, practice: Practice) -> None:
        sketch = _sketch(practice)
        sketch.checked(click.arg)
        practice.play([Propose(LEARNER, sketch.effects, Panel())], sketch.words)
        await self._save(click, practice)

    def practice(self, click: Click, progress: Progress) -> Practice | None:
        """None if there is no such lesson, or it has been rewritten since these moves were made."""
        face = self.bot.faces.get(progress.game)
        if face and face.lesson:
            with suppress(RulesError):
                return Practice(self.host.kits[face.name], face.lesson, progress, click.interaction.user.display_name)
        return None

    async def screen(self, click: Click, practice: Practice | None, strayed: bool = False) -> Screen:
        faces = self.bot.faces
        if practice is None:
            return choose_lesson(faces.values())
        progress, pictures = practice.progress, (await self.store.preferences.get(click.user)).pictures
        coach = Coach(faces[progress.game], practice.lesson, practice.scene(), progress.beat, practice.mark, pictures)
        if progress.unseen is not None:
            return coach.board(progress.unseen)
        return coach.ending(faces.values()) if practice.game.over else coach.hand(progress.step, strayed)

    async def _begin(self, click: Click, game: str) -> None:
        await self._save(click, self.practice(click, Progress(game)))

    async def _save(self, click: Click, practice: Practice | None, strayed: bool = False) -> None:
        if practice:
            await self.store.tutorials.put(click.user, practice.progress)
        await click.show(await self.screen(click, practice, strayed))


def _sketch(practice: Practice) -> Sketch:
    return Sketch.of(practice.progress.draft, practice.game.prompts()[0].id)


def _keep(practice: Practice, sketch: Sketch, step: str) -> None:
    practice.keep(sketch.draft(practice.game.prompts()[0].id), step)


async def setup(bot: Freemove) -> None:
    await bot.add_cog(Tutorial(bot))
