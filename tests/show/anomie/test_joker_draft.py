from bot.domain.tables import Draft
from bot.engine.anomie.joker import effects as fx
from bot.engine.anomie.joker import idioms
from bot.reader import Doubt
from bot.show.anomie import drafting
from bot.show.anomie.joker_draft import JokerDraft
from bot.show.tap import Tap


def test_a_draft_stored_by_the_first_release_opens_and_its_buttons_still_work():
    draft = JokerDraft.of(Draft(3, '[[{"do":"houserule"}],"The bot could not find a move."]', "honk"), 3)
    assert draft == JokerDraft((fx.HouseRule(),), "honk", "The bot could not find a move.")
    assert draft.checked("10aea1b6.idea.1") == "idea.1"


def test_a_stored_draft_holds_no_sentence_and_keeps_typed_words_where_they_can_be_erased():
    draft = JokerDraft((), "honk", doubt=Doubt.NEGATION, suggestions=((fx.Reverse(),),))
    stored = draft.draft(1)
    assert " " not in stored.body and "honk" not in stored.body
    assert JokerDraft.of(stored, 1) == draft


def test_suggestions_that_start_alike_keep_the_words_that_tell_them_apart():
    offers = tuple((idioms.move(idioms.top(idioms.OUT, 3), idioms.hand((seat,))),) for seat in (1, 2, 3))
    _, *rows = drafting.suggestions(("Mika", "Jo", "Sam", "Al"), 0, JokerDraft(suggestions=offers), Tap)
    labels = [row.buttons[0].label for row in rows]
    assert all(name in label and len(label) <= 38 for name, label in zip(("Jo", "Sam", "Al"), labels, strict=True))
