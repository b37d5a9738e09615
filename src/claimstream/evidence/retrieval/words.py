"""Search by words: tantivy's BM25 over English stems."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast

from tantivy import (
    Document,
    FieldType,
    Filter,
    Index,
    Occur,
    Query,
    SchemaBuilder,
    TextAnalyzerBuilder,
    Tokenizer,
)

# A figure such as 1,200 or 3.5 stays whole: its parts would match unrelated figures.
_TOKEN = r"\d+(?:[.,]\d+)+|[\p{L}\p{M}\p{N}]+"
_LONGEST_WORD = 40
_MOST_QUERY_WORDS = 128
_WRITER_BYTES = 32_000_000


class WordIndex:
    """Lives in `folder`, which it must have to itself, or else in memory."""

    def __init__(self, folder: Path | None = None) -> None:
        self._analyzer = (
            TextAnalyzerBuilder(Tokenizer.regex(_TOKEN))
            .filter(Filter.remove_long(_LONGEST_WORD))
            .filter(Filter.lowercase())
            .filter(Filter.ascii_fold())
            .filter(Filter.stopword("english"))
            .filter(Filter.stemmer("english"))
            .build()
        )
        self._schema = (
            SchemaBuilder()
            .add_integer_field("key", indexed=True, fast=True)
            .add_integer_field("day", fast=True)
            .add_text_field("text", tokenizer_name="english", index_option="freq")
            .build()
        )
        self._index = Index(self._schema, path=str(folder) if folder else None)
        self._index.register_tokenizer("english", self._analyzer)
        self._index.config_reader("manual")

    def add(self, keys: Sequence[int], texts: Iterable[str], days: Iterable[int]) -> None:
        with self._index.writer(_WRITER_BYTES, num_threads=1) as writer:
            for key, text, day in zip(keys, texts, days, strict=True):
                writer.add_document(Document.from_dict({"key": key, "day": day, "text": text}, self._schema))
        self._index.reload()

    def remove(self, keys: Sequence[int]) -> None:
        with self._index.writer(_WRITER_BYTES, num_threads=1) as writer:
            writer.delete_documents_by_query(Query.term_set_query(self._schema, "key", keys))
        self._index.reload()

    def search(self, text: str, depth: int, last_day: int | None = None) -> list[int]:
        # Built from terms, never parsed, so that quotes, colons and AND in a claim are only text.
        words = list(dict.fromkeys(self._analyzer.analyze(text)))[:_MOST_QUERY_WORDS]
        query = Query.boolean_query(
            [(Occur.Should, Query.term_query(self._schema, "text", word, "freq")) for word in words]
        )
        if last_day is not None:
            dated = Query.range_query(self._schema, "day", FieldType.Integer, 0, last_day)
            query = Query.boolean_query(
                [(Occur.Must, query), (Occur.Must, Query.const_score_query(dated, 0))]
            )
        searcher = self._index.searcher()
        hits = searcher.search(query, depth, count=False).hits
        keys = cast(list[int], searcher.fast_field_values("key", [address for _, address in hits]))
        return [key for _, key in sorted(zip((-score for score, _ in hits), keys, strict=True))]
