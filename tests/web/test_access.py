import time

import pytest

from claimstream.errors import UsageError
from claimstream.settings import Settings
from claimstream.web import access
from claimstream.web.api.description import openapi
from claimstream.web.pages import check, evidence, failures, narrative_forms, regrouping, review
from tests.narratives.stories import tell_of_the_bridge
from tests.web.rumours import BRIDGE, spread

TOKENS = {"api_token": "all-of-it", "review_tokens": "ana:to-review", "read_tokens": "bo:to-read"}
POST = [{"id": "1", "text": BRIDGE}]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def changing_routes():
    forms = (
        route
        for page in (check, evidence, failures, narrative_forms, regrouping, review)
        for route in page.router.routes
    )
    yield from (("POST", route.path) for route in forms if "POST" in route.methods)
    for path, methods in openapi()["paths"].items():
        yield from ((method.upper(), path) for method in methods if method != "get")


def test_with_a_token_only_the_health_check_is_open(visit):
    site = visit(**TOKENS)
    answers = {
        path: site.get(path).status_code for path in [*openapi()["paths"], "/", "/claims", "/openapi.json"]
    }
    assert {path: status for path, status in answers.items() if status != 401} == {"/healthz": 200}
    refused = site.post("/v1/posts", json=POST, headers=bearer("all-of-i"))
    assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert "Authorization: Bearer" in refused.json()["error"]
    assert site.get("/v1/status", headers={"Authorization": "Bearer é".encode()}).status_code == 401
    assert site.post("/v1/posts", json=POST, headers=bearer("all-of-it")).status_code == 202
    assert site.get("/", headers=bearer("to-read")).status_code == 200


def test_named_tokens_change_nothing_or_only_reviews(visit):
    site = visit(**TOKENS)
    ids = {"claim_id": spread(site.ledger, BRIDGE), "narrative_id": tell_of_the_bridge(site.ledger)}

    def allowed(token):
        return {
            path
            for method, path in changing_routes()
            if site.request(method, path.format(**ids), json={}, headers=bearer(token)).status_code != 403
        }

    assert allowed("to-read") == set()
    assert allowed("to-review") == {
        path for _, path in changing_routes() if any(f"{{{id}}}" in path for id in ids)
    }
    assert allowed("all-of-it") == {path for _, path in changing_routes()}


def test_a_named_token_cannot_sign_as_someone_else(visit):
    site = visit(**TOKENS)
    path, body = f"/v1/claims/{spread(site.ledger, BRIDGE)}/reviews", {"verdict": "refuted", "reviewer": "Cy"}
    assert site.post(path, json=body, headers=bearer("to-review")).json()["reviewer"] == "ana"
    assert site.post(path, json=body, headers=bearer("all-of-it")).json()["reviewer"] == "Cy"


def test_a_reader_is_not_shown_the_key_in_an_origins_address(visit):
    site, origin = visit(**TOKENS), "https://feed.test/?token=hush"
    site.post("/v1/evidence", params={"origin": origin}, json=POST, headers=bearer("all-of-it"))
    for path in ("/evidence", "/v1/evidence/origins"):
        shown = site.get(path, headers=bearer("to-read")).text
        assert ("feed.test" in shown, "hush" in shown) == (True, False)


def test_signing_in_leads_back_to_the_page_and_signing_out_ends_it(visit):
    site = visit(**TOKENS)
    assert 'name="next" value="/claims?q=a"' in site.get("/claims?q=a").text
    assert site.post("/sign-in", data={"token": "wrong"}).status_code == 401
    page = site.post("/sign-in", data={"token": " to-read\n", "next": "/claims?q=a"})
    assert (page.status_code, page.url.raw_path) == (200, b"/claims?q=a")
    cookie = page.history[0].headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "to-read" not in cookie
    assert site.get("/v1/status").status_code == 200
    assert site.post("/v1/posts", json=POST).status_code == 403
    site.post("/sign-out")
    assert site.get("/v1/status").status_code == 401


def test_signing_out_ends_that_sign_in_on_every_server_and_no_other(visit):
    here, there = visit(**TOKENS), visit(**TOKENS)
    for site in (here, there):
        site.post("/sign-in", data={"token": "to-read"})
    copied = {"Cookie": f"{access.COOKIE}={here.cookies[access.COOKIE]}"}
    assert there.get("/v1/status", headers=copied).status_code == 200
    here.post("/sign-out")
    assert [site.get("/v1/status", headers=copied).status_code for site in (here, there)] == [401, 401]
    assert there.get("/v1/status").status_code == 200


def test_signing_in_never_leads_to_another_site(visit):
    site = visit(**TOKENS)
    for target in ("//other.test", "/\\other.test", "/\t/other.test", "https://other.test"):
        answer = site.post("/sign-in", data={"token": "to-read", "next": target}, follow_redirects=False)
        assert answer.headers["Location"] == "/"


def test_a_session_ends_with_its_time_or_its_token(monkeypatch):
    keys = access.Keys(Settings(**TOKENS))
    cookie = keys.open_session(b"to-review")
    assert keys.session(cookie).name == "ana"
    assert keys.session(f"9{cookie}") is None
    assert access.Keys(Settings(**TOKENS | {"review_tokens": "ana:changed"})).session(cookie) is None
    later = time.time() + access.SESSION_SECONDS + 1
    monkeypatch.setattr(access.time, "time", lambda: later)
    assert keys.session(cookie) is None


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"read_tokens": "s3cret"}, "CLAIMSTREAM_READ_TOKENS: write it as name:token"),
        ({"read_tokens": "a:s3cret,a:other"}, "a name of its own"),
        ({"read_tokens": "a:s3cret", "api_token": "s3cret"}, "admin and a have the same token"),
        ({"api_token": " "}, "blank"),
    ],
)
def test_a_mistaken_token_setting_is_named_and_not_quoted(settings, message):
    with pytest.raises(UsageError, match=message) as raised:
        access.Keys(Settings(**settings))
    assert "s3cret" not in str(raised.value)
