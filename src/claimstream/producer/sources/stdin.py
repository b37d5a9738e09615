"""Standard input: JSON lines, a table with a header, or one post a line."""

from collections.abc import Iterator

from claimstream.formats.posts import read_posts
from claimstream.formats.streams import STDIN
from claimstream.monitoring.logs import get_logger
from claimstream.producer.sources.source import FIELD_OPTIONS, Delivery, Source, Step

log = get_logger(__name__)


class StandardInput(Source):
    takes = FIELD_OPTIONS
    can_wait = True

    def read(self, cursor: str | None) -> Iterator[Step]:
        for event in read_posts(STDIN, self.settings, self.options.overrides, log.info):
            yield Delivery([event])
