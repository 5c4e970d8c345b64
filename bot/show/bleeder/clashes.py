"""Bleeder's options that contradict each other, and which one gives way."""

from collections.abc import Iterator

from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.patient import prognosis, unhurt
from bot.engine.cards import PACK
from bot.engine.options import Options
from bot.show.language import _


def clashes(options: Options) -> Iterator[str]:
    rules = Rules.of(options)
    if rules.patient:
        if len(options) > 1:
            yield _("A patient sets all of Bleeder's other options. To use your own, set the patient to none.")
    elif rules.as_printed:
        if "wounds_to_close" in options:
            yield _(
                "Wounds to close has no effect when you win as printed. To use it, set the way to win to close wounds."
            )
    elif (most := prognosis(unhurt(), PACK, rules).most) < rules.wounds_to_close:
        sentence = _("With these options the game cannot be won. Set wounds to close to a number from 1 to {most}.")
        yield sentence.format(most=most)
