"""Stories: whole documents in Markdown, in which ⟦these⟧ stretches are the ones that are only reported."""

import re
from dataclasses import replace

from claimstream.english.spelling import plain
from claimstream.english.voice import clause_spans
from claimstream.evaluation.rows import LabelledRow
from claimstream.evidence.rows import RowReader
from claimstream.formats.documents import read_markdown
from claimstream.schemas.evidence import Passage

_MARKED = re.compile("⟦(.*?)⟧", re.S)


def read_story(row: LabelledRow) -> list[list[Passage]]:
    """Each Markdown document's passages, cut as `evidence add` cuts them."""
    documents = []
    for document in row.rows("documents"):
        text = document.text("text")
        marked = [plain(stretch) for stretch in _MARKED.findall(text)]
        read = read_markdown(text.replace("⟦", "").replace("⟧", ""), row.place)
        dated = replace(read, about=read.about | {"published_at": document.get("published_at")})
        passages = [
            one for one in RowReader(row.place, lambda: None).document(dated) if isinstance(one, Passage)
        ]
        documents.append([one.model_copy(update={"reported": _reported(one, marked)}) for one in passages])
    return documents


def _reported(passage: Passage, marked: list[str]) -> tuple[str, ...]:
    """The passage's clauses that are mostly within a marked stretch."""
    parts = filter(None, [passage.title, passage.section, passage.text])
    clauses = [part[start:end] for part in parts for start, end in clause_spans(part)]
    return tuple(
        clause
        for clause in clauses
        if (said := plain(clause))
        and any(
            (said in one and len(said) > 12) or (one in said and 2 * len(one) > len(said)) for one in marked
        )
    )
