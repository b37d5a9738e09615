import asyncio
import re

import pytest

from claimstream.errors import UnavailableError
from claimstream.store.database import Database
from tests.web.rumours import BRIDGE, spread

POST = [{"id": "1", "text": BRIDGE}]


def hosts_served(site, *hosts):
    headers = {"Authorization": "Bearer token"}
    return {host for host in hosts if site.get("/v1/status", headers=headers | {"Host": host}).is_success}


def test_without_a_token_only_loopback_names_are_served(site):
    own = {"localhost", "LOCALHOST:8000", "127.0.0.1:9", "[::1]:8000"}
    assert (
        hosts_served(site, *own, "other.test", "localhost.other.test", "127.0.0.1.other.test", "web", "")
        == own
    )
    assert "CLAIMSTREAM_PUBLIC_URL" in site.get("/", headers={"Host": "other.test"}).text


def test_with_a_token_a_proxy_may_use_any_name_until_one_is_set(visit):
    hosts = {"facts.test", "other.test", "web:8000"}
    assert hosts_served(visit(api_token="token"), *hosts) == hosts
    named = visit(api_token="token", public_url="https://facts.test")
    assert hosts_served(named, *hosts) == {"facts.test", "web:8000"}


def test_only_this_site_and_programs_may_change_things(visit):
    site = visit(public_url="https://facts.test")
    for headers, status in [
        ({}, 202),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://renamed-by-a-proxy.test"}, 202),
        ({"Origin": "http://127.0.0.1:8000"}, 202),
        ({"Origin": "https://facts.test"}, 202),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://127.0.0.1:8001"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert site.post("/v1/posts", json=POST, headers=headers).status_code == status, headers
    assert site.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize("forwarded", ["", "/desk"], ids=["proxy strips the folder", "proxy keeps it"])
def test_the_site_works_under_a_proxys_folder(visit, forwarded):
    site = visit(public_url="https://facts.test/desk/")
    page = site.get(f"{forwarded}/claims/{spread(site.ledger, BRIDGE)}")
    assert page.status_code == 200
    links = re.findall(r'(?:href|src|action)="(/[^"]*)"', page.text)
    assert {link.split("/")[1] for link in links} == {"desk"}
    assert site.get(f"{forwarded}/static/base.css").status_code == 200
    assert site.get(f"{forwarded}/v1/claims/none").json()["error"]


def test_pages_and_refusals_carry_the_content_security_policy(site):
    for answer in (site.get("/"), site.get("/none"), site.get("/", headers={"Host": "other.test"})):
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_a_body_is_refused_as_soon_as_it_passes_the_limit(visit):
    site = visit(max_request_bytes=1000)
    declared = site.post("/v1/posts", json=[{"id": "1", "text": "x" * 1000}])
    assert declared.status_code == 413
    assert "CLAIMSTREAM_MAX_REQUEST_BYTES" in declared.json()["error"]

    chunks, sent = [], []

    async def endless_body():
        chunks.append(b" " * 300)
        return {"type": "http.request", "body": chunks[-1], "more_body": len(chunks) < 100}

    async def send(message):
        sent.append(message)

    headers = [(b"host", b"localhost"), (b"content-type", b"application/json")]
    scope = {"type": "http", "method": "POST", "path": "/v1/posts", "query_string": b"", "headers": headers}
    asyncio.run(site.app(scope, endless_body, send))
    assert (sent[0]["status"], len(chunks)) == (413, 4)


def test_an_outage_is_a_503_that_does_not_name_the_database(site, monkeypatch):
    def away(_):
        raise UnavailableError("Cannot use the database postgresql://ana@inner")

    monkeypatch.setattr(Database, "read", away)
    for path in ("/healthz", "/v1/claims", "/v1/export", "/v1/export?format=csv", "/v1/reviews/export", "/"):
        answer = site.get(path)
        assert answer.status_code == 503, path
        assert "inner" not in answer.text
