"""What a clause does with cards. The first rule that uses up every word of it decides."""

from bot.reader.grammar.rules import moving, rearranging, renewing

RULES = (*renewing.RULES, *rearranging.RULES, *moving.RULES)
