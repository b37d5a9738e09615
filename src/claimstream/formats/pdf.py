"""A PDF file as a document. Headings are told by their type, and paragraphs by the space between lines."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from claimstream.errors import InputError
from claimstream.formats.blocks import IMPLIED_HEADING, LONGEST_HEADING, Block, Document, Kind, document_of
from claimstream.formats.documents import blocks_of_lines
from claimstream.formats.footnotes import without_marks
from claimstream.formats.pdf_columns import with_unruled_tables
from claimstream.formats.pdf_pages import Line, Table, parts_of
from claimstream.formats.table_rows import table_blocks

_HYPHENATED = re.compile(r"(?<=[a-z])[-\xad]\n(?=[a-z])")

Page = list[Line | Table]


def read_pdf(data: bytes, name: str, most_bytes: int) -> Document:
    for library in ("pdfminer", "pypdf"):  # they log each flaw that they have worked around
        logging.getLogger(library).setLevel(logging.CRITICAL)
    try:
        pages = list(_pages(data)) if _fits(data, most_bytes) else None
    except Exception as error:  # a damaged file can raise any error from inside the libraries
        raise InputError(f"{name} is damaged or has a password. Save it again as a plain PDF.") from error
    if pages is None:
        raise InputError(
            f"{name} unpacks to more than {most_bytes:,} bytes (CLAIMSTREAM_MAX_DOCUMENT_BYTES)."
        )
    if not any(pages):
        raise InputError(f"{name} has no text. If it is a scan, run it through OCR first.")
    parts: Page = []
    for page in _without_running_lines(pages):
        _append_page(parts, list(with_unruled_tables(page)))
    return document_of(_blocks(parts), {})


def _fits(data: bytes, most_bytes: int) -> bool:
    """pdfplumber unpacks a stream of any size, so pypdf, which stops at a limit, measures them first."""
    from pypdf import PdfReader
    from pypdf.errors import LimitReachedError, PdfReadError
    from pypdf.generic import IndirectObject, StreamObject

    try:
        reader = PdfReader(io.BytesIO(data))
        for generation, numbers in list(reader.xref.items()):
            for number in list(numbers):
                stream = reader.get_object(IndirectObject(number, generation, reader))
                if isinstance(stream, StreamObject) and stream.get("/Subtype") != "/Image":
                    with suppress(NotImplementedError, PdfReadError):  # the text may not need this one
                        most_bytes -= len(stream.get_data())
                if most_bytes < 0:
                    return False
    except LimitReachedError:
        return False
    return True


def _pages(data: bytes) -> Iterator[Page]:
    import pdfplumber
    from pdfminer.pdfpage import PDFPage

    with io.BytesIO(data) as file:
        pdf = pdfplumber.open(file)
        for number, source in enumerate(PDFPage.create_pages(pdf.doc), 1):
            source.attrs.setdefault("MediaBox", source.mediabox)  # viewers do without a page's size
            page = pdfplumber.page.Page(pdf, source, number)
            yield list(parts_of(page))
            page.close()


def _without_running_lines(pages: Sequence[Page]) -> Iterator[Page]:
    """Page numbers, headers and footers would land in the middle of a sentence that crosses a page."""
    edges = [_edges(page) for page in pages]
    counts = Counter(shape for lines in edges for shape in set(map(_shape, lines)))
    for page, lines in zip(pages, edges, strict=True):
        running = [line for line in lines if counts[_shape(line)] > max(1, len(pages) // 2)]
        yield [part for part in page if not any(part is line for line in running)]


def _edges(page: Page) -> list[Line]:
    """The highest line and the lowest, unless it is a sentence or may be a table's row."""
    lines = sorted((part for part in page if isinstance(part, Line)), key=lambda line: line.top)
    pairs = zip(lines[:1] + lines[-1:], (lines[1:2] + lines[-2:-1]) or lines * 2, strict=False)
    return [
        line
        for line, beside in pairs
        if not line.text.endswith(".") and not 1 < len(line.phrases) == len(beside.phrases)
    ]


def _shape(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", line.text), line.size


def _append_page(parts: Page, page: Page) -> None:
    """A table that ends one page and opens the next is one table."""
    last, first = parts[-1] if parts else None, page[0] if page else None
    if isinstance(last, Table) and isinstance(first, Table) and len(last.rows[0]) == len(first.rows[0]):
        last.rows.extend(first.rows)
        page = page[1:]
    parts += page


def _blocks(parts: Page) -> Iterator[Block]:
    sizes: Counter[int] = Counter()
    for line in (part for part in parts if isinstance(part, Line)):
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size > 1.1 * body), reverse=True)

    def level(part: Line | Table) -> int:
        if isinstance(part, Table):
            return 0
        if part.size in larger:  # from 2, as the largest type is a title's only if nothing else has it
            return min(larger.index(part.size) + 2, IMPLIED_HEADING - 1)
        return IMPLIED_HEADING if part.is_bold else 0

    for (rank, _), group in groupby(parts, lambda part: (level(part), type(part))):
        run = list(group)
        for table in (part for part in run if isinstance(part, Table)):
            yield from table_blocks(table.rows)
        text = _HYPHENATED.sub("", _text_of([part for part in run if isinstance(part, Line)]))
        if rank and len(text) <= LONGEST_HEADING and not text.endswith("."):
            yield from (
                Block(Kind.HEADING, " ".join(without_marks(it).split()), rank) for it in text.split("\n\n")
            )
        else:
            yield from blocks_of_lines(text.splitlines())


def _text_of(lines: Sequence[Line]) -> str:
    """With an empty line where the page leaves one, unless the sentence goes on after it."""
    texts = []
    for above, line in zip([None, *lines], lines, strict=False):
        is_apart = above and line.top - above.top > 2.6 * line.size and not line.text[0].islower()
        texts.append(f"\n{line.text}" if is_apart else line.text)
    return "\n".join(texts)
