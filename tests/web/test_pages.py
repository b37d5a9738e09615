from datetime import UTC, datetime, timedelta

from selectolax.lexbor import LexborHTMLParser

from claimstream.schemas.events import Lane, Reject, Repost
from claimstream.schemas.results import Citation, PostStance, Result, Status, Verdict
from claimstream.store.heartbeats import beat
from claimstream.store.reports.charts import POSTS, REPOSTS, read_spread
from tests.evidence.samples import pdf
from tests.narratives.stories import join_all
from tests.store.scenes import arrival, drain, states, take
from tests.web.rumours import BRIDGE, MARKUP, WATER, spread, spread_markup

PAGES = ("/", "/claims", "/review", "/check", "/evidence", "/failures", "/docs")


def look(site, path, **query):
    answer = site.get(path, params=query) if query else site.get(path)
    assert answer.status_code == 200, path
    return LexborHTMLParser(answer.text)


def texts(page, selector):
    return [" ".join(node.text(separator=" ").split()) for node in page.css(selector)]


def fail(ledger, *arrivals):
    ledger.accept(arrivals, Lane.LIVE)
    drain(ledger, lambda post: Result(post_id=post.id, text=post.text, status=Status.FAILED, error=MARKUP))


def test_every_page_of_an_empty_ledger_says_what_to_do_next(site):
    advice = {path: look(site, path).css_first(".empty, .welcome, .notice") for path in PAGES}
    assert [path for path, node in advice.items() if node is None] == ["/docs"]


def test_text_from_outside_stays_text_on_every_page(either_site):
    site = either_site
    claim_id = spread_markup(site.ledger)
    fail(
        site.ledger, arrival(MARKUP, MARKUP, source=MARKUP, url="data:text/html,x"), Reject(MARKUP, 1, MARKUP)
    )
    beat(site.ledger.database, "source", MARKUP)
    site.post("/v1/evidence", params={"origin": MARKUP}, json=[{"text": MARKUP, "publisher": MARKUP}])
    paths = ["/", "/claims", "/review", "/evidence", "/failures", f"/claims/{claim_id}/split"]
    pages = {path: look(site, path) for path in paths}
    site.post(f"/claims/{claim_id}/review", data={"verdict": "supported", "note": MARKUP, "reviewer": MARKUP})
    pages |= {
        path: look(site, path, q=MARKUP, done=MARKUP)
        for path in (f"/claims/{claim_id}", f"/claims/{claim_id}/merge")
    }
    for path, page in pages.items():
        assert MARKUP in page.body.text(), path
        assert page.css("main img, main b, [onerror], [style]") == [], path
        assert {link.attributes["href"][0] for link in page.css("a")} == {"/", "#"}, path


def test_the_overview_counts_what_the_ledger_did(either_site):
    site = either_site
    spread(site.ledger, BRIDGE, 3)
    fail(site.ledger, arrival("1"))
    site.ledger.accept([arrival("2")], Lane.LIVE)
    for window in ("5m", "1h", "24h", "30d"):
        page = look(site, "/", window=window)
        assert texts(page, "#posts header span")[0].startswith("5 accepted")
        assert {bar.attributes["class"] for bar in page.css("#verdicts .plot .bar")} == {"bar refuted"}
    assert texts(page, ".funnel strong") == ["5", "3", "3", "3"]
    assert texts(page, ".latency tbody th") == ["Queue", "Classify", "End to end"]
    assert "1 post waiting" in texts(page, ".notice")[0]


def test_the_overview_shows_an_archive_if_the_last_day_is_empty(site):
    spread(site.ledger, BRIDGE, created_at=datetime(2016, 1, 1, tzinfo=UTC))
    join_all(site.ledger.database)
    assert texts(look(site, "/"), "#spreading :is(h2, [data-row])") == [
        "Most widely spread, of all time",
        BRIDGE,
    ]
    assert texts(look(site, "/claims?window=24h"), ".empty h2") == ["No claim matches"]


def test_a_claims_page_pages_through_its_posts_and_labels_a_machine_verdict(either_site):
    site, moment = either_site, datetime.now(UTC) - timedelta(hours=1)
    page = look(site, f"/claims/{spread(site.ledger, BRIDGE, 12, created_at=moment)}")
    assert texts(page, ".standing") == ["Refuted Machine verdict 70% confident"]
    older = look(site, page.css_first("[rel=next]").attributes["href"])
    shown = texts(page, "#posts .written") + texts(older, "#posts .written")
    assert shown == [f"{BRIDGE} Copy {n}." for n in reversed(range(12))]


def test_a_claims_timeline_holds_every_post_however_far_apart(either_site):
    site, now = either_site, datetime.now(UTC)
    for first, time in enumerate([now, now - timedelta(days=3), datetime(1, 1, 1, 12, tzinfo=UTC)]):
        claim_id = spread(site.ledger, BRIDGE, first=first, created_at=time, platform="bluesky")
        site.ledger.accept([Repost("bluesky", f"{BRIDGE} 0", "reposter")], Lane.LIVE)
        timeline = read_spread(site.ledger.database, claim_id)
        assert (timeline.total(POSTS), timeline.total(REPOSTS)) == (first + 1, 1)
        assert 24 <= len(timeline.counts) <= 49
        assert look(site, f"/claims/{claim_id}").css(".plot .bar")


def test_the_queue_puts_wide_and_doubtful_claims_first(site):
    spread(site.ledger, "Sure.", 4)
    spread(site.ledger, WATER, 3, Verdict.NOT_ENOUGH_EVIDENCE)
    spread(site.ledger, "Rare.", 1, Verdict.CONFLICTING)
    assert texts(look(site, "/review"), ".queue [dir]") == [WATER, "Sure.", "Rare."]


def test_failed_posts_are_retried_one_by_one_or_all_at_once(site):
    fail(site.ledger, *map(arrival, "1234"))
    site.post("/failures/retry", data={"post_id": "2"})
    assert site.post("/v1/retry?post_id=3").json() == {"retried": 1}
    assert states(site.ledger) == {"pending": 2, "failed": 2}
    assert "No failed posts" in site.post("/failures/retry").text


def test_an_upload_is_added_replaced_refused_and_removed(site):
    def upload(name, content):
        return texts(
            LexborHTMLParser(site.post("/evidence/upload", files={"file": (name, content)}).text), ".notice"
        )[0]

    assert upload("../news.csv", f"text\n{BRIDGE}\n{WATER}\n") == "Added 2 passages and 0 fact-checks."
    assert "removed: 1" in upload("news.csv", f"text\n{BRIDGE}\n")
    assert upload("news.csv", "").startswith("news.csv")
    site.post("/evidence/add", data={"text": WATER, "published_at": "2026-05-01", "url": "", "publisher": ""})
    assert texts(look(site, "/evidence"), "blockquote") == [WATER, BRIDGE]
    site.post("/evidence/remove", data={"origin": "upload: news.csv"})
    assert texts(look(site, "/evidence"), "blockquote") == [WATER]


def test_a_passage_shows_its_title_its_quote_and_what_it_only_reports(site):
    text = "Posts say <b>it fell</b>. It opened in May."
    marks = {"title": "Bridge news", "quote": "fell</b>. It opened", "reported": ("<b>it fell</b>",)}
    cited = Citation(id="p", text=text, relevance=1, weight=1, **marks)
    page = look(site, f"/claims/{spread(site.ledger, BRIDGE, cites={'evidence': (cited,)})}")
    assert page.css_first("blockquote").text() == text
    assert texts(page, ".document") == ["Bridge news"]
    assert "".join(mark.text() for mark in page.css("mark")) == marks["quote"]
    assert "".join(mark.text() for mark in page.css("blockquote .reported")) == "<b>it fell</b>"
    assert "Unnamed source" not in page.text()
    for path in ("/v1/export?format=csv", "/v1/export?format=csv&per=claim"):
        header, row = site.get(path).text.splitlines()
        assert ",evidence_title,evidence_quote" in header
        assert ",Bridge news,fell</b>. It opened" in row


def test_a_posts_stance_is_shown_with_its_claim(site):
    for first, stance in enumerate(PostStance):
        claim_id = spread(site.ledger, BRIDGE, first=first, cites={"post_stance": stance})
    shown = texts(look(site, f"/claims/{claim_id}"), "#posts .meta > :last-child")
    assert shown == ["Only asks", "Denies the rumour", "Asserts it"]


def test_the_api_takes_a_context_and_ignores_one_that_is_no_string(site):
    posts = [{"id": "1", "text": BRIDGE, "context": WATER}, {"id": "2", "text": BRIDGE, "context": {"a": 1}}]
    site.post("/v1/posts", json=[*posts, {"id": "3", "text": WATER, "context_id": "1"}]).raise_for_status()
    assert [post.context for post in take(site.ledger).posts] == [WATER, None, BRIDGE]


def test_a_failure_has_its_cause_and_next_step_and_every_reject_can_be_reached(site):
    site.ledger.accept(
        [arrival("1"), *(Reject("a.csv", line, "no text") for line in range(1, 51))], Lane.LIVE
    )
    while lease := take(site.ledger):
        site.ledger.fail(lease, "The check raised MemoryError at a.py:1.")
    page = look(site, "/failures")
    cause, step = texts(page, ".alarm, .step")
    assert ("ran out of memory" in cause, "more memory" in step) == (True, True)
    older = look(site, page.css_first("[rel=next]").attributes["href"])
    lines = [line for one in (page, older) for line in texts(one, "#rejects .meta span")]
    assert (lines, older.css("[rel=next]")) == ([f"Line {line}" for line in range(50, 0, -1)], [])


def test_one_passage_is_found_whatever_its_case_and_removed_although_another_has_its_id(either_site):
    site, rows = either_site, {"a": BRIDGE, "b": "The CAFÉ isn\u2019t closed."}
    for origin, text in rows.items():
        site.post("/v1/evidence", params={"origin": origin}, json=[{"id": "1", "text": text}])
    assert texts(look(site, "/evidence", q='"BRIDGE is"'), "blockquote") == [BRIDGE]
    [button] = look(site, "/evidence", q='"cafe isn\'t"').css("[name=key]")
    site.post("/evidence/remove-one", data={"key": button.attributes["value"]})
    assert texts(look(site, "/evidence"), "blockquote") == [BRIDGE]


def test_an_uploaded_pdf_is_named_by_its_file_or_by_what_was_typed(site):
    def upload(**about):
        site.post("/evidence/upload", files={"file": ("report.pdf", pdf([BRIDGE]))}, data=about)
        [passage] = site.get("/v1/evidence").json()["items"]
        return passage

    blank = upload(publisher="", published_at="", url="")
    assert (blank["title"], "Unnamed" in site.get("/evidence").text) == ("report.pdf", False)
    about = {"publisher": "The council", "published_at": "2026-05-01", "url": "https://council.test/r"}
    assert about.items() <= upload(**about).items()
