"""Where cards come from and where they go, which a clause often leaves to its verb."""

from msgspec.structs import replace

from bot.engine.anomie.joker.effects import ANY, HELD, Cards, Landing, Match, Party, Place, Who, Zone
from bot.engine.anomie.joker.idioms import DECK, GONE, PILES, hand
from bot.engine.anomie.layout import full_deck
from bot.reader.grammar.clause import Clause
from bot.reader.grammar.rules.places import ANYWHERE, OPPOSITE, is_several, place_of
from bot.reader.reading import given, need
from bot.reader.things import Phrase, Thing, flattened

TAKING = ("take", "steal", "get", "draw", "want", "keep", "pick", "search")
DISPOSING = ("throw", "discard", "bin", "destroy")


def destination_of(clause: Clause, thing: Thing, zone: Zone, actor: Who) -> tuple[Place, Landing]:
    verb = clause.verb
    joining = ("with",) if verb in ("deal", "merge", "shuffle", "put") and zone is not Zone.OBJECTIVES else ()
    if role := clause.role("to", "into", "under", "at", *joining):
        clause.mark("one_seat")
        place, landing = _named_place(clause, role.phrase, thing, zone, actor)
        _check_way_of_sending(clause, role.preposition, place, some=thing.zone is None)
        return place, Landing.BOTTOM if role.preposition == "under" else landing
    if clause.mark("gone"):
        need(verb not in ("gain", "give", "pay", "deal", "unknown", "draw", "want", "keep", "pick", "search"))
        return GONE, Landing.TOP
    handed = verb in ("give", "pay", "deal", "pass", "throw", "get", "go") or (not verb and thing.has("signed"))
    if (handed or clause.verb_text.startswith(("bring", "send"))) and clause.people:
        clause.mark("one_seat")
        return Place(zone, given(clause.players(""))), Landing.TOP
    if verb in ("", "be", "go", "join", "put", "make") and clause.things:
        phrase = clause.phrase()
        # "The IN pile is the OUT pile" is a swap, and "this is my objective" a replacement.
        renamed = thing.zone is not None and phrase[0].noun != "" and {thing.zone, phrase[0].zone} != {Zone.HAND}
        need(verb not in ("be", "make") or not (renamed or phrase[0].zone is Zone.OBJECTIVES))
        need(verb or (phrase[0].zone in (Zone.IN, Zone.OUT) and thing.zone is None) or phrase[0].noun == "")
        return place_of(phrase, clause, zone, actor)
    return _unnamed_place(clause, thing, zone, actor), Landing.TOP


def _named_place(clause: Clause, phrase: Phrase, thing: Thing, zone: Zone, actor: Who) -> tuple[Place, Landing]:
    # "Everyone draws a card on me" sends no card to me.
    need(clause.verb != "draw" or phrase[0].noun != "player")
    if phrase[0].noun == "somewhere":
        need(clause.verb in DISPOSING or clause.verb_text.startswith(("feed", "fed")))
        return GONE, Landing.TOP
    if len(phrase) == 1 and phrase[0].without("the") in (Thing().marked("top"), Thing().marked("bottom")):
        # "Move the top card of the deck to the bottom."
        phrase = (replace(phrase[0], zone=given(flattened(thing).zone)),)
    if phrase[0].noun == "opposite":
        source = thing.known.place if thing.known else Place(given(flattened(thing).zone))
        return given(OPPOSITE.get(source)), Landing.TOP
    return place_of(phrase, clause, zone, actor)


def _check_way_of_sending(clause: Clause, preposition: str, place: Place, some: bool) -> None:
    verb = clause.verb
    if verb == "destroy":
        need(place == GONE)
    elif not verb:
        # "Everyone hands in their objective" sends no hands there.
        need(preposition != "into" or place.zone is not Zone.OBJECTIVES)
    elif verb in ("unknown", "flip"):
        # "Read my hand to Jo" moves nothing, but whatever is done to cards "into OUT" puts them there.
        need(preposition != "to" or place == GONE or (place in OPPOSITE and some))
        need(place.zone is not Zone.OBJECTIVES and preposition != "at" and not clause.people)
    elif preposition == "at":
        need(verb in ("throw", "bin") and place.zone is not Zone.OBJECTIVES)
    elif verb in ("shuffle", "merge"):
        need(preposition != "with" or verb == "merge" or place == DECK)
    elif verb in TAKING:
        need(verb not in ("want", "pick", "search", "keep") or place.zone in HELD or verb == "want")


def _unnamed_place(clause: Clause, thing: Thing, zone: Zone, actor: Who) -> Place:
    """Where the verb alone sends the cards."""
    verb, flat = clause.verb, flattened(thing)
    surrenders = clause.verb_text.startswith(("surrender", "cough"))
    if verb in TAKING:
        need("out" not in clause.marks or flat.zone or flat.owner)
        need("away" not in clause.marks or thing.has("from", "off"))
        need(not takes_out(clause, thing))
        return Place(zone, clause.players("for") or actor)
    if verb == "" and clause.roles:
        return Place(zone, given(clause.players("for")))
    if verb == "give" and actor is not Party.ME and (clause.mark("over", "up") or surrenders):
        return Place(zone, Party.ME)
    if verb == "deal":
        pooled = thing.known and thing.known.place == PILES
        return PILES if pooled or (flat.zone is Zone.PILES) else Place(zone, Party.EACH)
    if verb in ("throw", "discard") and clause.mark("away", "out"):
        return GONE
    # A hand that is discarded or emptied may be meant for the OUT pile.
    from_hand = flat.zone is Zone.HAND or (flat.zone is None and not flat.filtered and not thing.known)
    unsure = verb in ("throw", "discard") or clause.verb_text.startswith("empt")
    need(verb in (*DISPOSING, "lose") and not (unsure and (from_hand or thing.has("in"))))
    need(verb != "throw" or clause.marks)
    return GONE


def takes_out(clause: Clause, thing: Thing) -> bool:
    """Whether it is like "take the clubs out of IN", which may mean into a hand or out of the game."""
    return clause.verb_text.startswith("tak") and thing.has("out_of") and thing.has("plural", "all") and thing.filtered


def _opened(clause: Clause) -> Place | None:
    """The place just looked through or shuffled, as in "search the deck and take an ace"."""
    topic, before = clause.context.topic, clause.context.before
    searching = before is not None and before.verb in ("shuffle", "show", "go")
    if not (searching and topic) or topic != Cards(topic.place) or clause.verb == "draw":
        return None
    need(topic.place.zone is not Zone.OBJECTIVES)
    return topic.place


def _more_than_a_pack_holds(thing: Thing) -> bool:
    """As in "add 10 jokers to the deck", which cannot mean the ones in play."""
    kind = Match(thing.suits, thing.ranks)
    return kind != ANY and (thing.count or 0) > sum(kind.admits(card, face_down=False) for card in full_deck(1))


def home_of(clause: Clause, thing: Thing, to: Place, actor: Who) -> Place | None:
    """Where cards come from when the words do not say."""
    verb, flat = clause.verb, flattened(thing)
    counted = flat.count is not None or flat.has("a", "top")
    if not (flat.zone or flat.owner or flat.known) and (opened := _opened(clause)):
        clause.links.refers_back = not clause.context.previous
        return opened
    if (flat.has("extra", "new") and (flat.suits or flat.ranks)) or (to == DECK and _more_than_a_pack_holds(flat)):
        return Place(Zone.NEW)
    if flat.has("new") and to.zone not in HELD and verb not in ("draw", "deal"):
        return Place(Zone.NEW)
    if flat.has("extra", "new", "next") or (verb in ("draw", "deal") and counted and not flat.filtered):
        return DECK
    if verb in ("give", "pay", "pass", "discard", "put", "throw", "bin", "lose") and actor is not Party.ME:
        return hand(actor) if flat.noun or verb not in ("give", "pay", "lose") else None
    if flat.filtered:
        specific = flat.suits and flat.ranks and not flat.has("plural")
        if flat.face and to not in OPPOSITE:
            return PILES
        return OPPOSITE[to] if to in OPPOSITE and not specific else ANYWHERE
    if flat.has("all") and not counted:
        return OPPOSITE.get(to)
    if not counted or flat.has("top"):
        return None
    if not flat.noun and verb not in ("pass", "discard"):
        # "Pick up two" is cards, but "take five" need not be.
        return DECK if clause.verb_text.startswith("pick") and verb == "take" else None
    if verb in ("get", "take") or (verb == "" and to.zone is Zone.HAND):
        return DECK
    if verb == "give" and to.who is Party.ME:
        return DECK
    # "Give Jo three cards" may be from the deck or from my hand.
    mine = "my_choice" in clause.marks or (flat.has("a") and not is_several(to.who))
    return hand() if verb in ("pass", "discard") or (verb == "give" and mine) else None
