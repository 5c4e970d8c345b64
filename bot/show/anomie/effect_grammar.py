"""Case, gender and contractions for the sentences that describe effects. docs/joker-effects.md has the notation."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from bot.show.language import pgettext
from bot.show.text import listed


class Noun(NamedTuple):
    """A phrase for a placeholder: `{place:dat}` takes one of its forms, and `{kind:un/una}` agrees with its gender."""

    text: str
    plural: bool = False
    forms: Mapping[str, str] = MappingProxyType({})
    gender: int = 1

    @property
    def number(self) -> int:
        """Chooses between a sentence's singular and plural verb."""
        return 2 if self.plural else 1

    def __format__(self, form: str) -> str:
        if "/" in form:
            choices = form.split("/")
            return choices[min(self.gender, len(choices)) - 1]
        return _capitalised(self.text) if form == "cap" else self.forms.get(form, self.text)


def noun(message: str, plural: bool = False, **parts: object) -> Noun:
    """From a translated "plain|form=other|gender=2". What the message lacks it inherits from its `head`."""
    plain, *others = message.split("|")
    own = {name.strip(): text for name, _equals, text in (other.partition("=") for other in others)}
    head = parts.get("head")
    inherited = head if isinstance(head, Noun) else Noun("")
    gender = int(own.pop("gender", inherited.gender))
    forms = {
        form: own.get(form, plain).format_map(parts | {"head": inherited._replace(text=format(inherited, form))})
        for form in (*own, *inherited.forms)
    }
    return Noun(plain.format_map(parts), plural, forms, gender)


def several(nouns: Sequence[Noun], last: str = "and") -> Noun:
    """A list, which takes the gender of its first item."""
    names = {name for each in nouns for name in each.forms}
    forms = {name: listed([format(each, name) for each in nouns], last) for name in names}
    plural = nouns[0].plural or (last == "and" and len(nouns) > 1)
    return Noun(listed([each.text for each in nouns], last), plural, forms, nouns[0].gender)


def sentence(clause: str) -> str:
    # Translators: not shown. List the words that merge in your language, such as "de el=del|a el=al", or write "none".
    for pair in pgettext("contractions", "none").split("|"):
        apart, equals, merged = pair.partition("=")
        if equals:
            clause = re.sub(rf"\b{re.escape(apart)}\b", merged, clause)
    # A phrase such as "one card, picked by Jo," brings its own closing comma.
    return re.sub(r",(?=[,.;:)])", "", f"{_capitalised(clause)}.")


def _capitalised(text: str) -> str:
    """At its first letter, unless a name's placeholder or a number comes before that."""
    return re.sub(r"^([^\w{]*)(\w)", lambda found: found[1] + found[2].upper(), text)
