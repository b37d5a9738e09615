"""Refuse a rewritten claim that adds, drops or reverses a fact of its post."""

import re

from claimstream.english.dates import MONTHS
from claimstream.english.debunking import debunking_words
from claimstream.english.excerpts import MOST_WORDS, candidate_spans, is_chatty
from claimstream.english.facts import NEGATION, Facts, find_facts, name_form
from claimstream.english.sentences import split_sentences
from claimstream.english.spelling import has_same_words
from claimstream.english.words import FUNCTION_WORDS, WORD, common_words, content_words, stem, words
from claimstream.schemas.faults import Fault

_LEAST_WORDS = 3
_LONGEST_WORD = 20
# A claim must keep the facts between the words that it takes from a post, and this many words around them.
_WORDS_BEFORE, _WORDS_AFTER = 2, 4
# Room for changed verb forms and joining words, but not for a new statement.
_LEAST_SHARE_FROM_POST = 0.7
# An LLM is asked for plain words in place of a post's slang, so it has room for synonyms too.
_LEAST_SHARE_IN_PARAPHRASE = 0.5
_CLAUSE_END = re.compile(r"[,:;.!?] |\n| [-–—] ")
_OPENING_NO = re.compile(r"^no(?:pe)?[,!] ", re.I)
_ENDS_IN_DENIAL = re.compile(r"\b(?:false|untrue|not true|but [\w' ]{1,20}(?:hoax|fake|myth))\W*$", re.I)
# Figures that are no quantity: "thousands of", "doubled", the 35 of "F-35".
_LOOSE_FIGURE = re.compile(
    r"\b(?:(?:dozen|hundred|thousand|[mb]illion|trillion)s of|doubl(?=e|ing)|tripl(?=e|ing)|halv|twice)"
    r"|(?<=[a-z]-)\d+"
)


def find_fault(
    claim: str | None, post: str, context: str = "", *, paraphrased: bool = False, is_rumour: bool = False
) -> Fault | None:
    """A claim may draw on the post's `context`. A denied rumour may leave any of the post out."""
    if claim is None:
        return Fault.CUT_OFF
    meaning, source = content_words(claim), f"{post}\n{context}"
    if len(words(claim)) < _LEAST_WORDS or not meaning:
        return Fault.EMPTY
    if paraphrased and len(words(claim)) > MOST_WORDS:
        return Fault.TOO_LONG
    least_share = _LEAST_SHARE_IN_PARAPHRASE if paraphrased else _LEAST_SHARE_FROM_POST
    if len(meaning & content_words(" ".join([source, *_spelt_out(claim, source)]))) < least_share * len(
        meaning
    ):
        return Fault.UNRELATED
    return find_invention(claim, source) or (None if is_rumour else _find_loss(claim, post))


def with_its_end(claim: str, post: str) -> str:
    """The post's own sentence, if that is a plain one and the claim only cuts it short.

    Of "Fares doubled, and the night bus was scrapped", half could be `supported` where the whole is not.
    """
    for sentence in split_sentences(post):
        starts_alike = words(sentence)[:2] == words(claim)[:2]
        if starts_alike and not is_chatty(sentence) and len(words(sentence)) <= MOST_WORDS:
            said, whole = content_words(claim), content_words(sentence)
            if len(said - whole) <= 1 and len(whole - said) >= _LEAST_WORDS:
                return sentence
    return claim


def is_own_statement(rumour: str, post: str) -> bool:
    """True if the post says this itself, as "The water is safe. That notice is old." says that it is safe.

    A model that is asked for the rumour in a debunk sometimes writes the correction, or keeps the "is false".
    """
    if _ENDS_IN_DENIAL.search(rumour):
        return True
    sentences = [_OPENING_NO.sub("", sentence) for sentence in split_sentences(post)]
    said = [at for at, sentence in enumerate(sentences) if has_same_words(sentence, rumour)]
    rest = " ".join(sentence for at, sentence in enumerate(sentences) if at not in said)
    # In "The moon landing is a hoax. There is no proof.", the "no" backs the first sentence.
    is_denied = debunking_words(rest) or (NEGATION.search(rest) and not debunking_words(rumour))
    return bool(said) and not is_denied


def _spelt_out(claim: str, post: str) -> set[str]:
    """The claim's words that the post shortens, as "govt" does "government"."""
    short = [word for word in set(words(post)) - FUNCTION_WORDS if 2 <= len(word) <= 6 and word.isalpha()]
    return {
        word
        for word in words(claim)
        if len(word) <= _LONGEST_WORD and any(_shortens(one, word) for one in short if one[0] == word[0])
    }


def _shortens(short: str, word: str) -> bool:
    letters = iter(word)
    return all(letter in letters for letter in short)


def find_invention(claim: str, post: str) -> Fault | None:
    """A number or a name that the post does not hold."""
    said, source = find_facts(claim), find_facts(post)
    if not set(said.quantities) <= set(source.quantities) or not _dates_kept(said, source):
        return Fault.ADDS_NUMBER
    if any(figure not in post.lower() for figure in _LOOSE_FIGURE.findall(claim.lower())):
        return Fault.ADDS_NUMBER
    known = _spellings(post) | (_spelt_out(claim, post) & common_words())
    # A month that stands alone is read as neither a date nor a name.
    months = {word.lower() for word in WORD.findall(claim) if word.istitle()} & set(MONTHS)
    if months - known - {MONTHS[date.month - 1] for date in source.dates if date.month}:
        return Fault.ADDS_NUMBER
    return None if possible_names(claim) <= known else Fault.ADDS_NAME


def possible_names(text: str) -> set[str]:
    """Where a capital says nothing, as in a first word or a headline, any uncommon word may be a name."""
    capitalized = {name_form(word) for word in WORD.findall(text) if word[0].isupper()}
    uncommon = {word for word in capitalized if word.partition("'")[0] not in common_words()}
    return uncommon | find_facts(text).names


def _find_loss(claim: str, post: str) -> Fault | None:
    sentence = closest_sentence(claim, post)
    stretch = _stretch_used(claim, sentence)
    said, source = find_facts(claim), find_facts(stretch)
    if debunking_words(stretch) - debunking_words(claim):
        return Fault.FLIPS_NEGATION  # as in turning "X is a hoax" into X
    if said.negated != source.negated and not (said.negated and find_facts(sentence).negated):
        return Fault.FLIPS_NEGATION
    if not set(source.quantities) <= set(said.quantities):
        return Fault.DROPS_FIGURE
    if not _dates_kept(source, said):
        return Fault.DROPS_DATE
    shouted = {word.lower() for word in WORD.findall(post) if word.isupper() and len(word) > 3}
    return None if source.names - (shouted & common_words()) <= _spellings(claim) else Fault.DROPS_NAME


def _stretch_used(claim: str, sentence: str) -> str:
    """Posts run on with no full stop, and what they say far from the claim's words is other talk."""
    meaning, found = content_words(claim), list(WORD.finditer(sentence))
    used = [at for at, word in enumerate(found) if stem(word[0].lower()) in meaning]
    if not used:
        return sentence
    first, last = used[0], used[-1]
    while first > max(0, used[0] - _WORDS_BEFORE) and _in_one_clause(sentence, *found[first - 1 : first + 1]):
        first -= 1
    while last < min(len(found) - 1, used[-1] + _WORDS_AFTER) and _in_one_clause(
        sentence, *found[last : last + 2]
    ):
        last += 1
    # The signs around a figure, as in "$5" and "5%", are part of it.
    return sentence[max(0, found[first].start() - 1) : found[last].end() + 1]


def _in_one_clause(sentence: str, word: re.Match[str], following: re.Match[str]) -> bool:
    return not _CLAUSE_END.search(sentence, word.end(), following.start())


def _dates_kept(facts: Facts, other: Facts) -> bool:
    """Each of the dates is in the other text, with all its parts."""
    return all(any(date.is_part_of(theirs) for theirs in other.dates) for date in facts.dates)


def _spellings(text: str) -> set[str]:
    """Posts leave out the apostrophe of "Tarnby's"."""
    forms = {name_form(word) for word in words(text)}
    return forms | {form.removesuffix("s") for form in forms} | {f"{form}s" for form in forms}


def closest_sentence(claim: str, post: str) -> str:
    meaning = content_words(claim)

    def closeness(sentence: str) -> tuple[int, int]:
        return len(meaning & content_words(sentence)), -len(sentence)

    return max((post[start:end] for start, end in candidate_spans(post)), key=closeness, default=post)
