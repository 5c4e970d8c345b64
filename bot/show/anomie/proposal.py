"""A Joker's proposal: its player's words beside its exact effect."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.anomie.events import Proposal
from bot.engine.anomie.joker.check import needs_approval
from bot.engine.anomie.joker.effects import MAX_TEXT, Dare, Effects
from bot.engine.anomie.joker.free_move import Stage
from bot.engine.anomie.moves import Ballot
from bot.engine.anomie.state import StandingRule
from bot.engine.anomie.view import JokerView, View
from bot.engine.contract import Wait
from bot.show.anomie.effects import describe, short, warnings
from bot.show.language import N_, _
from bot.show.scene import Scene
from bot.show.screen import Block, Button, Tone, row
from bot.show.tap import Tap
from bot.show.text import counted, escape, small

NO_NAMES = ("",) * 4
"""For wording a house rule, which names nobody."""
_BALLOTS = {
    Ballot.ALLOW: (N_("Allow"), Tone.GOOD),
    # Translators: a button, for voting against a move.
    Ballot.OBJECT: (N_("Object"), Tone.BAD),
    Ballot.ABSTAIN: (N_("Abstain"), Tone.PLAIN),
}


class ClaimWording(NamedTuple):
    button: str
    menu: str
    ballot: str


# Translators: each "Claim: ..." is a button, of 34 characters at most.
_REWARD = ClaimWording(N_("Claim: I did the dare"), N_("Who did it?"), N_("Has {name} done the dare?"))
_FORFEIT = ClaimWording(N_("Claim: someone lost the dare"), N_("Who lost the dare?"), N_("Has {name} lost the dare?"))
_BAN = ClaimWording(N_("Claim: someone broke the rule"), N_("Who broke the rule?"), N_("Has {name} broken the rule?"))


def author_of(scene: Scene[View], proposal: Proposal) -> str:
    """Whoever made the proposal, though someone else may have their seat by now."""
    return scene.name_at(proposal.seat, proposal.said_at[0])


def words_of(scene: Scene[View], proposal: Proposal, length: int = 2 * MAX_TEXT) -> list[str]:
    """The typed parts of a spree share the length between them."""
    typed = [move for move in proposal.said_at if move in scene.words]
    return [quote for move in typed if (quote := scene.at(move).quote(move, max(length // len(typed), 40)))]


def in_quotes(typed: str) -> str:
    """For a private screen, which shows words whole even while they are held."""
    return _("“{words}”").format(words=escape(typed))


def in_full(effects: Effects, names: Sequence[str] = NO_NAMES, seat: int = 0) -> str:
    return " ".join(describe(effect, names, seat) for effect in effects)


def in_short(scene: Scene[View], proposal: Proposal) -> list[str]:
    return [short(effect, scene.names, proposal.seat) for effect in proposal.effects]


def steps(effects: Effects, names: Sequence[str], seat: int) -> list[str]:
    """A line for each effect, so that a message that must be shortened still has them all."""
    told = [describe(effect, names, seat) for effect in effects]
    return told if len(told) == 1 else [f"{n}. {sentence}" for n, sentence in enumerate(told, 1)]


def side_by_side(quotes: Sequence[str], effects: Effects, names: Sequence[str], seat: int) -> list[str]:
    told = steps(effects, names, seat)
    return [*quotes, *([f"**{told[0]}**"] if len(told) == 1 else told)]


def before_the_table(scene: Scene[View], joker: JokerView) -> list[str]:
    """The proposal as voters see it, while it is held or being voted on."""
    proposal = joker.proposal
    if proposal is None or joker.stage not in (Stage.HELD, Stage.VOTE):
        return []
    lines = side_by_side(words_of(scene, proposal), proposal.effects, scene.names, proposal.seat)
    if len(proposal.effects) > 1 and not (scene.view.rules.spree or proposal.claim):
        lines.append(chained(proposal.effects))
    lines += [small(f"⚠️ {warning}") for warning in warnings(proposal.effects, scene.names, proposal.seat)]
    if joker.stage is Stage.HELD:
        waiting = _("The vote opens when a moderator releases the words, or without them when time is up.")
        return [*lines, small(waiting)]
    return [f"### {_question(scene, proposal)}", *lines, small(_how_decided(scene, joker, proposal))]


def _question(scene: Scene[View], proposal: Proposal) -> str:
    if (claim := proposal.claim) is None:
        return _("Allow this spree?") if scene.view.rules.spree else _("Can this be defended as one move?")
    dare = next(dare for dare in scene.view.dares if dare.number == claim.dare)
    return "🎲 " + _(claim_wording(dare).ballot).format(name=scene.names[claim.subject])


def claim_wording(dare: StandingRule) -> ClaimWording:
    assert isinstance(dare.effect, Dare)
    return _REWARD if not dare.effect.forfeit else _FORFEIT if dare.effect.times == 1 else _BAN


def chained(effects: Effects) -> str:
    return "⚠️ " + counted(len(effects), "This is {n} move.", "This is {n} moves chained together.")


def needs_a_majority() -> str:
    return _("It hands out points or ends the game, so more must allow than object.")


def _how_decided(scene: Scene[View], joker: JokerView, proposal: Proposal) -> str:
    voters = proposal.panel.voters
    if scene.view.rules.moderator_votes and len(voters) == 1:
        progress = _("{name} or a moderator decides.").format(name=scene.names[voters[0]])
    else:
        progress = _("{voted} of {voters} have voted.").format(voted=len(joker.voted), voters=len(voters))
    usual = _("Somebody must allow it.") if proposal.claim else _("A tie allows it.")
    passing = needs_a_majority() if needs_approval(proposal.effects, joker.bounds) else usual
    return " ".join((_("A show of hands: the verdict names who objects."), progress, passing))


def ballot(scene: Scene[View]) -> list[Block]:
    """Every voter's prompt has the same id, so one row serves them all."""
    prompt = next((p for p in scene.prompts if p.wait is Wait.BALLOT and scene.seat in (None, p.seat)), None)
    if prompt is None or scene.state.pause:
        return []
    taps = {choice: Tap("do", scene.state.id, prompt.id, f"vote.{choice}") for choice in _BALLOTS}
    return [row(*(Button(_(label), taps[choice], tone) for choice, (label, tone) in _BALLOTS.items()))]
