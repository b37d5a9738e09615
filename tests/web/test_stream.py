import asyncio
import json

import httpx

from claimstream.formats.platforms.mastodon import server_sent_events
from claimstream.schemas.ledger import Selection
from claimstream.store.ledger.erasure import erase_selection
from claimstream.web.verdict_feed import VerdictFeed
from tests.web.rumours import BRIDGE, WATER, spread
from tests.web.serving import serving

PATH = "/v1/verdicts/stream"


def caught_up(site, **request):
    """The claims that were sent, and the last event's id."""
    lines = site.get(PATH, params={"follow": False, **request.pop("params", {})}, **request).text.splitlines()
    claims = [json.loads(data) for _, name, data in server_sent_events(lines) if name == "verdict"]
    last = [line.removeprefix("id: ") for line in lines if line.startswith("id: ")][-1]
    return [(claim["text"], claim["verdict"]) for claim in claims], last


def test_a_reader_that_comes_back_misses_nothing_and_sees_nothing_twice(either_site):
    site = either_site
    claim_id = spread(site.ledger, BRIDGE)
    sent, last = caught_up(site)
    assert sent == []
    spread(site.ledger, WATER, 3)
    site.post(f"/v1/claims/{claim_id}/reviews", json={"verdict": "supported", "note": "It is."})
    sent, last = caught_up(site, params={"after": 0}, headers={"Last-Event-ID": last})
    assert sent == [(WATER, "refuted"), (BRIDGE, "supported")]
    assert caught_up(site, params={"after": last}) == ([], last)


def test_erased_text_is_not_replayed(site):
    spread(site.ledger, BRIDGE, source="gone")
    spread(site.ledger, WATER)
    erase_selection(site.ledger.database, Selection(source="gone"))
    assert caught_up(site, params={"after": 0})[0] == [(WATER, "refuted")]


def test_a_position_that_cannot_be_resumed_is_refused(site):
    assert site.get(PATH, params={"after": 99}).status_code == 410


def test_an_open_stream_brings_new_verdicts_and_ends_with_the_server(site):
    with httpx.Client(timeout=60) as client:
        with serving(site.ledger.database) as address:
            answer = client.send(client.build_request("GET", address + PATH), stream=True)
            events = server_sent_events(answer.iter_lines())
            assert next(events)[1] == "ready"
            spread(site.ledger, BRIDGE)
            assert json.loads(next(events)[2])["text"] == BRIDGE
        assert list(events) == []


def test_one_reader_serves_every_client_that_waits_even_if_the_first_leaves(site):
    reads = []

    class CountedFeed(VerdictFeed):
        async def read(self, position):
            page = await super().read(position)
            reads.append(page)
            return page

    async def listen():
        feed = CountedFeed(site.ledger.database, lambda: False)
        first, *others = [asyncio.create_task(feed.wait(0)) for _ in range(50)]
        while not reads:
            await asyncio.sleep(0.01)
        first.cancel()
        spread(site.ledger, BRIDGE)
        return await asyncio.gather(*others)

    assert [[claim.text for claim in page.values()] for page in asyncio.run(listen())] == [[BRIDGE]] * 49
    assert len(reads) == 2
