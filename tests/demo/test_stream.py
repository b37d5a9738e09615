from claimstream.demo.stream import SampleStream
from claimstream.producer.sources.source import Delivery, Pause
from claimstream.schemas.posts import Post
from claimstream.settings import Settings
from claimstream.store.database import open_database
from claimstream.store.heartbeats import beat
from claimstream.store.ledger.ledger import Ledger


def test_the_demos_stream_starts_once_a_worker_has_loaded_its_models():
    with open_database(Settings()) as database:
        steps = SampleStream([Post(id="1", text="Fares rose.")], Ledger(database)).read(None)
        assert [type(next(steps)) for _ in range(2)] == [Pause, Pause]
        beat(database, "worker", "one")
        assert type(next(steps)) is Delivery
