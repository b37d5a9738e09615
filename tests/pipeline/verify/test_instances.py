"""What the classifier is given to read of a document."""

from datetime import date

from claimstream.pipeline.verify.instances import in_own_voice, with_its_answer
from claimstream.pipeline.verify.parts import parts_of, write
from claimstream.schemas.evidence import Passage, Place

RUMOUR = "Posts say that the mill has sacked 500 workers."
TEXTS = [
    "Ida Brandt runs the Orvale paper mill.",
    "Its canteen serves fish on Fridays.",
    "She closed the night shift yesterday.",
    RUMOUR,
    "None of that is true.",
]


def document(title="Changes at the mill", reported=(RUMOUR,)):
    about = {"title": title, "published_at": date(2026, 3, 10), "reported": reported}
    passages = [Passage(id=text, text=text, place=Place("a", n), **about) for n, text in enumerate(TEXTS)]
    return [parts_of(passage)[0] for passage in passages], {passage.place: passage for passage in passages}


def test_a_passage_is_read_under_its_title_with_its_date_resolved_and_the_passage_that_names_its_subject():
    parts, placed = document()

    text = in_own_voice("Ida Brandt closed the night shift.", [parts[2]], 1, placed).text

    assert text.startswith("Changes at the mill (10 March 2026). Ida Brandt runs")
    assert text.endswith("She closed the night shift on 9 March 2026.")


def test_the_own_voice_holds_no_reported_stretch_nor_a_title_that_is_one():
    parts, placed = document("Mill sacks 500", (RUMOUR, "Mill sacks 500"))

    assert "500" not in in_own_voice("The mill sacked 500 workers.", parts[2:], 1, placed).text


def test_a_rumour_is_read_with_the_answer_that_follows_it():
    parts, placed = document()

    instance = with_its_answer("The mill sacked 500 workers.", parts[3], 1, placed)

    assert instance.text.endswith(f"[Unverified: {RUMOUR}] None of that is true.")
    assert instance.holds_rumour


def test_a_reported_stretch_can_bear_out_who_said_it_but_not_that_people_say_so():
    parts, placed = document()

    def may_support(claim):
        return not with_its_answer(claim, parts[3], 1, placed).holds_rumour

    assert may_support("The union said that the mill sacked 500 workers.")
    assert not may_support("People say that the mill sacked 500 workers.")


def test_each_sentence_of_an_answer_keeps_its_question_and_a_short_one_joins_the_next():
    text = "Is the pool shut?\nNo. It is open on all seven days of the week. Tickets cost two euros each."

    first, second = parts_of(Passage(id="", text=text, place=Place("a", 0)))

    assert write([first]) == "Is the pool shut? No. It is open on all seven days of the week."
    assert write([second]) == "Is the pool shut? Tickets cost two euros each."
