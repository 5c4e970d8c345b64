"""Words for a condition, as a clause that can follow "if" or "whether"."""

from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.effects import Cards, Compare, Match, Party, Take, Zone
from bot.show.anomie.effect_grammar import Noun, noun
from bot.show.anomie.effect_nouns import Nouns, is_several
from bot.show.language import _, pgettext


def condition(asked: fx.Condition, nouns: Nouns) -> Noun:
    match asked:
        case fx.Chance(one_in=2):
            # Translators: every condition follows "if" or "whether", so give it a subordinate clause's word order.
            return Noun(_("a coin lands heads"))
        case fx.Chance():
            return Noun(_("a {n}-sided die shows 1").format(n=asked.one_in))
        case fx.Is():
            return Noun(_is(asked.among).format(who=nouns.any_of(asked.who), other=nouns.any_of(asked.among)))
        case fx.Has():
            return Noun(_has(asked, nouns))


def _is(among: fx.Who) -> str:
    superlatives: dict[fx.Who, str] = {
        Party.MOST_POINTS: _("{who} has the most points"),
        Party.LEAST_POINTS: _("{who} has the fewest points"),
        Party.MOST_CARDS: _("{who} holds the most cards"),
        Party.LEAST_CARDS: _("{who} holds the fewest cards"),
    }
    return superlatives.get(among, _("{who} is {other}"))


def _has(asked: fx.Has, nouns: Nouns) -> str:
    cards, than = asked.cards, asked.than
    if (asked.compare, than) == (Compare.MORE, 0):
        if _is_one_card(cards):
            return _("{card} is {kind}").format(card=nouns.cards(cards), kind=nouns.one(asked.match))
        return _("there is {kind} in {cards}").format(kind=nouns.one(asked.match), cards=nouns.cards(cards))
    message = {
        Compare.MORE: _("{count} is more than {other}"),
        Compare.FEWER: _("{count} is less than {other}"),
        Compare.EXACTLY: _("{count} equals {other}"),
    }[asked.compare]
    other = Noun(str(than)) if isinstance(than, int) else _number_of(fx.ANY, than, nouns)
    return message.format(count=_number_of(asked.match, cards, nouns), other=other)


def _number_of(match: Match, cards: Cards, nouns: Nouns) -> Noun:
    message = pgettext("noun", "the number of {kind} in {cards}")
    return noun(message, kind=nouns.kind_of(match, plural=True), cards=nouns.cards(cards))


def _is_one_card(cards: Cards) -> bool:
    one_place = cards.place.zone is not Zone.PILES and not is_several(cards.place.who)
    return cards.place.zone is Zone.LAID or (one_place and cards.count == 1 and cards.take not in (Take.ALL, Take.HALF))
