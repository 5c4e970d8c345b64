"""What a moderator sees: the words typed at a table, and the proposal before it."""

import zlib
from collections.abc import Mapping, Sequence
from functools import partial

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Status, Words
from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.check import is_allowed
from bot.engine.anomie.joker.moderation import may_decide, may_edit, pending
from bot.engine.anomie.view import View
from bot.show.anomie import drafting
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.proposal import in_quotes, steps
from bot.show.language import _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Screen, Tone, menus, plain, row
from bot.show.tap import Tap
from bot.show.text import small

LISTED = 100
_JUDGED_TOGETHER = 1500
"""Characters. A longer spree's words might be cut from the screen, so they are judged one at a time."""


def moderation_screen(scene: Scene[View], user: int) -> Screen:
    blocks: list[Block] = []
    if scene.state.status is Status.PLAYING and (before := pending(scene.view)):
        blocks += _proposal(scene, before[1], user)
    typed = [(move, words) for move, words in sorted(scene.words.items(), reverse=True) if words.text][:LISTED]
    for prompt, verb, offered in (
        (_("Strike words"), "mod.strike", [each for each in typed if each[1].author != user]),
        (_("Release held words"), "mod.release", [each for each in typed if each[1].clearance is Clearance.HELD]),
    ):
        choices = [Choice(words.text, str(move), plain([scene.name_of(words.author)])) for move, words in offered]
        blocks += menus(prompt, scene.lasting_tap(verb), choices)
    return Screen(["### 🛡️ " + _("Moderation"), *(blocks or [_("There is nothing here for you to moderate.")])])


def confirmation(scene: Scene[View], moves: Sequence[int], clearance: Clearance) -> Screen:
    """The whole of the words and who typed them, before they are struck or released."""
    if clearance is Clearance.STRUCK:
        question, label, tone = _("Strike these words?"), _("Strike"), Tone.BAD
        outcome = _("They are erased for good. Downloads, and private screens left open, may keep them.")
    else:
        question, label, tone = _("Release these words?"), _("Release"), Tone.GOOD
        outcome = _("Everyone in the channel will see them.")
    confirm = Button(label, scene.lasting_tap("mod.judge", _judgement(scene.words, moves, clearance)), tone)
    back = Button(_("Back"), scene.lasting_tap("mod"))
    return Screen([f"### 🛡️ {question}", *_whole_words(scene, moves), small(outcome), row(confirm, back)])


def _whole_words(scene: Scene[View], moves: Sequence[int]) -> list[str]:
    typed = [words for move in moves if (words := scene.words.get(move)) and words.text]
    return [f"**{scene.name_of(words.author)}** (<@{words.author}>)\n{in_quotes(words.text)}" for words in typed]


def _tap(scene: Scene[View], proposal: Proposal, verb: str, arg: str = "") -> Tap:
    return Tap(verb, scene.state.id, proposal.said_at[0], arg)


def _proposal(scene: Scene[View], proposal: Proposal, user: int) -> list[Block]:
    tap, seat = partial(_tap, scene, proposal), scene.state.sat.get(user)
    typed = {move: words for move in proposal.said_at if (words := scene.words.get(move)) and words.text}
    quotes = _whole_words(scene, list(typed))
    whole = 0 < sum(map(len, quotes)) <= _JUDGED_TOGETHER
    blocks: list[Block] = [*quotes, *steps(proposal.effects, scene.names, proposal.seat)]
    held = whole and any(words.clearance is Clearance.HELD for words in typed.values())
    released = tap("mod.judge", _judgement(scene.words, list(typed), Clearance.SHOWN))
    release = Button(_("Release the words"), released, Tone.GOOD) if held else None
    if not may_edit(proposal, seat):
        own = small(_("This move is your own, so only another moderator can change it."))
        return [*blocks, own, *[row(release)] * held]
    strike = Button(_("Strike the words"), tap("mod.strike", ",".join(map(str, typed))), Tone.BAD) if whole else None
    blocks.append(row(release, strike, None if proposal.claim else Button(_("Correct the effect"), tap("mod.correct"))))
    if may_decide(proposal, seat, scene.view):
        # Another moderator may correct the effect while this screen is open.
        seen = JokerDraft(proposal.effects).checksum
        allow = Button(_("Allow outright"), tap("mod.rule", f"allow.{seen}"))
        blocks.append(row(allow, Button(_("Refuse outright"), tap("mod.rule", f"refuse.{seen}"))))
    return [block for block in blocks if block != row()]


def correction_screen(scene: Scene[View], joker_draft: JokerDraft, step: str) -> Screen:
    joker = scene.view.joker
    assert joker and joker.proposal
    tap = partial(_tap, scene, joker.proposal)

    def edit(how: str) -> Tap:
        return tap("mod.edit", f"{joker_draft.checksum}.{how}")

    note = _("“Me” and “I” mean {name}. Applying it restarts the vote.").format(name=scene.names[joker.seat])
    apply = Button(_("Apply"), tap("mod.apply", joker_draft.checksum), Tone.GOOD)
    label, other_step = drafting.other_page(step)
    return Screen(
        [
            "### 🛡️ " + _("Correct the effect"),
            small(note),
            *drafting.preview(scene, joker, joker_draft),
            *drafting.suggestions(scene.plain_names, joker.seat, joker_draft, edit),
            *drafting.change_menus(scene, joker, joker_draft, edit, timing=step == "when"),
            row(
                apply if is_allowed(joker_draft.effects, joker.bounds) else None,
                Button(_("Type it"), tap("mod.write")),
                Button(label, tap("mod.correct", other_step)),
                Button(_("Back"), tap("mod")),
            ),
        ]
    )


def _judgement(words: Mapping[int, Words], moves: Sequence[int], clearance: Clearance) -> str:
    """A button's `arg` for striking or releasing these words. A lobby's words can change, so it has their checksum."""
    texts = [words[move].text for move in moves if move in words]
    return f"{clearance}.{zlib.crc32(repr(texts).encode()):x}.{','.join(map(str, moves))}"


def judged(words: Mapping[int, Words], arg: str) -> tuple[list[int], Clearance]:
    """What `_judgement` wrote, provided that the words are still those that the moderator saw."""
    parts = arg.split(".")
    moves, clearance = [int(move) for move in parts[2].split(",")], Clearance(parts[0])
    if arg != _judgement(words, moves, clearance):
        raise RefusedError(Why.STALE)
    return moves, clearance
