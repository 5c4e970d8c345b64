"""What a clause does. The first rule that uses up every word of it decides."""

from bot.reader.rules import fetching, moving, playing, rearranging, renewing, scoring, valuing

RULES = tuple(
    rule for module in (renewing, rearranging, fetching, moving, valuing, scoring, playing) for rule in module.RULES
)
