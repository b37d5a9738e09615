from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, HttpUrl
from pydantic_settings import NoDecode

from claimstream.schemas.results import Verdict
from claimstream.settings.profiles import Retriever


def _split_at_commas(value: object) -> object:
    if isinstance(value, str):
        value = [name.strip(" \"'") for name in value.strip("[] ").split(",")]
        return [name for name in value if name]
    return value


# A list in the TOML file; in a variable, names with commas between them.
_Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split_at_commas)]


class EvidenceSettings(BaseModel):
    """Evidence"""

    retriever: Retriever | None = Field(
        None,
        description="Find passages by meaning (`dense`), by words (`bm25`) or by both (`fused`). "
        "The default is `fused`, or `dense` in the `reference` profile.",
    )
    approximate_index_from: int = Field(
        100_000,
        ge=1000,
        description="From this many passages on, search by meaning is approximate, to save time and memory.",
    )
    excluded_publishers: _Names = Field(
        (), description="Names or domains whose passages and fact-checks are never used."
    )
    ratings: dict[str, Verdict | Literal["unmapped"]] = Field(
        default_factory=dict,
        description="Rating words and the verdict that each means. These override the built-in table.",
    )
    max_document_bytes: int = Field(
        64 * 2**20, gt=0, description="A larger page, feed, sitemap, PDF, text file or wiki page is refused."
    )
    max_download_bytes: int = Field(2**30, gt=0, description="A larger data file at a URL is refused.")
    max_linked_pages: int = Field(
        200, gt=0, description="How many new pages of a feed or sitemap are read at a time, newest first."
    )
    fetch_timeout_seconds: float = Field(
        20,
        gt=0,
        description="The time limit for a web page. Other files may take longer, at 20 kB a second or more.",
    )
    fetch_pause_seconds: float = Field(
        0.5, ge=0, description="The pause between two pages of one site, unless its robots.txt asks for more."
    )
    follow_seconds: float = Field(3600, gt=0, description="How often `evidence follow` reads each URL.")
    trusted_hosts: _Names = Field(
        (), description="Hosts on private addresses to which links, redirects and search results may lead."
    )
    search_url: HttpUrl | None = Field(
        None,
        description="A SearXNG instance. Claims that your evidence does not settle are sent to it.",
    )
    search_seconds: float = Field(15, gt=0, description="The time that a batch may spend on web searches.")
