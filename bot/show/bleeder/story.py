"""Bleeder's events in words."""

from collections.abc import Sequence

from bot.engine.bleeder.patient import Result, Reveal
from bot.engine.bleeder.view import Certain, Event, FinishedEarly
from bot.show.cards import RANK_NAMES, card_list, card_name
from bot.show.text import small

RESULTS = {
    Result.OPENED: "🩸 {name}: **{card}** opens a wound.",
    Result.SET_ASIDE: "💥 {name}: **{card}** can never be closed.",
    Result.BANDAGED: "🩹 {name}: **{card}** bandages the {rank}.",
    Result.CLOSED: "✅ {name}: **{card}** closes the {rank}.",
    Result.SPARE: "👌 {name}: **{card}** is a harmless spare.",
    Result.WASTED: "🗑️ {name}: **{card}** is wasted.",
}
TOO_SOON = "🗑️ {name}: **{card}** is wasted, a turn too soon."
HEADLINES = {
    "artery": ("An artery! Blood on the ceiling.", "An artery! Somebody fetch a mop.", "An artery! Too many knives."),
    "closing": (
        "Neat work. The patient may even thank you.",
        "Steady hands all round.",
        "Colour returns to the cheeks.",
    ),
    "mixed": ("Untidy, but it holds.", "Some of that stuck.", "One step on, and gauze underfoot."),
    "wasteful": ("Gauze rolls across the floor.", "A fine dressing, on nothing at all.", "The stores are thinning."),
    "opening": ("That is going to need stitches.", "That looks nasty.", "The patient winces."),
    "quiet": ("The monitor beeps on.", "Pressure held, for now.", "Nobody breathes."),
}


def narrate(names: Sequence[str], events: Sequence[Event]) -> list[str]:
    lines = []
    for event in events:
        match event:
            case Reveal():
                lines.append(f"**Turn {event.turn}. {_headline(event)}**")
                if event.artery:
                    lines.append(f"{event.results.count(Result.SET_ASIDE)} hearts in one turn are too many.")
                lines += tell_reveal(names, event)
            case Certain(won=True):
                lines.append("🎉 **The win is now certain,** whatever is played.")
            case Certain():
                lines.append("🕯️ **The game can no longer be won,** whatever is played.")
            case FinishedEarly():
                turn = event.turn
                lines.append(f"⏩ The table agrees to finish, and the cards from turn {turn} on are played for it.")
                lines += [small(f"Turn {reveal.turn}: {card_list(reveal.cards)}") for reveal in event.reveals]
    return lines


def tell_reveal(names: Sequence[str], reveal: Reveal) -> list[str]:
    plays = list(zip(names, reveal.cards, reveal.results, strict=True))
    fresh = {card.rank for _, card, result in plays if result is Result.OPENED}
    lines = []
    for name, card, result in plays:
        sentence = TOO_SOON if result is Result.WASTED and card.rank in fresh else RESULTS[result]
        lines.append(sentence.format(name=name, card=card_name(card), rank=RANK_NAMES[card.rank]))
    return lines


def _headline(reveal: Reveal) -> str:
    moods = {
        "artery": reveal.artery,
        "closing": Result.CLOSED in reveal.results and Result.WASTED not in reveal.results,
        "mixed": Result.CLOSED in reveal.results,
        "wasteful": reveal.results.count(Result.WASTED) > 2,
        "opening": Result.OPENED in reveal.results,
    }
    options = HEADLINES[next((mood for mood, fits in moods.items() if fits), "quiet")]
    return options[reveal.turn % len(options)]
