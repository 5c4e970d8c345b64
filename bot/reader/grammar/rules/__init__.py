"""What a clause does. The first rule that uses up every word of it decides."""

from bot.reader.grammar.rules import moving, playing, rearranging, renewing, scoring, valuing

_MODULES = (renewing, rearranging, moving, valuing, scoring, playing)
RULES = tuple(rule for module in _MODULES for rule in module.RULES)
