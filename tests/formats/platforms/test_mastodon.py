import json

import pytest

from claimstream.formats.platforms import mastodon
from claimstream.schemas.events import Deletion, Repost
from tests.fixtures.networks import mastodon_status


def test_a_status_is_named_by_its_uri_with_the_local_id_as_an_alias():
    status = mastodon_status(41, 'Tax &amp; <a href="/tags/rates">#<span>rates</span></a> rose')

    [arrival] = mastodon.read_status(status, "town").events

    assert (arrival.post.id, arrival.alias) == ("https://town.example/users/ann/statuses/41", "41")
    assert (arrival.post.text, arrival.post.author) == ("Tax & #rates rose", "ann@town.example")


def test_the_warning_the_link_card_and_alt_text_are_read():
    extras = {"card": {"title": "Dam fails"}, "media_attachments": [{"description": "A map"}]}

    [arrival] = mastodon.read_status(
        mastodon_status(1, "Look", spoiler_text="Flood", **extras), "town"
    ).events

    assert arrival.post.text == "Flood\n\nLook\n\nDam fails\n\nA map"


def test_a_boost_is_the_original_and_a_repost():
    boost = mastodon_status(2, "", acct="bob", reblog=mastodon_status(1, "Original"))

    message = mastodon.read_status(boost, "town")

    arrival, repost = message.events
    assert (arrival.post.text, arrival.alias, message.new_id) == ("Original", "1", "2")
    assert repost == Repost("mastodon", arrival.post.id, "bob@town.example", arrival.post.created_at)


@pytest.mark.parametrize(
    ("fields", "private"),
    [
        ({}, False),
        ({"visibility": "unlisted"}, False),
        ({"visibility": "private"}, True),
        ({"visibility": "direct"}, True),
        ({"noindex": True}, True),
        ({"reblog": mastodon_status(1, "Original", noindex=True)}, True),
    ],
)
def test_a_status_that_is_not_for_collecting_is_marked(fields, private):
    assert mastodon.read_status(mastodon_status(2, "Hello", **fields), "town").private is private


def test_a_deletes_id_stays_text_even_if_sent_as_a_number():
    frame = '{"stream": ["public"], "event": "delete", "payload": 106692867363994015}'

    assert mastodon.read_frame(frame, "town").events == (Deletion("mastodon", "106692867363994015"),)


def test_a_real_event_stream_gives_two_posts_an_edit_and_a_delete(shared_data):
    with (shared_data / "formats/mastodon/captured_user_stream.sse").open(encoding="utf-8") as lines:
        messages = [
            mastodon.read_event(name, data, "t") for _, name, data in mastodon.server_sent_events(lines)
        ]

    first, _, edit, deletion = (event for message in messages for event in message.events)
    assert (first.post.text, first.edited_at) == ("only real cars respond.", None)
    assert (edit.post.text, edit.post.key) == ("only real animals respond.", first.post.key)
    assert edit.edited_at
    assert deletion.post_id == first.alias


def test_the_documented_frames_are_all_understood(shared_data):
    lines = (shared_data / "formats/mastodon/docs_examples_ws.jsonl").read_bytes().splitlines()

    messages = [mastodon.read_frame(json.loads(line), "docs") for line in lines if line]

    assert [len(message.events) for message in messages] == [1, 1, 0, 0, 0]
    assert [bool(message.error) for message in messages] == [False, False, False, True, True]


QUOTED = mastodon_status(1, "The mayor got a rise.", acct="bob")
QUOTING = f'<p class="quote-inline">RE: <a href="{QUOTED["url"]}">a link</a></p><p>She earns 90,000.</p>'


def post_of(status):
    return mastodon.read_status(status, "town").events[0].post


@pytest.mark.parametrize(
    ("fields", "context", "context_id"),
    [
        ({"quote": {"state": "accepted", "quoted_status": QUOTED}}, "The mayor got a rise.", QUOTED["uri"]),
        ({"quote": {"quoted_status": QUOTED | {"visibility": "private"}}}, None, QUOTED["uri"]),
        ({"quote": {"state": "revoked", "quoted_status": None}}, None, None),
        ({"quote": "of another shape"}, None, None),
        ({"card": {"url": QUOTED["url"], "description": "The mayor got a rise."}}, None, None),
    ],
)
def test_a_quoted_post_is_context_and_never_the_quoters_text(fields, context, context_id):
    post = post_of(mastodon_status(2, "", **fields) | {"content": QUOTING})

    assert (post.text, post.context, post.context_id) == ("She earns 90,000.", context, context_id)


def test_a_link_cards_title_is_context():
    assert post_of(mastodon_status(2, "Look", card={"title": "Dam fails"})).context == "Dam fails"


def test_a_reply_to_oneself_names_its_parents_uri():
    def reply_to(account_id):
        answers = {"in_reply_to_id": "1", "in_reply_to_account_id": account_id}
        return post_of(mastodon_status(2, "More", account={"id": "7", "acct": "ann"}, **answers))

    assert reply_to("7").context_id == post_of(mastodon_status(1, "First")).id
    assert reply_to("8").context_id is None
