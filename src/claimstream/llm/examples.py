"""Posts with their claims, to show the model what is wanted."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from claimstream.english.cleaning import clean
from claimstream.english.words import content_words
from claimstream.errors import InputError
from claimstream.formats.columns import find_column, list_columns
from claimstream.formats.reader import open_records
from claimstream.formats.records import BrokenRecord
from claimstream.llm.orders import gives_orders
from claimstream.schemas.values import digest
from claimstream.settings import Settings

_BUILT_IN = Path(__file__).with_name("examples.jsonl")
_COLUMNS = (("post", "text"), ("normalized claim", "claim"))
_SHOWN = 4


@dataclass(frozen=True, slots=True)
class Example:
    post: str
    claim: str


class Examples:
    """A post is never its own example, which would hand the model the answer in an evaluation."""

    def __init__(self, settings: Settings) -> None:
        path = (settings.llm_examples or _BUILT_IN).expanduser()
        longest = settings.llm_max_characters // _SHOWN
        read = dict.fromkeys(_read(path, settings))
        self._examples = [one for one in read if len(one.post) <= longest and not gives_orders(one.post)]
        if not self._examples:
            raise InputError(
                f"{path.name} (CLAIMSTREAM_LLM_EXAMPLES) has no row with a claim and a post of at most "
                f"{longest:,} characters. Add one, or unset it to use the built-in examples."
            )
        self.version = digest(*(text for one in self._examples for text in (one.post, one.claim)))
        self._numbers_by_word = defaultdict(list)
        for number, example in enumerate(self._examples):
            for word in content_words(example.post):
                self._numbers_by_word[word].append(number)

    def first(self, post: str) -> list[Example]:
        return self._choose(post, [])

    def closest(self, post: str) -> list[Example]:
        """By the words that they share with the post. A rare word counts for more."""
        scores: defaultdict[int, float] = defaultdict(float)
        for word in sorted(content_words(post)):
            for number in (numbers := self._numbers_by_word.get(word, [])):
                scores[number] += math.log(1 + len(self._examples) / len(numbers))
        return self._choose(post, heapq.nlargest(2 * _SHOWN, scores, key=scores.__getitem__))

    def _choose(self, post: str, best: list[int]) -> list[Example]:
        rest = (number for number in range(len(self._examples)) if number not in best)
        in_order = (self._examples[number] for number in chain(best, rest))
        return list(islice((example for example in in_order if example.post != post), _SHOWN))


def _read(path: Path, settings: Settings) -> Iterator[Example]:
    with open_records(path, settings, [*chain(*_COLUMNS)], has_fields=True) as file:
        for record in file:
            if isinstance(record, BrokenRecord):
                raise InputError(f"CLAIMSTREAM_LLM_EXAMPLES: {record}")
            post_column, claim_column = (find_column(record.fields, names) for names in _COLUMNS)
            if not (post_column and claim_column):
                raise InputError(
                    f"{path.name} (CLAIMSTREAM_LLM_EXAMPLES) needs the columns post and claim "
                    f"(record {record.number} has: {list_columns(record.fields)})."
                )
            post, claim = (clean(str(record.fields[name] or "")) for name in (post_column, claim_column))
            if post and claim:
                yield Example(post, " ".join(claim.split()))
