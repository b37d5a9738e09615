"""Standard input: JSON lines, a table with a header, or one post a line."""

from collections.abc import Iterator

from claimstream.formats.post_fields import Overrides
from claimstream.formats.posts import read_posts
from claimstream.formats.streams import STDIN
from claimstream.monitoring.logs import get_logger
from claimstream.producer.sources.source import Delivery, Source, Step

log = get_logger(__name__)


class StandardInput(Source):
    takes = frozenset()
    can_wait = True

    def read(self, cursor: str | None) -> Iterator[Step]:
        for event in read_posts(STDIN, self.settings, Overrides(source=self.options.source), log.info):
            yield Delivery([event])
