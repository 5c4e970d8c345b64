"""A lobby's house rules, one at a time, and the variants that a server saves them as."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Draft, Person, Status, Words
from bot.domain.text import clean
from bot.domain.variants import NAME_LENGTH, SavedVariant
from bot.host import lobby, play
from bot.host.change import Change
from bot.host.host import Host
from bot.host.table import Table


def keep_draft(change: Change, person: Person, draft: Draft) -> None:
    change.require(Status.LOBBY)
    change.require_host(person)
    change.state.drafts[person.id] = draft


def add_rule(change: Change, person: Person, move: str, words: Words) -> None:
    lobby.set_house_rules(change, person, [*_rules(change.table), (move, words)])
    change.state.drafts.pop(person.id, None)


def remove_rule(change: Change, person: Person, number: int) -> None:
    lobby.set_house_rules(change, person, [rule for n, rule in enumerate(_rules(change.table)) if n != number])


def use(change: Change, person: Person, variant: SavedVariant) -> None:
    """The words stay their author's, so that they are erased with that person."""
    rules = [(move, Words(variant.author, text, variant.clearance) if text else None) for move, text in variant.rules]
    lobby.set_house_rules(change, person, rules)


async def offered(host: Host, table: Table, person: Person) -> list[SavedVariant]:
    """A held variant is seen only by its author and by moderators."""
    saved = await host.store.variants.of(table.state.guild, table.state.game)
    return [each for each in saved if each.clearance is Clearance.SHOWN or _may_delete(person, each)]


async def find(host: Host, table: Table, person: Person, variant_id: int) -> SavedVariant:
    found = next((each for each in await offered(host, table, person) if each.id == variant_id), None)
    if found is None:
        raise RefusedError(Why.NO_VARIANT)
    return found


async def save(host: Host, table: Table, person: Person, typed_name: str) -> bool:
    """It replaces this person's own variant of the same name. Returns whether every rule kept its words."""
    state, name = table.state, clean(typed_name)[:NAME_LENGTH]
    if person.id != state.host:
        raise RefusedError(Why.HOST_ONLY)
    if not name or not state.setup.house_rules:
        raise RefusedError(Why.NO_WORDS)
    # Words belong to their author, who alone may see them while held and whose erasure must reach them.
    rules = [(move, words if words and words.author == person.id else None) for move, words in _rules(table)]
    clearances = [words.clearance for _, words in rules if words]
    clearances.append((await host.screening.words(state.guild, person.id, name)).clearance)
    clearance = Clearance.HELD if Clearance.HELD in clearances else Clearance.SHOWN
    variant = SavedVariant(
        name, person.id, tuple((move, words.text if words else "") for move, words in rules), clearance
    )
    saved = await host.store.variants.of(state.guild, state.game)
    namesake = next((each for each in saved if each.name.casefold() == name.casefold()), None)
    if namesake and namesake.author != person.id:
        raise RefusedError(Why.VARIANT_NAME_TAKEN)
    if namesake:
        # A new id voids a moderator's Release button for the words that this replaces.
        await host.store.variants.delete(state.guild, namesake.id)
    if not await host.store.variants.add(state.guild, state.game, variant):
        raise RefusedError(Why.TOO_MANY_VARIANTS)
    return rules == list(_rules(table))


async def release(host: Host, table: Table, person: Person, variant: SavedVariant) -> None:
    if not person.moderator:
        raise RefusedError(Why.MODERATOR_ONLY)
    await host.store.variants.update(table.state.guild, replace(variant, clearance=Clearance.SHOWN))


async def delete(host: Host, table: Table, person: Person, variant: SavedVariant) -> None:
    if not _may_delete(person, variant):
        raise RefusedError(Why.MODERATOR_ONLY)
    await host.store.variants.delete(table.state.guild, variant.id)


async def judge_words(host: Host, table: Table, person: Person, moves: Sequence[int], clearance: Clearance) -> Table:
    """Strike or release words at a table. Struck words also go from saved variants and the server's other tables."""
    judged = await host.apply(table.id, play.judge_words, person, moves, clearance)
    for words in (table.words[move] for move in moves if clearance is Clearance.STRUCK and move in table.words):
        await host.store.variants.strike(table.state.guild, words.text)
        for other in await host.store.tables.quoting(table.state.guild, words):
            with suppress(RefusedError):
                await host.apply(other, play.strike, words)
    return judged


def _rules(table: Table) -> list[tuple[str, Words | None]]:
    return [(move, table.words.get(number)) for number, move in enumerate(table.state.setup.house_rules)]


def _may_delete(person: Person, variant: SavedVariant) -> bool:
    return person.moderator or person.id == variant.author
