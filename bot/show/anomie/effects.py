"""A Joker's exact effect in plain words, and why its words could not be read."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import structs

from bot.engine.anomie.events import Chose, Fired, Lapsed, ScoresShown, Tested
from bot.engine.anomie.fouls import Doubt, EffectFoul
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker.conditions import given_away
from bot.engine.anomie.joker.effects import Aspect, Cards, Compare, Effect, Effects, Match, Occasion, Party, Take, Zone
from bot.engine.anomie.joker.parts import inner
from bot.engine.anomie.state import StandingRule
from bot.show.anomie.effect_grammar import Noun, noun, sentence, several
from bot.show.anomie.effect_moves import moving
from bot.show.anomie.effect_nouns import Nouns, is_several, is_sifted, on_pile
from bot.show.anomie.fouls import FOULS
from bot.show.cards import SUIT_NAMES
from bot.show.language import N_, _, decimal, eliding, ngettext, pgettext
from bot.show.text import cards_count, counted

_DOUBTS = {
    Doubt.TOO_LONG: N_("That is too long. A Joker's words can be {n} characters at most."),
    Doubt.UNKNOWN_NAME: N_("That seems to name someone who is not at this table. Check the name."),
    Doubt.AMBIGUOUS_NAME: N_("That name fits more than one player. Type it in full."),
    Doubt.NEGATION: N_("That says what should not happen. Say what should."),
    Doubt.UNDECIDED: N_("That sounds like a maybe. Settle on one move."),
    Doubt.JOKER_BACK: N_("A Joker cannot bring itself back to your hand. Taking another Joker is fine."),
    Doubt.INCOMPLETE: N_("Something is missing. Say which cards, whose they are and where they go."),
    Doubt.NOT_UNDERSTOOD: N_("The bot could not find a move in those words."),
    Doubt.PERSONAL: FOULS[EffectFoul.PERSONAL],
}


def explain(doubt: Doubt) -> str:
    return _(_DOUBTS[doubt]).format(n=fx.MAX_TEXT)


def describe(effect: Effect, names: Sequence[str], seat: int) -> str:
    """In whole sentences. `seat` played the Joker, and `names` are already safe to print."""
    return _written(lambda nouns: _told(effect, nouns), names, seat, brief=False)


def short(effect: Effect, names: Sequence[str], seat: int) -> str:
    """Without the small print, for a button or a line on the board."""
    return _written(lambda nouns: _told(effect, nouns), names, seat, brief=True)


def rule_line(rule: StandingRule, names: Sequence[str]) -> str:
    """A rule, restriction or dare as it now stands, with its countdowns."""
    effect = rule.effect
    if len(rule.seats) < len(names) - (effect.who is Party.OTHERS) or effect.who in (
        Party.MOST_CARDS,
        Party.LEAST_CARDS,
    ):
        effect = structs.replace(effect, who=rule.seats)
    if isinstance(effect, fx.When):
        effect = structs.replace(effect, nth=rule.cards_to_go, times=rule.times_left, turns=rule.turns_left)
    elif isinstance(effect, fx.Dare):
        effect = structs.replace(effect, times=rule.times_left)
    elif effect.turns:
        effect = structs.replace(effect, turns=effect.turns - min(map(rule.used.count, rule.seats)))
    return short(effect, names, rule.proposal.seat)


def warnings(effects: Effects, names: Sequence[str], seat: int) -> list[str]:
    """What the table would learn from conditions on hidden cards or scores."""

    def warning(asked: fx.Condition) -> str:
        message = _("this would tell the table whether {condition}")
        return _written(lambda nouns: message.format(condition=condition(asked, nouns.in_a_rule())), names, seat, True)

    return [warning(asked) for asked in dict.fromkeys(given_away(effects))]


def tell(event: Fired | Chose | Tested | ScoresShown | Lapsed, names: Sequence[str]) -> str:
    """A line of the story."""
    match event:
        case Fired(proposal=made):
            then = _written(lambda nouns: _then(made.effects, nouns.in_a_rule()).text, names, made.seat, brief=True)
            return "⚡ " + _("A rule fires: {effect}").format(effect=then)
        case Chose():
            return "👉 " + _("{who} chooses {other}.").format(who=names[event.seat], other=names[event.target])
        case Tested():
            return "🔀 " + _written(lambda nouns: _answer(event, nouns), names, event.seat, brief=True)
        case ScoresShown():
            scores = (f"{name} {decimal(total, 0)}" for name, total in zip(names, event.totals, strict=True))
            return "👀 " + _("The scores were: {scores}").format(scores=" · ".join(scores))
        case Lapsed():
            return "⌛ " + _("This game has gone on long enough: all rules, dares and changed powers lapse.")


def _written(clause: Callable[[Nouns], str], names: Sequence[str], seat: int, brief: bool) -> str:
    # Names are put in last, so that no capital, contraction or form is ever applied to one.
    nouns = Nouns([f"{{{number}}}" for number in range(len(names))], seat, brief)
    return eliding(sentence(clause(nouns))).format(*names)


def _told(effect: Effect, nouns: Nouns) -> str:
    if isinstance(effect, fx.MoveCards):
        return moving(effect, nouns)
    if isinstance(effect, fx.Borrow):
        return _borrow(effect, nouns)
    if isinstance(effect, fx.Look):
        return _look(effect, nouns)
    if isinstance(effect, fx.ScoreChange):
        return _score_change(effect, nouns)
    if isinstance(effect, fx.CardValue):
        return _card_value(effect, nouns)
    if isinstance(effect, fx.TurnChange):
        return _turn_change(effect, nouns)
    if isinstance(effect, fx.Setting):
        return _setting(effect, nouns)
    return _end(effect, nouns) if isinstance(effect, fx.EndGame) else _rule(effect, nouns)


def _rule(effect: fx.Lasting | fx.Repeal | fx.If | fx.ForEach | fx.HouseRule, nouns: Nouns) -> str:
    match effect:
        case fx.When():
            return _when(effect, nouns)
        case fx.Forbid():
            return _forbid(effect, nouns)
        case fx.Dare():
            return _dare(effect, nouns)
        case fx.Repeal():
            return _repeal(effect, nouns)
        case fx.If():
            return _if(effect, nouns)
        case fx.ForEach():
            then = _then(effect.then, nouns.in_a_rule())
            return _("for {who}, one by one: {effect}").format(who=nouns.who(effect.who), effect=then)
        case fx.HouseRule():
            honour = _("this is a house rule, kept on the players' honour")
            clause = _("the words are carried out, on the players' honour") if nouns.actor else honour
            return nouns.noted(clause, _("The bot will not enforce it"))


def _then(effects: Effects, nouns: Nouns, more_follows: bool = False) -> Noun:
    """One that holds effects of its own is bracketed if anything follows it, so that it is clear where it ends."""
    clauses = []
    for number, effect in enumerate(effects, 1):
        bracketed = inner(effect) and (more_follows or number < len(effects))
        clauses.append(f"({_told(effect, nouns)})" if bracketed else _told(effect, nouns))
    return Noun("; ".join(clauses))


def _when(rule: fx.When, nouns: Nouns) -> str:
    who, card = nouns.any_of(rule.who), on_pile(_on_occasion(nouns.one(rule.match), rule.occasion), rule.pile)
    limits = [counted(rule.turns, "for {n} turn", "for {n} turns")] if rule.turns else []
    if (rule.who, rule.match, rule.pile, rule.occasion, rule.times) == (Party.EACH, fx.ANY, None, None, 1):
        # Translators: {limits} is empty or like " (3 times)". {effect} is a whole clause, so it may need a colon.
        message = counted(rule.nth, "after the next turn{limits}, {effect}", "in {n} turns{limits}, {effect}")
    elif (rule.nth, rule.times) == (1, 1):
        message = _("the next time {who} lays {card}{limits}, {effect}")
    elif rule.times == 1:
        # Translators: {n} is 2 or more.
        message = _("once {who} has laid {card} {n} times{limits}, {effect}").replace("{n}", str(rule.nth))
    else:
        message = _("whenever {who} lays {card}{limits}, {effect}")
        limits += [counted(rule.nth - 1, "but not the first time", "but not the first {n} times")] * (rule.nth > 1)
        limits += [_times(rule.times)] if rule.times else []
    return message.format(who=who, card=card, limits=_aside(limits), effect=_then(rule.then, nouns.in_a_rule()))


def _on_occasion(card: Noun, occasion: Occasion | None) -> Noun:
    message = {
        Occasion.LAST_OF_GAME: pgettext("noun", "{head} as the last of the game"),
        Occasion.LAST_OF_HAND: pgettext("noun", "{head} as their very last"),
        Occasion.SAME_SUIT: pgettext("noun", "{head} of the same suit as the one laid before"),
        Occasion.SAME_COLOUR: pgettext("noun", "{head} of the same colour as the one laid before"),
        Occasion.SAME_RANK: pgettext("noun", "{head} of the same rank as the one laid before"),
    }
    return noun(message[occasion], head=card) if occasion else card


def _repeal(effect: fx.Repeal, nouns: Nouns) -> str:
    if effect.dares:
        return _("every dare is called off") if effect.every else _("the newest dare is called off")
    if effect.match == fx.ANY:
        return _("every rule, ban and dare is repealed") if effect.every else _("the newest rule or dare is repealed")
    every = _("every rule about {cards} is repealed")
    message = every if effect.every else _("the newest rule about {cards} is repealed")
    return message.format(cards=nouns.kind_of(effect.match, plural=True))


def _forbid(ban: fx.Forbid, nouns: Nouns) -> str:
    who = nouns.who(ban.who)
    if ban.only:
        message = ngettext("{who} may lay only {cards}", "{who} may lay only {cards}", who.number)
    elif ban.who is Party.EACH:
        message = _("nobody may lay {cards}")
    else:
        message = ngettext("{who} may not lay {cards}", "{who} may not lay {cards}", who.number)
    clause = message.format(who=who, cards=on_pile(nouns.kind_of(ban.match, plural=True), ban.pile))
    limits = [_next_turns(ban.turns)] if ban.turns else []
    return nouns.noted(clause + _aside(limits), _("This gives way on a turn where it would leave no move"))


def _dare(dare: fx.Dare, nouns: Nouns) -> str:
    # A penalty may be for doing something or for not doing it, and these words fit both.
    loser = (
        pgettext("noun", "whoever loses the dare") if dare.times == 1 else pgettext("noun", "whoever breaks the rule")
    )
    actor = noun(loser if dare.forfeit else pgettext("noun", "whoever does it"))
    message = _("a dare{limits}: {stake}") if dare.who is Party.EACH else _("a dare for {who}{limits}: {stake}")
    limits = [] if dare.times == 1 else [_times(dare.times) if dare.times else _("every time")]
    stake = _then(dare.stake, replace(nouns, actor=actor, in_rule=False))
    clause = message.format(who=nouns.who(dare.who), limits=_aside(limits), stake=stake)
    return nouns.noted(clause, _("The table votes on each claim"))


def _aside(limits: list[str]) -> str:
    return f" ({', '.join(limits)})" if limits else ""


def _times(times: int) -> str:
    return counted(times, "once", "{n} times")


def _next_turns(turns: int) -> str:
    return counted(turns, "on their next turn", "on their next {n} turns")


def _if(effect: fx.If, nouns: Nouns) -> str:
    if effect.then and effect.otherwise:
        message = _("if {condition}, {effect}. Otherwise, {otherwise}")
    else:
        message = _("if {condition}, {effect}") if effect.then else _("unless {condition}, {otherwise}")
    asked, then = condition(effect.condition, nouns), _then(effect.then, nouns, bool(effect.otherwise))
    return message.format(condition=asked, effect=then, otherwise=_then(effect.otherwise, nouns))


def condition(asked: fx.Condition, nouns: Nouns) -> Noun:
    """A clause that can follow "if" or "whether"."""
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
        Compare.MOST: _("{count} is the highest at the table"),
        Compare.FEWEST: _("{count} is the lowest at the table"),
    }[asked.compare]
    other = Noun(str(than)) if isinstance(than, int) else _number_of(fx.ANY, than, nouns)
    return message.format(count=_number_of(asked.match, cards, nouns), other=other)


def _number_of(match: Match, cards: Cards, nouns: Nouns) -> Noun:
    message = pgettext("noun", "the number of {kind} in {cards}")
    return noun(message, kind=nouns.kind_of(match, plural=True), cards=nouns.cards(cards))


def _is_one_card(cards: Cards) -> bool:
    one_place = not cards.rest and cards.place.zone is not Zone.PILES and not is_several(cards.place.who)
    return cards.place.zone is Zone.LAID or (one_place and cards.count == 1 and cards.take not in (Take.ALL, Take.HALF))


def _answer(event: Tested, nouns: Nouns) -> str:
    follows = _then(event.effect.then if event.holds else event.effect.otherwise, nouns)
    message = _("“if {condition}”: yes, so {effect}") if event.holds else _("“if {condition}”: no, so {effect}")
    asked = condition(event.effect.condition, nouns)
    return message.format(condition=asked, effect=follows if follows.text else Noun(_("nothing happens")))


def _borrow(effect: fx.Borrow, nouns: Nouns) -> str:
    card = on_pile(nouns.one(Match(ranks=(effect.power,))), effect.pile)
    if effect.target is None:
        return _("the power of {card} is used").format(card=card)
    return _("the power of {card} is used against {who}").format(card=card, who=nouns.who(effect.target))


def _look(effect: fx.Look, nouns: Nouns) -> str:
    seen = (
        nouns.cards(effect.cards) if isinstance(effect, fx.Show) else noun(pgettext("noun", "the scores so far"), True)
    )
    if effect.to in (Party.EACH, Party.OTHERS, Party.ALL_BUT_ACTOR):
        message = ngettext("{cards} is shown to {who}", "{cards} are shown to {who}", seen.number)
    else:
        message = ngettext("{cards} is shown to {who} only", "{cards} are shown to {who} only", seen.number)
    return message.format(cards=seen, who=nouns.who(effect.to))


def _end(effect: fx.EndGame, nouns: Nouns) -> str:
    if effect.winner is None:
        return _("the game ends now, and the piles are scored as they stand")
    who = nouns.who(effect.winner)
    return ngettext("the game ends now, and {who} wins", "the game ends now, and {who} win", who.number).format(who=who)


def _score_change(effect: fx.ScoreChange, nouns: Nouns) -> str:
    score = nouns.whose(effect.who, noun(pgettext("noun", "final score")))
    match effect:
        case fx.Points():
            return _points(effect, nouns)
        case fx.Multiply(times=times, over=over):
            message = {
                (1, 2): _("{score} is halved, rounding towards zero"),
                (2, 1): _("{score} is doubled"),
                (3, 1): _("{score} is tripled"),
            }.get((times, over), _("{score} is multiplied by {n}, rounding towards zero"))
            if over == 1 and times not in (2, 3):
                message = _("{score} is multiplied by {n}")
            return message.format(score=score, n=times if over == 1 else f"{times}/{over}")
        case fx.SetScore():
            return _("{score} becomes {n}").format(score=score, n=effect.score)
        case fx.SwapScores():
            message = _("{one} and {other} swap final scores")
            return message.format(one=nouns.first_of(effect.who), other=nouns.first_of(effect.other))
        case fx.CopyScore():
            head = noun(pgettext("noun", "final score"))
            first = noun(pgettext("noun", "the {head} of {who}"), head=head, who=nouns.first_of(effect.other))
            other = first if is_several(effect.other) else nouns.whose(effect.other, head)
            if effect.over > 1:
                other = noun(pgettext("noun", "{head} divided by {n}"), head=other, n=effect.over)
            message = _("{other} is added to {score}") if effect.add else _("{score} becomes the same as {other}")
            return message.format(score=score, other=other)
        case fx.LimitScore():
            message = _("{score} cannot end above {n}") if effect.most else _("{score} cannot end below {n}")
            return message.format(score=score, n=effect.score)
        case fx.PoolScores():
            return _("the final scores of {who} are added up, and each gets the total").format(
                who=nouns.who(effect.who)
            )


def _points(effect: fx.Points, nouns: Nouns) -> str:
    who, payer = nouns.who(effect.who), effect.payer and nouns.who(effect.payer)
    points = counted(effect.amount if payer else abs(effect.amount), "{n} point", "{n} points")
    if who.plural:
        points = _("{points} each").format(points=points)
    if effect.die:
        points = _("{points} for each pip rolled on a {n}-sided die").format(points=points, n=effect.die)
    if effect.per:
        # Translators: {cards} is a phrase such as "every heart in the IN pile".
        message = _("{points} for {cards}") if is_sifted(effect.per) else _("{points} for every card of {cards}")
        points = message.format(points=points, cards=nouns.cards(effect.per))
    if payer:
        payer = noun(pgettext("noun", "each of {who}"), who=payer) if payer.plural else payer
        message = ngettext("{who} takes {points} from {payer}", "{who} take {points} from {payer}", who.number)
    elif effect.amount < 0:
        message = ngettext("{who} loses {points}", "{who} lose {points}", who.number)
    else:
        message = ngettext("{who} gains {points}", "{who} gain {points}", who.number)
    clause = message.format(who=who, points=points, payer=payer)
    return (
        _("on heads, {effect}. On tails it goes the other way").format(effect=Noun(clause)) if effect.coin else clause
    )


def _card_value(effect: fx.CardValue, nouns: Nouns) -> str:
    if isinstance(effect, fx.CountAs):
        message = _("in scoring, {suit} count as {other}, objectives included")
        return message.format(suit=_(SUIT_NAMES[effect.suit]), other=_(SUIT_NAMES[effect.counts_as]))
    message = {
        # Translators: {only} is empty, or narrows the rule, as in " on a match of rank for Jo".
        0: _("{cards} in {place} score nothing{only}"),
        2: _("{cards} in {place} score double{only}"),
        3: _("{cards} in {place} score triple{only}"),
        -1: _("{cards} in {place} score the opposite{only}"),
    }.get(effect.times, _("{cards} in {place} score {n} times as much{only}"))
    only = {
        None: [],
        Aspect.SUIT: [_("on a match of suit")],
        Aspect.COLOUR: [_("on a match of colour")],
        Aspect.RANK: [_("on a match of rank")],
    }[effect.line]
    if effect.who is not Party.EACH:
        only.append(pgettext("whom a rule is for", "for {who}").format(who=nouns.who(effect.who)))
    place = nouns.cards(fx.Cards(fx.Place(fx.Zone(effect.pile or fx.Zone.PILES))))
    cards = nouns.kind_of(effect.match, plural=True)
    return message.format(cards=cards, place=place, n=effect.times, only="".join(f" {each}" for each in only))


def _turn_change(effect: fx.TurnChange, nouns: Nouns) -> str:
    if isinstance(effect, fx.Reverse):
        return _("the order of play reverses")
    who = nouns.who(effect.who)
    match effect:
        case fx.Skip():
            # Translators: what someone misses, as in "Jo misses their next turn".
            turns = counted(effect.turns, "their next turn", "their next {n} turns")
            return ngettext("{who} misses {turns}", "{who} miss {turns}", who.number).format(who=who, turns=turns)
        case fx.ExtraTurns():
            turns = counted(effect.turns, "{n} extra turn", "{n} extra turns")
            return ngettext("{who} gets {turns}", "{who} get {turns}", who.number).format(who=who, turns=turns)
        case fx.ClosePile():
            when = _next_turns(effect.turns) if effect.turns else _("for the rest of the game")
            pile = nouns.place(fx.Place(fx.Zone(effect.pile)))
            return _("{pile} is closed to {who} {when}").format(pile=pile, who=who, when=when)
        case fx.SwapSeats():
            message = _("{one} and {other} swap seats")
            clause = message.format(one=nouns.first_of(effect.who), other=nouns.first_of(effect.other))
            return nouns.noted(clause, _("Everyone keeps their cards"))
        case fx.SitOut():
            message = ngettext("{who} takes no more turns", "{who} take no more turns", who.number)
            return nouns.noted(message.format(who=who), _("Everyone still scores and votes"))


def _setting(effect: fx.Setting, nouns: Nouns) -> str:
    match effect:
        case fx.LowestWins():
            return _("the lowest score now wins")
        case fx.OpenHand():
            hand = nouns.place(fx.Place(fx.Zone.HAND, effect.who))
            return _("{hand} is on show for the rest of the game").format(hand=hand)
        case fx.Protect():
            objectives = nouns.place(fx.Place(fx.Zone.OBJECTIVES, effect.who))
            return _("no King or Joker can change {objectives} from now on").format(objectives=objectives)
        case fx.PowerOff():
            ranks = several([nouns.kind_of(Match(ranks=(rank,)), plural=True) for rank in sorted(set(effect.ranks))])
            return _("{cards} have no power from now on").format(cards=ranks)
        case fx.Empower():
            cards, card = nouns.kind_of(effect.match, plural=True), nouns.one(Match(ranks=(effect.power,)))
            return _("{cards} have the power of {card} from now on").format(cards=cards, card=card)
        case fx.HandSize():
            who = nouns.who(effect.who)
            message = ngettext(
                "from now on, {who} draws up to {cards}", "from now on, {who} draw up to {cards}", who.number
            )
            return message.format(who=who, cards=cards_count(effect.size))
