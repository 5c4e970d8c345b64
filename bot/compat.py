"""Keeps released names working for other people's programs. Freemove's own code never uses them.

`install` adds an import hook, so an old path needs no file of its own.
"""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, Literal

# "module" is a module that moved, "module:name" a name that changed or left it. A function stands for a value
# that has no successor, and builds it.
MOVED: dict[str, str | Callable[[], object]] = {
    "bot.checkup.application:PATIENCE_SECONDS": "bot.checkup.application:TIMEOUT_SECONDS",
    "bot.chores": "bot.runtime.keyed_tasks",
    "bot.chores:Chores": "bot.runtime.keyed_tasks:KeyedTasks",
    "bot.client:PERMISSIONS": "bot.discord.access:PERMISSIONS",
    "bot.easel": "bot.runtime.render_pool",
    "bot.easel:Easel": "bot.runtime.render_pool:RenderPool",
    "bot.easel:easel": "bot.runtime.render_pool:render_pool",
    "bot.engine.anomie.powers:POWERS": "bot.engine.anomie.state:POWERS",
    "bot.engine.anomie.scoring:shares": lambda: _shares,
    "bot.show.anomie.effect_nouns:kind": lambda: _kind,
    "bot.engine.games": "bot.games",
    "bot.engine.games:GAMES": lambda: _each_game(lambda game: game.spec.game),
    "bot.engine.record": "bot.history.record",
    "bot.gate": "bot.discord.interactions.admission",
    "bot.gate:Gate": "bot.discord.interactions.admission:Admission",
    "bot.host.room": "bot.host.quotas",
    "bot.host.table:Kit": "bot.domain.game_spec:GameSpec",
    "bot.host.timekeeper": "bot.host.scheduler",
    "bot.host.timekeeper:Timekeeper": "bot.host.scheduler:Scheduler",
    "bot.host.uptime:PULSE": "bot.host.uptime:HEARTBEAT_SECONDS",
    "bot.lab.experiment:SUBJECTS": lambda: _each_game(lambda game: resolve_name(game.lab_subject)),
    "bot.limits": "bot.domain.limits",
    "bot.logs": "bot.runtime.logs",
    "bot.model": "bot.domain.tables",
    "bot.offspring": "bot.runtime.worker_process",
    "bot.practice": "bot.tutorial.practice",
    "bot.pulse": "bot.runtime.heartbeat",
    "bot.pulse:Pulse": "bot.runtime.heartbeat:Heartbeat",
    "bot.pulse:keep_pulse": "bot.commands.run:keep_heartbeat",
    "bot.pulse:pulses": "bot.runtime.heartbeat:heartbeats",
    "bot.reader.chatter": "bot.reader.remarks",
    "bot.reader.plot": "bot.reader.move_list",
    "bot.reader.plot:Plot": "bot.reader.move_list:MoveList",
    "bot.reader.story": "bot.reader.segmenter",
    "bot.reader.story:Story": "bot.reader.segmenter:Segmenter",
    "bot.refusals": "bot.domain.refusals",
    "bot.results": "bot.domain.results",
    "bot.results:FreeMove": "bot.domain.results:FreeMoveSummary",
    "bot.results:Tally": "bot.domain.results:RunningTotal",
    "bot.show.anomie.board:table_beside": lambda: _table_beside,
    "bot.show.anomie.board:whose_move": lambda: lambda scene: f"It is **{scene.names[scene.view.turn]}**'s turn.",
    "bot.show.anomie.builder:AMOUNTS": lambda: resolve_name("bot.show.anomie.builder_choices:amounts")(),
    "bot.show.anomie.builder:Dial": "bot.show.anomie.builder_menus:EffectMenu",
    "bot.show.anomie.builder:MATCHES": lambda: resolve_name("bot.show.anomie.builder_choices:matches")(),
    "bot.show.anomie.builder:ZONES": lambda: {
        zone: words for words, zone in resolve_name("bot.show.anomie.builder_choices:zones")().items()
    },
    "bot.show.anomie.builder:dials": "bot.show.anomie.builder_menus:effect_menus",
    "bot.show.anomie.desk": "bot.show.anomie.drafting",
    "bot.show.anomie.face": "bot.show.anomie.presenter",
    "bot.show.anomie.face:AnomieFace": "bot.show.anomie.presenter:AnomiePresenter",
    "bot.show.anomie.hand:PROCEDURE": lambda: attrgetter("Proposed", "VoteOpened", "Moved")(
        resolve_name("bot.engine.anomie.events")
    ),
    "bot.show.anomie.pictures:hand": lambda: _anomie_hand_picture,
    "bot.show.anomie.pictures.holding": "bot.show.anomie.pictures",
    "bot.show.anomie.pictures.holding:hand": lambda: _anomie_hand_picture,
    "bot.show.anomie.sketch": "bot.show.anomie.joker_draft",
    "bot.show.anomie.sketch:Sketch": "bot.show.anomie.joker_draft:JokerDraft",
    "bot.show.bleeder.board:locked_in": lambda: _locked_in,
    "bot.show.bleeder.hints:groups": lambda: _hint_groups,
    **{
        f"bot.show.bleeder.pictures.{old}": "bot.show.bleeder.pictures.chart"
        for old in ("aftermath", "holding", "table")
    },
    **{
        f"bot.show.bleeder.pictures{old}": lambda: lambda view, names: _bleeder("board:picture")(view).png()
        for old in (":board", ":ending", ".table:board", ".aftermath:ending")
    },
    **{f"bot.show.bleeder.pictures{old}": lambda: _hand_picture for old in (":hand", ".holding:hand")},
    "bot.show.bleeder.pictures.chart:key": lambda: (
        lambda: resolve_name("bot.show.art.page:caption")("Red wounds are open.")
    ),
    "bot.show.bleeder.pictures.chart:progress": lambda: lambda view, title, sign, colour: _chart_band("heading", view),
    "bot.show.bleeder.pictures.chart:wounds": lambda: lambda view: _chart_band("tiles", view),
    "bot.show.art.labels": "bot.show.art",
    "bot.show.art.labels:cards": lambda: lambda count: resolve_name("bot.show.text:cards_count")(count),
    "bot.show.bleeder.face": "bot.show.bleeder.presenter",
    "bot.show.bleeder.face:BleederFace": "bot.show.bleeder.presenter:BleederPresenter",
    "bot.show.face": "bot.show.presenter",
    "bot.show.face:AnyFace": "bot.show.presenter:AnyPresenter",
    "bot.show.face:Face": "bot.show.presenter:Presenter",
    "bot.show.faces": "bot.games",
    "bot.show.faces:FACES": lambda: _each_game(lambda game: game.presenter),
    **{f"bot.show.lobby:{name}": f"bot.show.table_screen:{name}" for name in ("DONE", "confirmation", "table_screen")},
    "bot.show.offstage": "bot.show.detached_table",
    "bot.show.offstage:offstage_table": "bot.show.detached_table:detached_table",
    **{f"bot.show.text:{name}": f"bot.show.cards:{name}" for name in ("RANK_NAMES", "SUIT_NAMES", "SUIT_SIGNS")},
    **{
        f"bot.show.text:{name}": f"bot.show.cards:{name}"
        for name in ("card_button", "card_list", "card_name", "suits_of_colour")
    },
    "bot.slash": "bot.discord.transport.command_diff",
    "bot.store.store:Letter": "bot.domain.delivery_cursor:HandDM",
    "bot.store.store:Post": "bot.domain.delivery_cursor:Post",
    "bot.store.store:Telling": "bot.domain.delivery_cursor:DeliveryCursor",
    "bot.tempo": "bot.domain.tempo",
    "bot.tempo:PATIENCE": "bot.domain.tempo:TIMEOUTS",
    "bot.tempo:Patience": "bot.domain.tempo:Timeouts",
    "bot.throttle": "bot.runtime.rate_limiter",
    "bot.throttle:PER_SECOND": "bot.runtime.rate_limiter:HARD_LIMIT",
    "bot.throttle:throttle": lambda: lambda: resolve_name("bot.runtime.rate_limiter:RateLimiter")().trace(),
    "cogs.anomie:FACE": lambda: _game("anomie").presenter,
    "cogs.anomie:KIT": lambda: _game("anomie").spec,
    "cogs.anomie:under_review": "bot.engine.anomie.joker.moderation:under_review",
    "cogs.bleeder:FACE": lambda: _game("bleeder").presenter,
    "cogs.bleeder:KIT": lambda: _game("bleeder").spec,
    "cogs.replay:GAMES_LISTED": "bot.history.replay:GAMES_LISTED",
    "cogs.replay:GAMES_SEARCHED": "bot.history.replay:GAMES_SEARCHED",
    "bot.show.export:SOMEONE": "bot.history.redaction:SOMEONE",
    "bot.show.export:seat_label": "bot.history.redaction:seat_label",
    "bot.show.privacy:FORGET": lambda: resolve_name("bot.show.privacy:forget_screen")(),
    "bot.show.privacy:FORGOTTEN": lambda: resolve_name("bot.show.privacy:forgotten_screen")(),
    "cogs.switchboard": "bot.discord.interactions.router",
    "cogs.switchboard:Switchboard": "bot.discord.interactions.router:Router",
    "cogs.ui": "bot.discord",
    "cogs.ui.access": "bot.discord.access",
    "cogs.ui.audience": "bot.discord.delivery.context",
    "cogs.ui.audience:Audience": "bot.discord.delivery.context:DeliveryContext",
    "cogs.ui.board": "bot.discord.delivery.board",
    "cogs.ui.click": "bot.discord.interactions.click",
    "cogs.ui.cog": "bot.discord.interactions.cog",
    "cogs.ui.coverage": "bot.discord.delivery.table_sync",
    "cogs.ui.coverage:Coverage": "bot.discord.delivery.table_sync:TableSync",
    "cogs.ui.errands": "bot.discord.delivery.table_sync",
    "cogs.ui.errands:Work": "bot.runtime.keyed_tasks:Job",
    "cogs.ui.errands:Errands": "bot.discord.delivery.table_sync:TableSync",
    "cogs.ui.game_cog": "bot.discord.interactions.game_cog",
    "cogs.ui.game_cog:GameName": lambda: Literal["bleeder", "anomie"],
    "cogs.ui.grip": "bot.discord.transport.interaction_token",
    "cogs.ui.grip:Grip": "bot.discord.transport.interaction_token:InteractionToken",
    "cogs.ui.hands": "bot.discord.delivery.hands",
    "cogs.ui.hands:Panel": "bot.discord.delivery.hands:HandMessage",
    "cogs.ui.herald": "bot.discord.delivery.publisher",
    "cogs.ui.herald:Herald": "bot.discord.delivery.publisher:Publisher",
    "cogs.ui.layout": "bot.discord.transport.payloads",
    "cogs.ui.layout:TEXT_LIMIT": "bot.discord.transport.limits:MESSAGE_TEXT",
    "cogs.ui.letters": "bot.discord.delivery.dm_requests",
    "cogs.ui.letters:delete": "bot.discord.delivery.dm_requests:delete_replaced",
    "cogs.ui.pacer": "bot.runtime.rate_limiter",
    "cogs.ui.pacer:Pacer": "bot.runtime.rate_limiter:RateLimiter",
    "cogs.ui.postbox": "bot.discord.delivery.board",
    "cogs.ui.postbox:Postbox": "bot.discord.delivery.board:Board",
    "cogs.ui.scenes": "bot.discord.delivery.scenes",
    "cogs.ui.sight": "bot.discord.interactions.visibility",
    "cogs.ui.sight:Sight": "bot.discord.interactions.visibility:Visibility",
    "cogs.ui.sketchbook": "bot.discord.transport.attachments",
    "cogs.ui.sketchbook:Sketchbook": lambda: _Sketchbook,
    "cogs.ui.sketchbook:drawn": "bot.runtime.render_pool:render_pool.paint",
    "cogs.ui.trouble": "bot.discord.transport.errors",
    "cogs.ui.trouble:SETBACKS": "bot.discord.transport.errors:RECOVERABLE",
    "cogs.ui.trouble:passing": "bot.discord.transport.errors:transient",
    "cogs.ui.typed": "bot.show.anomie.typed_move",
    "cogs.ui.typed:sketch_of": "bot.show.anomie.typed_move:read_draft",
}


def _constant(value: object) -> object:
    """A value that holds enum members is built on first use, so that this module imports nothing of ours."""
    return value() if callable(value) else value


CONSTANTS: dict[str, dict[str, object]] = {
    "bot.show.anomie.board": {
        "CROWDED": 3000,
        "DECREES_LISTED": 8,
        "HOUSE_RULES_LENGTH": 1000,
        "JOKER_STAGES": lambda: _by(
            "bot.engine.anomie.joker.free_move:Stage",
            DRAFT="🃏 **{name}** is thinking up a move.",
            SPREE="🃏 **{name}** is on a spree.",
            PICK="🃏 Cards are being picked for **{name}**'s move.",
        ),
    },
    "bot.show.anomie.desk": {
        "EXACT": "The bot does only what is listed. If that is not what you meant, **Change** adjusts it from menus.",
        "EXAMPLE": "everyone pass your hand to the left",
        "TELLING": "This would give away something about your objective.",
    },
    "bot.show.anomie.hand": {"RECAP_LENGTH": 900},
    "bot.show.anomie.pictures.holding": {"PANEL_WIDTH": 104},
    "bot.show.anomie.pictures.piles": {
        "NAMES": lambda: _by("bot.engine.anomie.joker.effects:Pile", IN="IN", OUT="OUT"),
        "SCORING": lambda: _by(
            "bot.engine.anomie.joker.effects:Pile", IN="your suit +1, rank +3", OUT="your colour −1, rank −3"
        ),
    },
    "bot.show.anomie.pictures.scoresheet": {"TALLIES_ABREAST": 5, "TALLY_ROW": 21},
    "bot.show.anomie.pictures.table": {"MAX_RULES_WHEN_TALL": 2},
    "bot.show.anomie.story": {
        "LAYS": (
            "**{name}** lays **{card}** on {pile}.",
            "**{name}** slides **{card}** onto {pile}.",
            "**{name}** drops **{card}** on {pile}.",
        )
    },
    "bot.show.art.labels": {
        "SEAT": "Seat {number}",
        "MORE": "and {count} more",
        "JOKER": "JOKER",
        "HAND": "Your hand",
        "NO_CARDS": "No cards left",
        "TURN": "Turn {turn} of {turns}",
        "PROGRESS": "{closed} closed, goal {target}",
        "PROGRESS_AS_PRINTED": "{closed} closed, limit {target}",
        "FIRST_REVEAL": "Hearts open wounds. Other suits bandage them.",
        "REVEAL": "Played in turn {turn}",
        "ARTERY": "ARTERY NICKED!",
        "OPENED": "new wound",
        "SET_ASIDE": "wound lost",
        "BANDAGED": "bandage",
        "CLOSES": "closes it",
        "SPARE": "spare",
        "WASTED": "wasted",
        "UNOPENED": "no wound yet",
        "BANDAGE_NEEDED": "needs a bandage",
        "BANDAGE_ON": "bandaged",
        "CLOSED": "closed",
        "LOST": "lost",
        "LAID": "Locked in",
        "SAVED": "The patient lives",
        "DIED": "The patient is lost",
        "WON": "The team wins",
        "FAILED": "The team loses",
        "LOST_TO_ARTERY": "Artery nicked: too many hearts at once",
        "LOST_TOO_EARLY": "Bandages played before their wound",
        "LOST_SAME_TURN": "Bandages played in the same turn as their wound",
        "LOST_UNDEALT": "Too few bandages were dealt",
        "PLAYED_OUT": "auto",
        "IN_TURN": "turn {turn}",
        "IN": "IN",
        "OUT": "OUT",
        "DECK": "Deck",
        "IN_SCORES": "your suit +1, rank +3",
        "OUT_SCORES": "your colour −1, rank −3",
        "SCORES_CHANGED": "see Joker rules",
        "FACE_DOWN": "{count} hidden",
        "TOP_FIRST": "{pile}, top card first",
        "TO_PLAY": "{name} to play",
        "TO_DISCARD": "{name} picks a pile",
        "FREE_MOVE": "{name} has a free move",
        "GAME_OVER": "Game over",
        "REVERSED": "Order reversed",
        "HELD_ASIDE": "The Joker is held aside. It will land on {pile}.",
        "SKIPS": "skips",
        "EXTRA_TURNS": "again",
        "OPEN_HANDS": "Open hands",
        "JOKER_RULES": "Joker rules in force",
        "UNDRAWABLE": "(See the message for this rule.)",
        "OBJECTIVE": "Objective",
        "OBJECTIVES": "Your objectives",
        "NO_OBJECTIVE": "No objective",
        "WINNER": "{name} wins",
        "WINNERS": "{count} players win",
        "NO_WINNER": "Nobody wins",
        "BY_JOKER": "Named by a Joker",
        "BY_MISSION": "Missions decide",
        "BY_LOWEST": "Lowest score wins",
        "SUIT": "suit",
        "COLOUR": "colour",
        "RANK": "rank",
        "JOKERS": "Jokers {points}",
        "THOUSANDS": "{count}k",
        "MILLIONS": "{count}M",
        "TOTAL": "total",
    },
    "bot.show.bleeder.board": {
        "SAID": lambda: _by(
            "bot.engine.bleeder.moves:Intent",
            HEART=("❤️ {names} means to play a heart.", "❤️ {names} mean to play hearts."),
            BANDAGE=("🩹 {names} means to play a bandage.", "🩹 {names} mean to play bandages."),
            EITHER=("🤝 {names} can play either kind.", "🤝 {names} can play either kind."),
            NOTHING_SAFE=("🤷 {names} has nothing safe.", "🤷 {names} have nothing safe."),
        )
    },
    "bot.show.bleeder.ending": {
        "CAUSES": lambda: _by(
            "bot.show.bleeder.blame:Cause",
            ARTERY="**The artery on turn {turn}:** {plays}.",
            TOO_EARLY="**{heart}** came on turn {turn}, too late for {plays}.",
            SAME_TURN="**{heart}** came on turn {turn}, not soon enough for {plays}.",
            UNDEALT="**{heart}** never had enough bandages.",
        )
    },
    "bot.show.bleeder.hints": {
        "GROUPS": lambda: _by(
            "bot.show.bleeder.hints:Use",
            TREATS=(_tone("GOOD"), "This bandages an open wound:", "These bandage an open wound:"),
            OPENS=(_tone("MAIN"), "This opens a wound:", "These open a wound:"),
            NICKS=(
                _tone("BAD"),
                "With the hearts planned, this nicks an artery:",
                "With the hearts planned, these nick an artery:",
            ),
            HARMLESS=(_tone("PLAIN"), "This is not needed, and does no harm:", "These are not needed, and do no harm:"),
            WASTED=(
                _tone("PLAIN"),
                "This would be wasted, but lose no wound:",
                "These would be wasted, but lose no wound:",
            ),
            LOSES=(_tone("BAD"), "This would be wasted, and lose a wound:", "These would be wasted, and lose a wound:"),
        ),
        "UNLESS_OPENED": lambda: _by(
            "bot.show.bleeder.hints:Use",
            WASTED=(
                _tone("PLAIN"),
                "Unless its heart comes this turn, this is wasted, but loses no wound:",
                "Unless their hearts come this turn, these are wasted, but lose no wound:",
            ),
            LOSES=(
                _tone("BAD"),
                "Unless its heart comes this turn, this is wasted, and loses a wound:",
                "Unless their hearts come this turn, these are wasted, and lose a wound:",
            ),
        ),
    },
    "bot.show.bleeder.pictures.aftermath": {
        "HEADINGS": lambda: _by(
            "bot.show.bleeder.blame:Cause",
            ARTERY="Artery nicked: too many hearts at once",
            TOO_EARLY="Bandages played before their wound",
            SAME_TURN="Bandages played in the same turn as their wound",
            UNDEALT="Too few bandages were dealt",
        ),
        "ROW": 36,
    },
    "bot.show.bleeder.pictures.chart": {
        "WORDS": lambda: _by("bot.show.bleeder.pictures.chart:Look", CLOSED="closed", LOST="lost")
    },
    "bot.show.bleeder.pictures.table": {
        "CAPTIONS": lambda: _by(
            "bot.engine.bleeder.patient:Result",
            OPENED=("new wound", (255, 142, 132)),
            SET_ASIDE=("wound lost", (252, 248, 238)),
            BANDAGED=("bandage", (255, 220, 170)),
            CLOSED=("closes it", (104, 222, 176)),
            SPARE=("spare", (160, 186, 200)),
            WASTED=("wasted", (255, 203, 82)),
        )
    },
    "bot.show.bleeder.story": {
        "HEADLINES": {
            "artery": (
                "An artery! Blood on the ceiling.",
                "An artery! Somebody fetch a mop.",
                "An artery! Too many knives.",
            ),
            "closing": (
                "Neat work. The patient may even thank you.",
                "Steady hands all round.",
                "Colour returns to the cheeks.",
            ),
            "mixed": ("Untidy, but it holds.", "Some of that stuck.", "One step on, and gauze underfoot."),
            "wasteful": (
                "Gauze rolls across the floor.",
                "A fine dressing, on nothing at all.",
                "The stores are thinning.",
            ),
            "opening": ("That is going to need stitches.", "That looks nasty.", "The patient winces."),
            "quiet": ("The monitor beeps on.", "Pressure held, for now.", "Nobody breathes."),
        }
    },
    "bot.show.text": {
        "SUIT_EMOJI": lambda: {
            resolve_name("bot.engine.cards:Suit.HEARTS"): "❤️",
            resolve_name("bot.engine.cards:Suit.DIAMONDS"): "🔶",
            resolve_name("bot.engine.cards:Suit.CLUBS"): "☘️",
            resolve_name("bot.engine.cards:Suit.SPADES"): "🔵",
            None: "🃏",
        }
    },
    "bot.show.tutorial": {"ALT_LENGTH": 1024},
}
"""Constants that our code no longer needs, with their released values."""
MOVED |= {
    f"{module}:{name}": partial(_constant, value)
    for module, values in CONSTANTS.items()
    for name, value in values.items()
}
ATTRIBUTES: dict[str, dict[str, str | Callable[..., object]]] = {
    "bot.show.anomie.effect_grammar:Noun": {
        "does": lambda self, singular, plural=None: (
            f"{self.text} {(plural or singular.removesuffix('s')) if self.plural else singular}"
        )
    },
    "bot.show.anomie.effect_nouns:Nouns": {
        "matching": lambda self, match, plural=False: self.kind_of(match, plural).text
    },
    "bot.client:Freemove": {
        "faces": "presenters",
        "gate": "admission",
        "get_cog": lambda self, name: self.cogs.get("Router" if name == "Switchboard" else name),
    },
    "bot.discord.interactions.cog:FreemoveCog": {"face": "presenter", "herald": "publisher"},
    "bot.discord.interactions.game_cog:GameCog": {"game_face": "game_presenter"},
    "bot.discord.interactions.router:Router": {"herald": "publisher"},
    "bot.host.host:Host": {"kits": "specs"},
    "bot.discord.transport.interaction_token:InteractionToken": {"holds": "usable"},
    "bot.host.table:Table": {"kit": "spec", "patience": "timeouts"},
    "bot.show.anomie.joker_draft:JokerDraft": {"dials": "menus", "mark": "checksum"},
    "bot.tutorial.practice:Practice": {"mark": "checksum"},
    "bot.store.guilds:Guilds": {"take_roll": "set_present", "longest_gone": "oldest_removal"},
    "bot.store.store:Store": {"tellings": "cursors"},
}
"""By the class as it is today: each old attribute's new name, or a method that has no successor."""
KEYWORDS = {
    "presenter": "face",
    "presenters": "faces",
    "spec": "kit",
    "specs": "kits",
    "joker_draft": "sketch",
    "limiter": "pacer",
    "grace": "patience",
}
"""Renamed parameters, new to old."""


def _shares(card: Any, objective: Any, aspect: Any) -> bool:
    trait = resolve_name("bot.engine.anomie.scoring:trait")
    return card.suit is not None and bool(trait(card, aspect) == trait(objective, aspect))


def _kind(match: Any, plural: bool = False) -> object:
    nouns = resolve_name("bot.show.anomie.effect_nouns:Nouns")((), 0)
    return nouns.kind_of(resolve_name("msgspec.structs:replace")(match, like=None), plural).text


def _by(enum: str, **values: object) -> dict[object, object]:
    return {resolve_name(f"{enum}.{name}"): value for name, value in values.items()}


def _tone(name: str) -> object:
    return resolve_name(f"bot.show.screen:Tone.{name}")


def _game(name: str) -> Any:
    return resolve_name("bot.games:GAMES")[name]


def _each_game(part: Callable[[Any], object]) -> dict[str, object]:
    return {name: part(game) for name, game in resolve_name("bot.games:GAMES").items()}


class _Sketchbook:
    """Every message now keeps its unchanged pictures, unasked."""

    def reuse(self, screen: object) -> object:
        return screen


def _bleeder(name: str) -> Any:
    return resolve_name(f"bot.show.bleeder.{name}")


def _locked_in(scene: Any) -> list[str]:
    return [f"🔒 {scene.names[seat]} has locked in." for seat in sorted(scene.view.locked)]


def _hint_groups(rules: object) -> dict[object, object]:
    return {use: (tone, words, words) for use, (tone, words) in _bleeder("hints:CAPTIONS").items()}


def _chart_band(name: str, view: object) -> Any:
    return _bleeder(f"pictures.chart:{name}")(_bleeder("pictures.chart:Chart").of(view))


def _hand_picture(cards: Sequence[object], laid: object) -> Any:
    art, page = resolve_name("bot.show.art.cards"), resolve_name("bot.show.art.page")
    groups = {"Your hand": cards} | ({"Locked in": [laid]} if laid else {})
    return page.page([page.titled(title, art.Spread(held, art.MEDIUM, 7, 7)) for title, held in groups.items()])


def _table_beside(scene: Any, vote: list[str]) -> list[str]:
    lines: list[str] = resolve_name("bot.show.anomie.board:table")(scene)
    return lines if sum(map(len, [*lines, *vote])) <= 3000 else []


def _anomie_hand_picture(cards: Sequence[object], objectives: Sequence[object]) -> Any:
    art, pages = resolve_name("bot.show.art.cards"), resolve_name("bot.show.art.page")
    parts = {"Your hand": cards, "Objectives": objectives}
    return pages.page([pages.titled(title, art.Spread(held, art.MINI, 12)) for title, held in parts.items()])


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def _old_name(module: str, name: str) -> object:
    successor = MOVED.get(f"{module}:{name}")
    if successor is None and module in MOVED and not name.startswith("__"):
        successor = f"{MOVED[module]}:{name}"
    if successor is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return successor() if callable(successor) else resolve_name(successor)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _OldModuleLoader(), is_package=any(old.startswith(f"{name}.") for old in MOVED))
        if not name.startswith(("bot.", "cogs.")):
            return None
        found = PathFinder.find_spec(name, path)
        if found and isinstance(found.loader, SourceFileLoader):
            found.loader = _CurrentModuleLoader(name, found.loader.path)
        return found


class _OldModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        successor = vars(resolve_name(str(MOVED[old])))
        names = [*successor, *(key.partition(":")[2] for key in MOVED if key.startswith(f"{old}:"))]
        vars(module).update({name: _old_name(old, name) for name in names if not name.startswith("_")})
        vars(module)["__getattr__"] = partial(_old_name, old)


class _CurrentModuleLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if any(old.startswith(f"{self.name}:") for old in MOVED):
            vars(module)["__getattr__"] = partial(_old_name, self.name)
        classes = [c for c in vars(module).values() if isinstance(c, type) and c.__module__ == self.name]
        for owner in (module, *classes):
            _accept_old_keywords(owner, self.name)
        for owner in classes:
            for old, new in ATTRIBUTES.get(f"{self.name}:{owner.__name__}", {}).items():
                setattr(owner, old, _alias(new) if isinstance(new, str) else new)


def _alias(name: str) -> property:
    return property(attrgetter(name), lambda self, value: setattr(self, name, value))


def _accept_old_keywords(owner: object, module: str) -> None:
    for name, member in list(vars(owner).items()):
        function = member.__func__ if isinstance(member, classmethod) else member
        if inspect.isfunction(function) and function.__module__ == module and (name == "__init__" or name[0] != "_"):
            parameters = function.__code__.co_varnames[: function.__code__.co_argcount]
            if renamed := {KEYWORDS[new]: new for new in parameters if new in KEYWORDS}:
                wrapper = _translating(function, renamed)
                setattr(owner, name, wrapper if function is member else classmethod(wrapper))


def _translating(function: Callable[..., Any], renamed: dict[str, str]) -> Callable[..., Any]:
    def call(*args: object, **keywords: object) -> Any:
        return function(*args, **{renamed.get(name, name): value for name, value in keywords.items()})

    async def call_async(*args: object, **keywords: object) -> Any:
        return await call(*args, **keywords)

    wrapper = wraps(function)(call_async if inspect.iscoroutinefunction(function) else call)
    signature = inspect.signature(function)
    released = [each.replace(name=KEYWORDS.get(name, name)) for name, each in signature.parameters.items()]
    vars(wrapper)["__signature__"] = signature.replace(parameters=released)
    return wrapper
