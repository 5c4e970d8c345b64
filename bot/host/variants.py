"""A lobby's house rules, one at a time, and the variants that a server saves them as."""

from msgspec.structs import replace

from bot.domain.refusals import RefusedError, Why
from bot.domain.tables import Clearance, Draft, Person, Status, TableState, Words
from bot.domain.text import clean
from bot.domain.variants import NAME_LENGTH, SavedVariant
from bot.engine.options import Options
from bot.host import lobby, play
from bot.host.change import Change
from bot.host.host import Host
from bot.host.table import Table


def keep_draft(change: Change, person: Person, draft: Draft) -> None:
    change.require_host(person, Status.LOBBY)
    change.state.drafts[person.id] = draft


def add_rule(change: Change, person: Person, move: str, words: Words, in_words: bool = False) -> None:
    """`in_words` is for a rule that only its words tell from another, such as one on the players' honour."""
    rules = _rules(change.table)
    if any(move == other and (not in_words or _key(typed) == _key(words)) for other, typed in rules):
        raise RefusedError(Why.RULE_REPEATED, rule=None if in_words else move)
    lobby.set_house_rules(change, person, [*rules, (move, words)])
    change.state.drafts.pop(person.id, None)


def remove_rule(change: Change, person: Person, number: int) -> None:
    lobby.set_house_rules(change, person, [rule for n, rule in enumerate(_rules(change.table)) if n != number])


def use(change: Change, person: Person, variant: SavedVariant, keep: bool = False) -> None:
    """With `keep`, it is added to what the table has. The words stay their author's, to be erased with that person."""
    setup = change.state.setup
    rules = [(move, Words(variant.author, text, variant.clearance) if text else None) for move, text in variant.rules]
    options = setup.options | variant.options if keep else variant.options or setup.options
    kept = _not_in(variant, change.table) if keep else []
    lobby.set_house_rules(change, person, [])
    lobby.configure(change, person, replace(change.state.setup, options=options, variant=variant.id))
    lobby.set_house_rules(change, person, [*kept, *rules])


def would_lose(table: Table, variant: SavedVariant, options: Options) -> bool:
    """Whether using it would replace a rule that was typed, or one of these options."""
    return bool(_not_in(variant, table) or (variant.options and options.items() - variant.options.items()))


async def name_in_lobby(host: Host, state: TableState) -> str:
    """What a lobby's rules are saved as, until they change. It is read afresh, so erasure has no copy to find."""
    setup, wanted = state.setup, state.setup.variant and state.status is Status.LOBBY
    for each in await host.store.variants.of(state.guild, state.game) if wanted else ():
        unchanged = each.options == setup.options and tuple(move for move, _ in each.rules) == setup.house_rules
        if each.id == setup.variant and each.clearance is Clearance.SHOWN and unchanged:
            return each.name
    return ""


async def offered(host: Host, table: Table, person: Person) -> list[SavedVariant]:
    """A held variant is seen only by its author and by moderators."""
    saved = await host.store.variants.of(table.state.guild, table.state.game)
    return [each for each in saved if each.clearance is Clearance.SHOWN or _may_delete(person, each)]


async def find(host: Host, table: Table, person: Person, variant_id: int) -> SavedVariant:
    found = next((each for each in await offered(host, table, person) if each.id == variant_id), None)
    if found is None:
        raise RefusedError(Why.NO_VARIANT)
    return found


async def named(host: Host, table: Table, person: Person, typed: str) -> SavedVariant:
    """The variant that has this name already, in any case, or else a new and empty one with no id."""
    if not (name := clean(typed)[:NAME_LENGTH]):
        raise RefusedError(Why.NO_WORDS)
    saved = await host.store.variants.of(table.state.guild, table.state.game)
    namesake = next((each for each in saved if each.name.casefold() == name.casefold()), None)
    if namesake and namesake.author != person.id:
        raise RefusedError(Why.VARIANT_NAME_TAKEN)
    return namesake or SavedVariant(name, person.id, ())


async def save(host: Host, table: Table, person: Person, under: SavedVariant) -> bool:
    """Save the table's options and rules in place of that variant. Returns whether every rule kept its words."""
    state = table.state
    if person.id != state.host or person.id != under.author:
        raise RefusedError(Why.HOST_ONLY)
    if not (state.setup.house_rules or state.setup.options):
        raise RefusedError(Why.NO_WORDS)
    # Words belong to their author, who alone may see them while held and whose erasure must reach them.
    rules = [(move, words if words and words.author == person.id else None) for move, words in _rules(table)]
    typed = [await host.screening.words(state.guild, person.id, under.name), *(words for _, words in rules if words)]
    clearance = Clearance.HELD if any(words.clearance is Clearance.HELD for words in typed) else Clearance.SHOWN
    texts = tuple((move, words.text if words else "") for move, words in rules)
    variant = SavedVariant(under.name, person.id, texts, clearance, state.setup.options)
    # A new id voids a moderator's Release button for the words that this replaces.
    if not (saved := await host.store.variants.add(state.guild, state.game, variant, replacing=under.id)):
        raise RefusedError(Why.TOO_MANY_VARIANTS)

    def note(change: Change) -> None:
        change.state.setup = replace(change.state.setup, variant=saved)

    await host.apply(table.id, note)
    return rules == _rules(table)


async def release(host: Host, table: Table, person: Person, variant: SavedVariant) -> None:
    play.require_moderator(person)
    await host.store.variants.update(table.state.guild, replace(variant, clearance=Clearance.SHOWN))


async def delete(host: Host, table: Table, person: Person, variant: SavedVariant) -> None:
    if not _may_delete(person, variant):
        raise RefusedError(Why.MODERATOR_ONLY)
    await host.store.variants.delete(table.state.guild, variant.id)


def _not_in(variant: SavedVariant, table: Table) -> list[tuple[str, Words | None]]:
    return [(move, words) for move, words in _rules(table) if (move, words.text if words else "") not in variant.rules]


def _key(words: Words | None) -> str:
    return words.text.casefold().strip(" .!") if words else ""


def _rules(table: Table) -> list[tuple[str, Words | None]]:
    return [(move, table.words.get(number)) for number, move in enumerate(table.state.setup.house_rules)]


def _may_delete(person: Person, variant: SavedVariant) -> bool:
    return person.moderator or person.id == variant.author
