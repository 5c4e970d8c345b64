"""The night shift's patients in words."""

from bot.engine.bleeder.options import Rules
from bot.engine.bleeder.patient import Result, Reveal
from bot.engine.bleeder.view import View
from bot.engine.cards import Card, Suit
from bot.show.cards import card_name, suit_name
from bot.show.language import N_, _
from bot.show.text import counted, listed, small

CASES = {
    1: (N_("The Baker"), N_("The bread knife slipped, thirteen times, and nothing else is wrong.")),
    2: (N_("The Duchess"), N_("Her arteries are so fine that only one heart a turn is safe.")),
    3: (N_("The Courier"), N_("She cannot wait: {urgent} are lost unless closed by turn {due}.")),
    4: (N_("The Count"), N_("He has only {blood} drops of blood, and each open wound drains one a turn.")),
    5: (N_("The Gardener"), N_("She is allergic to spades, so those bandages do nothing.")),
    6: (N_("The Knight"), N_("The lance went deep: {deep} need all three of their bandages.")),
    7: (N_("The Mime"), N_("He insists on silence: no signals on turns {silent}.")),
    8: (N_("The Viking"), N_("Deep wounds stay open for longer, and he has little blood to give them.")),
    9: (N_("The Jester"), N_("The urgent wounds come first, but the others bleed while they wait.")),
    10: (N_("The Burglar"), N_("Allergic to diamonds and short of blood, she needs each bandage on time.")),
    11: (N_("The Golfer"), N_("Allergic to clubs and bleeding fast, he has urgent wounds as well.")),
    12: (N_("The Surgeon"), N_("Your own chief is on the table, and only one wound may be lost.")),
}
"""Each patient's name, and a sentence on what is new about them."""
COMPLICATIONS = {
    "urgent": N_("⏱️ Urgent: {urgent} are lost unless closed by the end of turn {due}."),
    "blood": N_("🩸 Blood: after each turn, every open wound drains one of {blood} drops. The last drop is fatal."),
    "allergy": N_("🤧 Allergy: {allergy} do nothing."),
    "deep": N_("🕳️ Deep: {deep} need three bandages."),
    "silent": N_("🔇 Turns without signals: {silent}."),
}
"""By the field of `Complications` that turns each on."""


def patient_name(number: int) -> str:
    return _(CASES[(number - 1) % 12 + 1][0])


def patient_title(number: int) -> str:
    return _("Patient {number}: {name}").format(number=number, name=patient_name(number))


def patient_case(number: int) -> str:
    return _(CASES[(number - 1) % 12 + 1][1]).format(**_facts(Rules.of({"patient": number})))


def briefing(number: int) -> list[str]:
    """A case that mixes complications is followed by the rule of each."""
    rules = Rules.of({"patient": number})
    mixed = complications(rules)
    goal = counted(rules.wounds_to_close, "Close {n} wound.", "Close {n} wounds.")
    terms = [f"{goal} {safe_hearts(rules)}", *(mixed if len(mixed) > 1 else [])]
    return [f"🚑 **{patient_title(number)}.** {patient_case(number)}", small("\n".join(terms))]


def safe_hearts(rules: Rules) -> str:
    return counted(rules.safe_hearts, "{n} heart a turn is safe.", "{n} hearts a turn are safe.")


def complications(rules: Rules) -> list[str]:
    present = [rule for field, rule in COMPLICATIONS.items() if getattr(rules.complications, field)]
    return [_(rule).format(**_facts(rules)) for rule in present]


def result_line(view: View) -> str:
    """A finished game to share: a square for each turn, and no card."""
    score = f"{view.closed}/{view.rules.wounds_to_close}"
    return f"{'🎉' if view.prognosis.won else '🕯️'} {score} {''.join(map(_square, view.reveals))}"


def _square(reveal: Reveal) -> str:
    return "🟥" if reveal.artery else "🟨" if Result.WASTED in reveal.results else "🟩"


def _facts(rules: Rules) -> dict[str, object]:
    case = rules.complications
    return {
        "urgent": listed([card_name(Card(rank, Suit.HEARTS)) for rank in case.urgent]),
        "due": case.due,
        "blood": case.blood,
        "allergy": case.allergy and suit_name(case.allergy),
        "deep": listed([card_name(Card(rank, Suit.HEARTS)) for rank in case.deep]),
        "silent": listed([str(turn) for turn in case.silent]),
    }
