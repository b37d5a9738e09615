import io
import threading
import time
import zlib
from contextlib import suppress
from itertools import repeat
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest

from claimstream.errors import InputError
from claimstream.evidence.web.fetching import Fetcher, SiteUnavailableError
from claimstream.settings import Settings

OK = b"HTTP/1.1 200 OK\r\n"


class Dripper(StreamRequestHandler):
    def handle(self):
        if b"robots.txt" in self.request.recv(2**16):
            self.wfile.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
            return
        with suppress(ConnectionError):
            self.wfile.write(self.server.start)
            for drop in self.server.drops:
                self.wfile.write(drop)
                time.sleep(0.02)


@pytest.fixture
def fetch():
    def fetch(start, drops, **settings):
        server.start, server.drops = start, drops
        url, body = f"http://127.0.0.1:{server.server_address[1]}/a", io.BytesIO()
        with Fetcher(Settings(fetch_pause_seconds=0, **settings), url) as fetcher:
            fetcher.get(url, body, "max_download_bytes")
        return body.getvalue()

    with ThreadingTCPServer(("127.0.0.1", 0), Dripper) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield fetch
        server.shutdown()


EMPTY_DEFLATE_BLOCK = b"\0\0\0\xff\xff"
GZIP_START = zlib.compress(b"", wbits=31)[:10]


@pytest.mark.parametrize(
    ("start", "drop"),
    [
        (OK + b"X-Slow: ", b"a"),
        (OK + b"\r\n", b"a"),
        (OK + b"Content-Encoding: gzip\r\n\r\n" + GZIP_START, EMPTY_DEFLATE_BLOCK * 2000),
        (OK + b"\r\n" + b"a" * 10**7, b"a"),
        (OK + b"Content-Type: text/html\r\n\r\n", b"a" * 10**4),
    ],
    ids=["headers", "body", "empty gzip", "after a burst", "steady page"],
)
def test_a_site_that_drips_is_cut_off(fetch, start, drop):
    with pytest.raises(SiteUnavailableError, match="CLAIMSTREAM_FETCH_TIMEOUT_SECONDS"):
        fetch(start, repeat(drop), fetch_timeout_seconds=0.5)


def test_a_data_file_may_take_longer_while_it_keeps_coming(fetch):
    assert len(fetch(OK + b"\r\n", repeat(b"a" * 10**5, 80), fetch_timeout_seconds=1)) == 8 * 10**6


@pytest.mark.parametrize("start", [b"Content-Type: text/html\r\n\r\n", b"\r\n<!DOCTYPE html>"])
def test_an_endless_page_is_refused_at_the_size_of_a_document(fetch, start):
    with pytest.raises(InputError, match="CLAIMSTREAM_MAX_DOCUMENT_BYTES"):
        fetch(OK + start, repeat(b"<p>a" * 10**4), max_document_bytes=10**5)
