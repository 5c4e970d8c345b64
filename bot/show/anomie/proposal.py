"""A Joker's proposal: its player's words beside its exact effect."""

from collections.abc import Sequence

from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.check import needs_approval
from bot.engine.anomie.joker.effects import MAX_TEXT, Effects
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.view import JokerView, View
from bot.engine.contract import Wait
from bot.show.anomie.effects import describe
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Tap, Tone, row
from bot.show.text import paragraphs, small


def words_of(scene: Scene[View], proposal: Proposal, length: int = 2 * MAX_TEXT) -> list[str]:
    """The typed parts of a spree share the length between them."""
    typed = [move for move in proposal.said_at if move in scene.words]
    return [quote for move in typed if (quote := scene.quote(move, max(length // len(typed), 40)))]


def brief(scene: Scene[View], proposal: Proposal) -> str:
    return " ".join(describe(effect, scene.names, proposal.seat) for effect in proposal.effects)


def steps(effects: Effects, names: Sequence[str], seat: int) -> list[str]:
    """A line for each effect, so that a message that must be shortened still has them all."""
    told = [describe(effect, names, seat) for effect in effects]
    return told if len(told) == 1 else [f"{n}. {sentence}" for n, sentence in enumerate(told, 1)]


def side_by_side(quotes: Sequence[str], effects: Effects, names: Sequence[str], seat: int) -> list[str]:
    happening = ["**What would happen**", *steps(effects, names, seat)]
    return paragraphs(["**The words**", *quotes] if quotes else [], happening)


def before_the_table(scene: Scene[View], joker: JokerView) -> list[str]:
    """The proposal as voters see it, while it is held or being voted on."""
    proposal, spree = joker.proposal, scene.view.rules.spree
    if proposal is None or joker.stage not in (Stage.HELD, Stage.VOTE):
        return []
    lines = [f"### 🃏 {scene.names[joker.seat]}'s Joker"]
    lines += side_by_side(words_of(scene, proposal), proposal.effects, scene.names, joker.seat)
    if len(proposal.effects) > 1 and not spree:
        lines.append(f"⚠️ This is {len(proposal.effects)} moves chained together.")
    if joker.stage is Stage.HELD:
        return [*lines, "", "The vote opens when a moderator releases the words, or without them when time is up."]
    question = "**Does the table allow this spree?**" if spree else "**Can this be defended as one move?**"
    return [*lines, "", question, small(_how_decided(scene, joker, proposal))]


def _how_decided(scene: Scene[View], joker: JokerView, proposal: Proposal) -> str:
    voters, strict = proposal.panel.voters, needs_approval(proposal.effects, joker.bounds)
    if scene.view.rules.moderator_votes and len(voters) == 1:
        judge = scene.names[voters[0]]
        if strict:
            return f"{judge} or a moderator decides. It hands out points or ends the game, so silence refuses it."
        return f"{judge} or a moderator decides. It stands unless they object."
    rule = (
        "It hands out points or ends the game, so more must allow than object."
        if strict
        else "It stands unless more object than allow."
    )
    return f"{rule} {len(joker.voted)} of {len(voters)} have voted."


def ballot(scene: Scene[View]) -> list[Block]:
    """Every voter's prompt has the same id, so one row serves them all."""
    prompts = [p for p in scene.prompts if p.wait is Wait.BALLOT and scene.seat in (None, p.seat)]
    if not prompts or scene.state.pause:
        return []
    choices = (("Allow", "allow", Tone.GOOD), ("Object", "object", Tone.BAD), ("Abstain", "abstain", Tone.PLAIN))
    taps = {arg: Tap("do", scene.state.id, prompts[0].id, f"vote.{arg}") for _, arg, _ in choices}
    return [row(*(Button(label, taps[arg], tone) for label, arg, tone in choices))]
