"""Photograph the bot's screens in the simulator, at a phone's width: `make screenshots`.

The README's pictures go to docs/images. With `--all FOLDER`, every screen goes there in both themes.
"""

import argparse
import asyncio
import io
import random
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bot.domain.tables import Preferences
from bot.engine.cards import PACK
from tests.play.club import buttons, open_club, parts

WIDTH = 390
README = {
    "bleeder": ("bleeder-board-late", "bleeder-hand", "bleeder-ending"),
    "anomie": ("anomie-board-late", "joker-preview", "joker-vote"),
}
JOKER_POSITION = {
    "hands": [["JOKER", "2C", "9H"], ["QS", "5D", "AD"], ["3C", "8D", "KH"], ["JC", "4H", "6S"]],
    "objectives": [["7H"], ["9C"], ["4S"], ["10D"]],
    "deck": ["5H", "6H", "2S", "3S", "8C"],
    "in": ["7S", "3D*", "QH"],
    "out": ["8H", "10H", "2H", "KC"],
}
ODD_NAMES = ("Wolfeschlegelsteinhausenberger", "山田太郎", "🦊🦊🦊", "**@everyone** _x_")
# A phone gives a message its whole width, less a narrow gutter.
PHONE = """
    [data-workbench], .message-avatar { display: none !important; }
    .message-components, .message-header, .message-ephemeral-note, .message-interaction-header {
        margin-left: 14px !important; margin-right: 0 !important; width: calc(100% - 28px) !important; }
"""
# The simulator has only a dark theme, so these are our own imitation of Discord's light one.
LIGHT = """
    :root { --discord-bg: #fff; --discord-text: #28282d; --discord-muted: #5c5e66; --discord-subtle: #4e5058;
        --button-secondary-surface: #e6e6ea; color-scheme: light; }
    .preview-app, .message-surface, .modal-dialog { background: #fff !important; color: #28282d !important; }
    .component-container { background: #f7f7f9 !important; }
    .text-display, .text-display :is(h1, h2, h3, blockquote, strong) { color: #28282d !important; }
    .button-style-2, .button-style-5, .select-trigger, textarea, code,
    .modal-dialog .button-secondary { background: #e6e6ea !important; color: #28282d !important; }
    .mention { color: #4752c4 !important; }
"""


class Camera:
    def __init__(self, page, themes):
        self.page, self.themes, self.shots = page, themes, {}

    async def shoot(self, club, name, person, target):
        """`target` is a message, or the result of a tap that opened a form."""
        is_form = bool(getattr(target, "modal", None))
        in_dm = is_form or target.guild is None
        channel, viewer = (person.user.dm_channel, person.user) if in_dm else (club.channel, person)
        height = 560 if is_form else 3200
        await self.page.set_viewport_size({"width": WIDTH, "height": height})
        async with club.env.preview(channel, viewers=[viewer], width=WIDTH, height=height) as preview:
            await preview.show(target)
            await self.page.goto(preview.url)
            await self.page.add_style_tag(content=PHONE)
            subject = self.page.locator("#preview-app" if is_form else "#focused-content")
            await self.page.wait_for_selector("#preview-app[aria-busy=false]")
            await self.page.wait_for_function("[...document.images].every(image => image.complete)")
            await self.page.wait_for_timeout(300)
            for theme in self.themes:
                if theme == "light":
                    await self.page.add_style_tag(content=LIGHT)
                self.shots[name, theme] = Image.open(io.BytesIO(await subject.screenshot())).convert("RGB")
            await self.page.goto("about:blank")


async def play_until(club, done):
    chance = random.Random(3)
    while not done():
        await club.move(club.awaited()[0], chance)


async def follow_the_hints(club, person):
    """Answer a Bleeder turn: a heart if there is room for it, else the best colour of button."""
    panel = club.dm(person)
    cards = [part for part in parts(panel) if getattr(part, "emoji", None) and part.label[-2] in "♥♦♣♠"]
    liking = ["primary", "success", "secondary", "danger"]
    card = min(cards, key=lambda card: liking.index(card.style.name)).label[:-1]
    await club.taps(person, card, *["A heart"] * card.endswith("♥"), "Lock in")


async def bleeder(camera, club):
    mika, jo = club.people[:2]
    await club.lobby("bleeder", 2)
    await camera.shoot(club, "lobby", mika, club.board)
    await club.tap(jo, club.board, "Start")
    await camera.shoot(club, "refusal", jo, club.private(jo))
    for name, label in (("options", "Options"), ("rules", "Rules")):
        await club.tap(mika, club.board, label)
        await camera.shoot(club, name, mika, club.private(mika))
    await club.tap(mika, club.board, "Start")
    await camera.shoot(club, "bleeder-board-early", mika, club.board)
    await camera.shoot(club, "bleeder-hand-early", mika, club.dm(mika))
    await club.tap(mika, club.board, "Table")
    await camera.shoot(club, "table", mika, club.private(mika))
    while club.table.game.turn < 5:
        await follow_the_hints(club, club.awaited()[0])
    await camera.shoot(club, "bleeder-board-late", mika, club.board)
    await camera.shoot(club, "bleeder-hand", mika, club.dm(mika))
    await club.taps(mika, next(iter(buttons(club.dm(mika)))))
    await camera.shoot(club, "bleeder-lock-in", mika, club.dm(mika))
    await club.taps(mika, "Back")
    while club.table:
        await follow_the_hints(club, club.awaited()[0])
    await camera.shoot(club, "bleeder-ending", mika, club.board)

    cards = [str(card) for card in sorted(PACK, key=lambda card: (str(card.suit), card.rank)) if card.suit]
    await club.start_from("bleeder", {"hands": [cards[seat::4] for seat in range(4)]})
    for person, suit in zip(club.people, "♥♥♥♠", strict=True):
        await club.taps(person, next(label for label in buttons(club.dm(person)) if label.endswith(suit)), "Lock in")
    await camera.shoot(club, "bleeder-artery", mika, club.board)


async def anomie(camera, club):
    mika, jo = club.people[:2]
    await club.start("anomie")
    await camera.shoot(club, "anomie-board-early", mika, club.board)
    await play_until(club, lambda: club.table.game.view().deck < 18 and not club.table.game.view().joker)
    await camera.shoot(club, "anomie-board-late", mika, club.board)
    await camera.shoot(club, "anomie-hand", club.awaited()[0], club.dm(club.awaited()[0]))
    await club.play_out()
    await camera.shoot(club, "anomie-ending", mika, club.board)

    await club.start_from("anomie", JOKER_POSITION)
    await club.taps(mika, "Joker", "IN", "Make a free move")
    await camera.shoot(club, "joker-start", mika, club.dm(mika))
    form = await club.taps(mika, "Write your move")
    await camera.shoot(club, "joker-form", mika, form)
    await mika.user.submit_modal(form, {"text": "yeet the OUT pile out the window 🪟"})
    await camera.shoot(club, "joker-preview", mika, club.dm(mika))
    await club.taps(mika, "Change")
    await camera.shoot(club, "joker-builder", mika, club.dm(mika))
    await club.taps(mika, "Propose")
    await club.taps(jo, "Allow")
    await camera.shoot(club, "joker-vote", mika, club.board)
    await camera.shoot(club, "joker-ballot", club.people[2], club.dm(club.people[2]))
    moderator = club.member("Moderator", manage_messages=True)
    await club.tap(moderator, club.board, "Moderate")
    await camera.shoot(club, "joker-moderation", moderator, club.private(moderator))
    await club.taps(club.people[2], "Allow")
    await camera.shoot(club, "joker-verdict", mika, club.board)
    await club.taps(jo, "Q♠")
    await camera.shoot(club, "anomie-pile", jo, club.dm(jo))
    await club.taps(jo, "OUT")
    await camera.shoot(club, "anomie-target", jo, club.dm(jo))


async def crowd(camera, club):
    await club.lobby("anomie", 1, runs="fixed", missions="all")
    for _ in range(11):
        await club.tap(club.people[0], club.board, "Add computer")
    await club.tap(club.people[0], club.board, "Start")
    await play_until(club, lambda: club.table.game.view().deck < 10)
    await camera.shoot(club, "anomie-twelve", club.people[0], club.board)
    await play_until(club, lambda: not club.table.game.view().deck)
    await camera.shoot(club, "anomie-twelve-late", club.people[0], club.board)
    await club.play_out()
    await camera.shoot(club, "anomie-twelve-ending", club.people[0], club.board)


async def extras(camera, club):
    mika = club.people[0]
    for name, options in (("help", {}), ("privacy", {}), ("tutorial", {"game": "bleeder"})):
        await mika.slash(club.channel, name, **options)
        await camera.shoot(club, name, mika, club.private(mika))
    await club.tap(mika, club.private(mika), "Next")
    await camera.shoot(club, "tutorial-hand", mika, club.private(mika))
    await club.start_from("anomie", JOKER_POSITION, joker="spree", spree_seconds=120)
    await club.taps(mika, "Joker", "IN", "Make a free move", "Go", "Swap the piles", "Peek")
    await camera.shoot(club, "joker-spree", mika, club.dm(mika))


async def extremes(camera, club):
    """Odd names, a 60-card hand, twenty objectives and several Joker rules, all at one table."""
    club.people = [club.member(name) for name in ODD_NAMES]
    greedy = club.people[0]
    cards = [str(card) for card in PACK if card.suit and str(card) != "KH"] * 2
    random.Random(1).shuffle(cards)
    position = {
        "hands": [["JOKER", *cards[:59]], ["JOKER"], ["KH", cards[59]], cards[60:63]],
        "objectives": [cards[63:83], *([card] for card in cards[83:86])],
        "in": cards[86:],
    }
    await club.start_from("anomie", position, decks=2)
    await camera.shoot(club, "extreme-hand", greedy, club.dm(greedy))
    for person, words in zip(club.people, ("spades score double and the lowest score wins", "all sing"), strict=False):
        await club.taps(person, "Joker", "IN", "Make a free move")
        await club.type(person, club.dm(person), "Write your move", words)
        await club.taps(person, "Propose")
        for voter in club.people[2:]:
            await club.taps(voter, "Allow")
    await camera.shoot(club, "extreme-board", greedy, club.board)
    await club.taps(club.people[2], "K♥", "IN", "Me")
    await camera.shoot(club, "anomie-king", club.people[2], club.dm(club.people[2]))
    await club.play_out()
    await camera.shoot(club, "extreme-ending", greedy, club.board)


async def mishaps(camera, club):
    """A game of random cards, for someone who has turned pictures off, and what comes after it."""
    mika = club.people[0]
    await club.bot.store.preferences.put(mika.id, Preferences(pictures=False))
    await club.start("bleeder")
    await play_until(club, lambda: club.table.game.turn > 3)
    await camera.shoot(club, "text-only-hand", mika, club.dm(mika))
    stranger = club.member("Stranger")
    await club.tap(stranger, club.board, "My hand")
    await camera.shoot(club, "refusal-no-seat", stranger, club.private(stranger))
    await club.play_out()
    await camera.shoot(club, "bleeder-ending-lost", mika, club.board)
    for name, label in (("text-only-replay", "Replay"), ("rating", "Not fun")):
        await club.tap(mika, club.board, label)
        await camera.shoot(club, name, mika, club.private(mika))
    for name in ("preferences", "stats"):
        await mika.slash(club.channel, name)
        await camera.shoot(club, name, mika, club.private(mika))


def side_by_side(shots, gap=24):
    size = (sum(shot.width + gap for shot in shots) - gap, max(shot.height for shot in shots))
    sheet, left = Image.new("RGB", size, shots[0].getpixel((1, 1))), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + gap
    return sheet


async def main(everything):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(device_scale_factor=1.5, bypass_csp=True)
        camera = Camera(page, ("dark", "light") if everything else ("dark",))
        for scenes in (bleeder, anomie, crowd, extras, extremes, mishaps) if everything else (bleeder, anomie):
            with tempfile.TemporaryDirectory() as folder:
                async with open_club(Path(folder), deals="photo") as club:
                    club.env.backend.bot_user.name = "Freemove"
                    await scenes(camera, club)
    if everything:
        everything.mkdir(parents=True, exist_ok=True)
        for (name, theme), shot in camera.shots.items():
            shot.save(everything / f"{name}-{theme}.png")
    else:
        for game, names in README.items():
            sheet = side_by_side([camera.shots[name, "dark"] for name in names])
            sheet.save(Path("docs/images") / f"{game}.webp", quality=88)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    asyncio.run(main(parser.parse_args().all))
