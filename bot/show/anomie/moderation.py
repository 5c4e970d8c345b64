"""What a moderator sees: the words typed at a table, and the proposal before it."""

from bot.domain.tables import Standing, Status
from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.moderation import may_decide, may_edit, pending
from bot.engine.anomie.view import JokerView, View
from bot.show.anomie import builder, drafting
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.anomie.proposal import side_by_side
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Choice, Screen, Tap, Tone, menus, row
from bot.show.text import escape, shorten, small

LISTED = 100


def moderation_screen(scene: Scene[View], user: int) -> Screen:
    blocks: list[Block] = ["### 🛡️ Moderation"]
    if scene.state.status is Status.PLAYING and (before := pending(scene.view)):
        blocks += _proposal(scene, *before, scene.state.sat.get(user))
    others = [(move, w) for move, w in sorted(scene.words.items(), reverse=True) if w.author != user][:LISTED]
    for standings, prompt, verb in (
        ((Standing.SHOWN, Standing.HELD), "Strike words", "mod.strike"),
        ((Standing.HELD,), "Release held words", "mod.release"),
    ):
        choices = [Choice(shorten(words.text, 100), str(move)) for move, words in others if words.standing in standings]
        blocks += menus(prompt, scene.lasting_tap(verb), choices)
    if len(blocks) == 1:
        return Screen([*blocks, "There is nothing here for you to moderate."])
    return Screen(
        [*blocks, small("Striking erases words from every message and from the record. It cannot be undone.")]
    )


def _proposal(scene: Scene[View], joker: JokerView, proposal: Proposal, seat: int | None) -> list[Block]:
    if not may_edit(proposal, seat):
        return ["The move before the table is your own, so another moderator must deal with it."]

    def tap(verb: str, arg: str = "") -> Tap:
        return Tap(verb, scene.state.id, proposal.said_at[0], arg)

    typed = {move: words for move in proposal.said_at if (words := scene.words.get(move)) and words.text}
    moves = ",".join(map(str, typed))
    quotes = [f"“{escape(words.text)}”" for words in typed.values()]
    held = any(words.standing is Standing.HELD for words in typed.values())
    edits = row(
        Button("Release the words", tap("mod.release", moves), Tone.GOOD) if held else None,
        Button("Strike the words", tap("mod.strike", moves), Tone.BAD) if typed else None,
        Button("Correct the effect", tap("mod.correct")),
    )
    blocks: list[Block] = [*side_by_side(quotes, proposal.effects, scene.names, joker.seat), edits]
    if may_decide(proposal, seat, scene.view.rules):
        # Another moderator may correct the effect while this screen is open.
        seen = JokerDraft(proposal.effects).checksum
        allow = Button("Allow outright", tap("mod.rule", f"allow.{seen}"))
        blocks.append(row(allow, Button("Refuse outright", tap("mod.rule", f"refuse.{seen}"))))
    return blocks


def correction_screen(scene: Scene[View], joker: JokerView, joker_draft: JokerDraft) -> Screen:
    def tap(verb: str, arg: str = "") -> Tap:
        return Tap(verb, scene.state.id, joker.proposal.said_at[0] if joker.proposal else None, arg)

    valid = builder.objection(joker_draft.effects, joker.bounds) is None
    return Screen(
        [
            "### 🛡️ Correct the effect",
            small(f"“Me” and “I” mean {scene.names[joker.seat]}. Applying it restarts the vote."),
            *drafting.preview(scene, joker, joker_draft),
            *drafting.change_menus(
                scene, joker, joker_draft, lambda edit: tap("mod.edit", f"{joker_draft.checksum}.{edit}")
            ),
            row(
                Button("Apply", tap("mod.apply", joker_draft.checksum), Tone.GOOD) if valid else None,
                Button("Type it", tap("mod.write")),
                Button("Back", tap("mod")),
            ),
        ]
    )
