"""Photograph the bot's screens in the simulator, at a phone's width: `make screenshots`.

The README's pictures go to docs/images. With `--all FOLDER`, every screen goes there in both themes, and the
command fails if a board, hand, vote or ending is taller than the phone.
"""

import argparse
import asyncio
import io
import random
import shutil
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from babel.messages.pofile import read_po
from msgspec.structs import replace
from PIL import Image
from playwright.async_api import async_playwright

from bot.commands.demo import serve_card_faces
from bot.discord.delivery.board import Board
from bot.domain.settings import Preferences, ServerSettings
from bot.engine.cards import PACK
from bot.show.cards import card_mark
from bot.show.language import CATALOGUES, ENGLISH, LANGUAGES, speaking
from tests.play import club as clubs
from tests.play.club import Club, open_club, parts

WIDTH, HEIGHT = 390, 844
SCALE = 1.5
MUST_FIT = ("bleeder-", "anomie-", "joker-", "dare-", "daily-")
README = {
    "bleeder": ("bleeder-board-late", "bleeder-hand", "bleeder-ending"),
    "anomie": ("anomie-hand", "joker-vote", "anomie-ending"),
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
    def __init__(self, page, themes, folder=None):
        self.page, self.themes, self.folder, self.shots, self.heights = page, themes, folder, {}, {}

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
            await subject.wait_for()
            await self.page.wait_for_function("[...document.images].every(image => image.complete)")
            await self.page.wait_for_timeout(300)
            for theme in self.themes:
                if theme == "light":
                    await self.page.add_style_tag(content=LIGHT)
                self.shots[name, theme] = Image.open(io.BytesIO(await subject.screenshot())).convert("RGB")
                if self.folder:
                    self.folder.mkdir(parents=True, exist_ok=True)
                    self.shots[name, theme].save(self.folder / f"{name}-{theme}.png")
            self.heights[name] = round(self.shots[name, theme].height / SCALE)
            await self.page.goto("about:blank")


def english_labels(language):
    """What each button of that language says in English, so that the scenes can be written once."""
    with speaking(language):
        marks = [card_mark(card) for card in PACK]
    labels = {mark: [card_mark(card)] for mark, card in zip(marks, PACK, strict=True)}
    if language != ENGLISH:
        with (CATALOGUES / f"{language}.po").open("rb") as source:
            for message in read_po(source):
                if not message.pluralizable:
                    labels.setdefault(message.string, []).append(message.id)
    return labels


@asynccontextmanager
async def studio(language=ENGLISH):
    """A club with real card emojis, whose tables and people all use this language."""
    labels, read_buttons = english_labels(language), clubs.buttons

    def buttons(message):
        shown = {part.custom_id: part.label for part in parts(message) if getattr(part, "label", None)}
        return {
            english.replace("\ufe0e", ""): custom_id
            for custom_id in read_buttons(message).values()
            for english in labels.get(shown[custom_id], [shown[custom_id]])
        }

    def awaited(club):
        seated = club.seated()
        return [seated[prompt.seat] for prompt, _clock in club.table.ticking() if prompt.seat is not None]

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(clubs, "buttons", buttons),
        mock.patch.object(Club, "awaited", awaited),
        # The simulator's preview cannot follow a hand's link to the board's picture.
        mock.patch.object(Board, "link_to", mock.AsyncMock(return_value=None)),
    ):
        async with open_club(Path(folder), deals="photo", card_emojis=True) as club:
            club.env.backend.bot_user.name = "Freemove"
            await serve_card_faces(club.env, club.bot)
            await club.bot.store.servers.put(club.guild.id, ServerSettings(language=language))
            for person in club.people:
                await club.bot.store.preferences.put(person.id, Preferences(language=language))
            yield club


async def play_until(club, done):
    chance = random.Random(3)
    while not done():
        await club.move(club.awaited()[0], chance)


async def play_card(club, person, card, panel=None):
    """A card of Bleeder, confirmed if it asks."""
    panel = panel or club.dm
    await club.tap(person, panel(person), card)
    if "Lock in" in clubs.buttons(panel(person)):
        await club.tap(person, panel(person), "Lock in")


async def follow_the_hints(club, person, panel=None):
    """Answer a Bleeder turn: a heart if there is room for it, else the best colour of button."""
    hand = (panel or club.dm)(person)
    cards = {custom_id: label for label, custom_id in clubs.buttons(hand).items() if label[-1] in "♥♦♣♠"}
    styles = {cards[part.custom_id]: part.style.name for part in parts(hand) if getattr(part, "custom_id", 0) in cards}
    liking = ["primary", "success", "secondary", "danger"]
    await play_card(club, person, min(styles, key=lambda label: liking.index(styles[label])), panel)


async def lay_joker(club, person):
    """Returns the form, unless the Joker starts a spree."""
    return await club.taps(person, "Joker", "IN")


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
    await club.press(mika, club.dm(mika), "look")
    await camera.shoot(club, "bleeder-lock-in", mika, club.dm(mika))
    await club.taps(mika, "Back")
    while club.table:
        await follow_the_hints(club, club.awaited()[0])
    await camera.shoot(club, "bleeder-ending", mika, club.board)
    await camera.shoot(club, "bleeder-ending-dm", mika, club.dm(mika))

    cards = [str(card) for card in sorted(PACK, key=lambda card: (str(card.suit), card.rank)) if card.suit]
    await club.start_from("bleeder", {"hands": [cards[seat::4] for seat in range(4)]})
    for person, suit in zip(club.people, "♥♥♥♠", strict=True):
        await play_card(club, person, next(label for label in clubs.buttons(club.dm(person)) if label.endswith(suit)))
    await camera.shoot(club, "bleeder-artery", mika, club.board)


async def anomie(camera, club):
    mika, jo = club.people[:2]
    await club.start("anomie")
    await camera.shoot(club, "anomie-board-early", mika, club.board)
    await play_until(club, lambda: club.table.game.view().deck < 18 and not club.table.game.view().joker)
    await camera.shoot(club, "anomie-board-late", mika, club.board)
    await camera.shoot(club, "anomie-hand", club.awaited()[0], club.dm(club.awaited()[0]))
    idle = next(person for person in club.people if person not in club.awaited())
    await camera.shoot(club, "anomie-hand-idle", idle, club.dm(idle))
    await club.play_out()
    await camera.shoot(club, "anomie-ending", mika, club.board)
    await camera.shoot(club, "anomie-ending-dm", mika, club.dm(mika))
    await club.tap(mika, club.board, "Details")
    await camera.shoot(club, "details-ending", mika, club.private(mika))

    await club.start_from("anomie", JOKER_POSITION)
    form = await lay_joker(club, mika)
    await camera.shoot(club, "joker-start", mika, club.dm(mika))
    await camera.shoot(club, "joker-form", mika, form)
    await mika.user.submit_modal(form, {"text": "seize a hand"})
    await camera.shoot(club, "joker-suggestions", mika, club.dm(mika))
    form = await club.taps(mika, "Rewrite")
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


async def party(camera, club):
    """House rules, a standing rule and a dare."""
    mika, jo, sam, al = club.people
    await club.lobby("anomie")
    await club.tap(mika, club.board, "Party")
    await club.tap(mika, club.board, "House rules")
    await camera.shoot(club, "house-empty", mika, club.private(mika))
    for words in ("spades count double", "every queen costs its player 4"):
        await club.type(mika, club.private(mika), "Add a rule", words)
    await club.type(mika, club.private(mika), "Save as a variant", "Royal tax")
    await camera.shoot(club, "house-rules", mika, club.private(mika))
    await camera.shoot(club, "house-lobby", mika, club.board)
    await club.tap(mika, club.board, "Start")
    await camera.shoot(club, "anomie-house-board", mika, club.board)
    player = club.awaited()[0]
    await camera.shoot(club, "anomie-house-hand", player, club.dm(player))
    await lay_joker(club, player)
    await club.taps(player, "Ideas")
    await camera.shoot(club, "joker-ideas", player, club.dm(player))
    await club.taps(player, "Back")
    await club.type(player, club.dm(player), "Write your move", "first to post a cat pic gets 5 points")
    await club.taps(player, "Change", "When?")
    await camera.shoot(club, "joker-when", player, club.dm(player))
    await club.taps(player, "Propose")
    while club.table.game.view().joker:
        await club.taps(club.awaited()[0], "Allow")
    await camera.shoot(club, "dare-board", mika, club.board)
    await club.press(sam, club.board, "dare")
    await camera.shoot(club, "dare-vote", mika, club.board)
    for voter in (jo, al):
        await club.taps(voter, "Allow")
    await camera.shoot(club, "dare-verdict", mika, club.board)
    await club.tap(mika, club.board, "Details")
    await camera.shoot(club, "details", mika, club.private(mika))


async def crowd(camera, club):
    await club.lobby("anomie", 1, missions="all")
    for _ in range(11):
        await club.tap(club.people[0], club.board, "Add computer")
    await club.tap(club.people[0], club.board, "Start")
    await play_until(club, lambda: club.table.game.view().deck < 30 and not club.table.game.view().joker)
    await camera.shoot(club, "anomie-twelve", club.people[0], club.board)
    await camera.shoot(club, "anomie-twelve-hand", club.people[0], club.dm(club.people[0]))
    await play_until(club, lambda: not club.table.game.view().deck)
    await camera.shoot(club, "anomie-twelve-late", club.people[0], club.board)
    await club.play_out()
    await camera.shoot(club, "twelve-missions-ending", club.people[0], club.board)


async def night_shift(camera, club):
    """The patient with the most complications, and the daily one."""
    mika = club.people[0]
    await club.lobby("bleeder", patient=12)
    await camera.shoot(club, "lobby-patient", mika, club.board)
    await club.tap(mika, club.board, "Start")
    for name, turn in (("early", 1), ("late", 4)):
        while club.table.game.turn < turn:
            await follow_the_hints(club, club.awaited()[0])
        await camera.shoot(club, f"bleeder-patient-{name}", mika, club.board)
        await club.taps(mika, "Details")
        await camera.shoot(club, f"details-patient-{name}", mika, club.dm(mika))
        await club.taps(mika, "Hide details")
    await mika.slash(club.channel, "daily")
    await camera.shoot(club, "briefing-daily", mika, club.private(mika))
    for _ in range(2):
        await follow_the_hints(club, mika, club.private)
    await camera.shoot(club, "daily-hand", mika, club.private(mika))


async def open_piles(camera, club):
    """Late in the game, when the piles are at their longest."""
    for decks in (1, 2):
        await club.start("anomie", 1, runs="fixed", decks=decks)
        await play_until(club, lambda: club.table.game.view().deck < 2 and not club.table.game.view().joker)
        await camera.shoot(club, f"anomie-open-{decks}", club.people[0], club.board)
        await club.taps(club.people[0], "Details")
        await camera.shoot(club, f"details-open-{decks}", club.people[0], club.dm(club.people[0]))
        await club.taps(club.people[0], "Hide details")
        await club.play_out()
        await camera.shoot(club, f"anomie-open-{decks}-ending", club.people[0], club.board)


async def extras(camera, club):
    mika = club.people[0]
    for name, options in (("help", {}), ("privacy", {}), ("tutorial", {"game": "bleeder"})):
        await mika.slash(club.channel, name, **options)
        await camera.shoot(club, name, mika, club.private(mika))
    await club.tap(mika, club.private(mika), "Next")
    await camera.shoot(club, "tutorial-hand", mika, club.private(mika))
    await club.start_from("anomie", JOKER_POSITION, joker="spree", spree_seconds=120)
    await lay_joker(club, mika)
    await club.taps(mika, "Go", "Swap the piles", "Peek")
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
        await lay_joker(club, person)
        await club.type(person, club.dm(person), "Write your move", words)
        await club.taps(person, *["Just the words"] * (words == "all sing"), "Propose")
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
    await club.bot.store.preferences.put(
        mika.id, replace(await club.bot.store.preferences.get(mika.id), pictures=False)
    )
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


async def evening(camera, club):
    """Seven people at Bleeder, every week."""
    club.people += [club.member(name) for name in ("Nia", "Oz", "Pia")]
    mika = club.people[0]
    await club.lobby("bleeder", 7, patient=9)
    await mika.slash(club.channel, "table gather", days=1, at="19:30")
    await camera.shoot(club, "gather", mika, club.private(mika))
    await club.press(mika, club.private(mika), "weekly")
    await camera.shoot(club, "night", mika, club.private(mika))
    await camera.shoot(club, "lobby-night", mika, club.board)
    await club.press(mika, club.board, "split")
    await camera.shoot(club, "teams", mika, club.board)
    lobby_channel = club.channel
    for table in list(club.bot.host.live.values()):
        club.channel = SimpleNamespace(id=table.state.channel)
        while club.table:
            await follow_the_hints(club, club.awaited()[0])
    club.channel = lobby_channel
    await camera.shoot(club, "teams-done", mika, club.board)
    await camera.shoot(club, "bleeder-team-ending-dm", mika, club.dm(mika))
    await club.press(mika, club.board, "rematch")
    await camera.shoot(club, "lobby-teams-again", mika, club.board)


def side_by_side(shots, gap=24):
    size = (sum(shot.width + gap for shot in shots) - gap, max(shot.height for shot in shots))
    sheet, left = Image.new("RGB", size, shots[0].getpixel((1, 1))), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + gap
    return sheet


SCENES = {
    scene.__name__: scene
    for scene in (bleeder, anomie, party, crowd, night_shift, open_piles, extras, extremes, mishaps, evening)
}


async def main(folder, language=ENGLISH, scenes=tuple(SCENES)):
    """Return the names of the screens that should fit the phone and do not."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(device_scale_factor=SCALE, bypass_csp=True)
        page.set_default_timeout(120_000)
        camera = Camera(page, ("dark", "light") if folder else ("dark",), folder)
        for name in scenes if folder else README:
            async with studio(language) as club:
                await SCENES[name](camera, club)
    if not folder:
        for game, names in README.items():
            sheet = side_by_side([camera.shots[name, "dark"] for name in names])
            sheet.save(Path("docs/images") / f"{game}.webp", quality=88)
    for name, height in camera.heights.items():
        print(f"{height:5} px  {name}")
    return [name for name, height in camera.heights.items() if height > HEIGHT and name.startswith(MUST_FIT)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--language", choices=LANGUAGES, default=ENGLISH)
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES), help="with --all, only these")
    arguments = parser.parse_args()
    if too_tall := asyncio.run(main(arguments.all, arguments.language, arguments.scenes)):
        sys.exit(f"Taller than {HEIGHT} px: {', '.join(too_tall)}")
