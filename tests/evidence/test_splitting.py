from hypothesis import given
from hypothesis import strategies as st

from claimstream.evidence.splitting import LONGEST_PIECE, LONGEST_ROW, split_paragraphs
from tests.evidence.samples import BRIDGE, FERRY, RUMOUR

PIECES = st.sampled_from([BRIDGE, "Why?", "A heading", "word " * 300, "x" * 1500, " ", "Myth: no."])


@given(st.lists(st.lists(PIECES, max_size=20).map(" ".join), max_size=5))
def test_no_text_is_lost_and_no_passage_is_too_long(paragraphs):
    passages = list(split_paragraphs(paragraphs))
    assert "".join("".join(passages).split()) == "".join("".join(paragraphs).split())
    assert all(0 < len(passage) <= LONGEST_ROW for passage in passages)


def test_a_long_paragraph_is_cut_only_at_sentence_ends():
    sentence = "Dr. Lee of the U.S. Navy counted 3.5 million fish."
    passages = list(split_paragraphs([" ".join([sentence] * 40)]))
    assert len(passages) == 4
    assert all(len(text) <= LONGEST_PIECE and not text.replace(sentence, "").strip() for text in passages)


def test_a_labelled_rumour_and_a_question_stay_with_their_answers():
    paragraphs = [
        f"Myth: {RUMOUR}",
        "Fact: the town still owns it.",
        "How busy is the harbour ferry now?",
        FERRY,
    ]
    assert list(split_paragraphs(paragraphs)) == ["\n".join(paragraphs[:2]), "\n".join(paragraphs[2:])]
