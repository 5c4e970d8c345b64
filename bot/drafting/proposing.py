"""Putting a finished draft to the table."""

from bot.domain.tables import Clearance, Person, Words
from bot.engine.anomie.joker.moderation import put_to_table
from bot.engine.anomie.moves import Add, Claim, Go, Propose
from bot.host import play
from bot.host.change import Change
from bot.host.host import Host
from bot.host.table import Table

Invented = Propose | Go | Add | Claim


async def submit(
    host: Host, table: Table, person: Person, prompt: int | None, move: Invented, text: str | None
) -> Table:
    """`text` is what they typed, or None if words may follow later."""
    hold = await host.screening.holds(table.state.guild, text or "")
    return await host.apply(table.id, propose, person, prompt, move, text, hold)


def propose(change: Change, person: Person, prompt: int | None, move: Invented, text: str | None, hold: bool) -> None:
    """Make the move, naming its voters. `hold` is whether its words wait for a moderator."""
    held = hold and text != ""
    words = Words(person.id, text, Clearance.HELD if held else Clearance.SHOWN) if text else None
    play.move(change, person, prompt, lambda view, company: [put_to_table(view, company, move, held)], words)
