"""What people do: slash commands, clicks, selections and forms."""

import asyncio
from collections.abc import Mapping, Sequence

from discord import AppCommandOptionType, Permissions
from discord.utils import utcnow

from tests.loopback import payloads
from tests.loopback.components import Json, Part
from tests.loopback.errors import CannotAct
from tests.loopback.interactions import Action, Interaction, Interactions
from tests.loopback.messages import FILE_LIMIT
from tests.loopback.model import EVERYONE, Channel, Message, Person, Role
from tests.loopback.world import World

Value = str | int | float | bool | Person | Channel | Role
NESTING = (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)
GUILD_CONTEXT, DM_CONTEXT = 0, 1


class People:
    """Each action returns once it is acknowledged, is three seconds old, or finds no bot connected."""

    def __init__(self, world: World, interactions: Interactions) -> None:
        self._world = world
        self._interactions = interactions

    async def command(self, person: Person, channel: Channel, name: str, /, **options: Value) -> Interaction:
        """Run a command that the bot has registered, such as `"play bleeder"`."""
        first, *rest = name.split()
        command = _named(self._world.commands, first)
        in_dms = (DM_CONTEXT,) if command.get("dm_permission", True) else ()
        if _context(channel) not in (command.get("contexts") or (GUILD_CONTEXT, *in_dms)):
            raise CannotAct(f"/{first} is not offered here")
        needed = command.get("default_member_permissions")
        if channel.guild and needed is not None:
            needed = Permissions(int(needed)) if int(needed) else Permissions(administrator=True)
            if not channel.permissions(person) >= needed:
                raise CannotAct(f"{person.name} may not use /{first}")
        if channel.archived:
            raise CannotAct("An archived thread takes no commands")
        data = {
            "id": command["id"],
            "type": 1,
            "name": first,
            "options": _options(command, rest, options),
            **self._resolve(list(options.values()), person, channel),
        }
        return await self._send(Interaction(Action.COMMAND, person, channel), data)

    async def click(self, person: Person, message: Message, custom_id: str) -> Interaction:
        """Press a button. Pass an old snapshot for a click that crossed with an edit."""
        if _control(person, message, custom_id)["type"] != Part.BUTTON:
            raise CannotAct(f"{custom_id} is not a button")
        data = {"component_type": Part.BUTTON, "custom_id": custom_id}
        return await self._send(Interaction(Action.COMPONENT, person, message.channel, message.id), data, message)

    async def select(self, person: Person, message: Message, custom_id: str, *values: Value) -> Interaction:
        """Choose option values, or people, channels or roles."""
        menu = _control(person, message, custom_id)
        _check_choice(menu, values)
        data = {
            "component_type": menu["type"],
            "custom_id": custom_id,
            "values": [_wire(value) for value in values],
            **self._resolve(values, person, message.channel),
        }
        return await self._send(Interaction(Action.COMPONENT, person, message.channel, message.id), data, message)

    async def submit(self, opener: Interaction, answers: Mapping[str, str | Sequence[str]]) -> Interaction:
        """Send the form that an interaction showed: text or chosen values, by custom id or label."""
        if opener.modal is None:
            raise CannotAct("No form was shown")
        unused = dict(answers)
        filled = [_fill(part, unused) for part in opener.modal["components"]]
        if unused:
            raise CannotAct(f"The form has no field {', '.join(unused)}")
        source = opener.channel.find(opener.source_id) if opener.source_id else None
        source_id = source.id if source else None
        interaction = Interaction(Action.MODAL_SUBMIT, opener.person, opener.channel, source_id)
        data = {"custom_id": opener.modal["custom_id"], "components": filled}
        return await self._send(interaction, data, source)

    async def _send(self, interaction: Interaction, data: Json, source: Message | None = None) -> Interaction:
        world, channel = self._world, interaction.channel
        _check_present(interaction.person, channel)
        removed = channel.guild is not None and not (
            channel.guild.commands_only or world.bot.id in channel.guild.members
        )
        if removed or not world.gateway.connected.is_set():
            # Yield, or a driver that retries would starve the server that shares its loop.
            await asyncio.sleep(0)
            return interaction
        event = self._envelope(interaction) | {"data": data}
        if source:
            event["message"] = payloads.message(source)
        world.gateway.dispatch("INTERACTION_CREATE", event)
        interaction.delivered = True
        await self._interactions.await_ack(interaction)
        return interaction

    def _envelope(self, interaction: Interaction) -> Json:
        bot, person, channel = self._world.bot, interaction.person, interaction.channel
        absent = channel.guild and bot.id not in channel.guild.members
        envelope = payloads.place(channel) | {
            "id": str(interaction.id),
            "application_id": str(bot.id),
            "type": interaction.action,
            "token": interaction.token,
            "version": 1,
            "channel": payloads.channel(channel, bot),
            "context": _context(channel),
            "app_permissions": str((EVERYONE if absent else channel.permissions(bot)).value),
            "authorizing_integration_owners": {"0": str(channel.guild.id if channel.guild else 0)},
            "attachment_size_limit": FILE_LIMIT,
            "entitlements": [],
            "locale": person.locale,
        }
        if channel.guild:
            return envelope | {"member": _member(person, channel), "guild_locale": channel.guild.locale or "en-US"}
        return envelope | {"user": payloads.user(person)}

    def _resolve(self, values: Sequence[Value], asker: Person, here: Channel) -> Json:
        """The full objects behind the ids among some values, as a field to be merged in."""
        resolved: Json = {}
        for value in values:
            found: Json = {}
            if isinstance(value, Person):
                found["users"] = payloads.user(value)
                if here.guild and value.id in here.guild.members:
                    found["members"] = _member(value, here)
            elif isinstance(value, Channel):
                permissions = {"permissions": str(value.permissions(asker).value)}
                found["channels"] = payloads.channel(value, self._world.bot) | permissions
            elif isinstance(value, Role):
                found["roles"] = payloads.role(value)
            for kind, payload in found.items():
                resolved.setdefault(kind, {})[_wire(value)] = payload
        return {"resolved": resolved} if resolved else {}


def _context(channel: Channel) -> int:
    return GUILD_CONTEXT if channel.guild else DM_CONTEXT


def _wire(value: Value) -> str | int | float | bool:
    return str(value.id) if isinstance(value, Person | Channel | Role) else value


def _member(person: Person, channel: Channel) -> Json:
    assert channel.guild
    permissions = str(channel.permissions(person).value)
    return payloads.member(channel.guild.members[person.id]) | {"permissions": permissions}


def _check_present(person: Person, channel: Channel) -> None:
    if channel.deleted:
        raise CannotAct("The channel is deleted")
    if channel.guild is None:
        if channel.recipient is not person:
            raise CannotAct(f"This is not {person.name}'s DM")
        return
    member = channel.guild.members.get(person.id)
    if member is None:
        raise CannotAct(f"{person.name} is not in the guild")
    if member.timed_out_until and member.timed_out_until > utcnow():
        raise CannotAct(f"{person.name} is timed out")
    if not channel.open_to(person):
        raise CannotAct(f"{person.name} cannot read the channel")


def _named(entries: list[Json], name: str) -> Json:
    for entry in entries:
        if entry["name"] == name:
            return entry
    raise CannotAct(f"No command or option is named {name}")


def _options(command: Json, path: list[str], given: Mapping[str, Value]) -> list[Json]:
    """Nest the options under their subcommand, checked against what was registered."""
    offered = command.get("options") or []
    if path:
        child = _named(offered, path[0])
        return [{"name": child["name"], "type": child["type"], "options": _options(child, path[1:], given)}]
    for option in offered:
        if option["type"] in NESTING:
            raise CannotAct(f"{command['name']} needs a subcommand")
        if option.get("required") and option["name"] not in given:
            raise CannotAct(f"The option {option['name']} is required")
    options = []
    for name, value in given.items():
        option = _named(offered, name)
        if option.get("choices") and value not in [choice["value"] for choice in option["choices"]]:
            raise CannotAct(f"{value!r} is not a choice for {name}")
        options.append({"name": name, "type": option["type"], "value": _wire(value)})
    return options


def _control(person: Person, message: Message, custom_id: str) -> Json:
    if message.only_for not in (None, person):
        raise CannotAct(f"{person.name} cannot see this message")
    control = message.controls.get(custom_id)
    if control is None or control.get("disabled"):
        raise CannotAct(f"{custom_id} is missing or disabled")
    return control


def _check_choice(menu: Json, values: Sequence[Value]) -> None:
    if menu["type"] == Part.BUTTON:
        raise CannotAct(f"{menu['custom_id']} is not a select")
    if not menu.get("min_values", 1) <= len(values) <= menu.get("max_values", 1):
        raise CannotAct(f"{menu['custom_id']} does not take {len(values)} values")
    if "options" in menu and not set(values) <= {option["value"] for option in menu["options"]}:
        raise CannotAct(f"{menu['custom_id']} does not offer {values}")


def _fill(part: Json, answers: dict[str, str | Sequence[str]], label: str = "") -> Json:
    """One component of a submitted form, taking its answer out of `answers`."""
    filled = {"type": part["type"], "id": part["id"]}
    if part["type"] == Part.TEXT_DISPLAY:
        return filled
    if part["type"] == Part.LABEL:
        return filled | {"component": _fill(part["component"], answers, part["label"])}
    if part["type"] == Part.ROW:
        return filled | {"components": [_fill(child, answers, child["label"]) for child in part["components"]]}

    filled["custom_id"] = part["custom_id"]
    key = part["custom_id"] if part["custom_id"] in answers else label
    required = part.get("required", True)
    if part["type"] == Part.TEXT_INPUT:
        text = answers.pop(key, part.get("value") or "")
        shortest, longest = part.get("min_length") or 1, part.get("max_length") or 4000
        if (text or required) and not shortest <= len(text) <= longest:
            raise CannotAct(f"{key} takes {shortest} to {longest} characters")
        return filled | {"value": text}
    values = answers.pop(key, [option["value"] for option in part.get("options", ()) if option.get("default")])
    if values or required:
        _check_choice(part, values)
    return filled | {"values": values}
