"""What tools call the parts of a post, beyond the names in `columns`. Spelling is that of `plain_name`."""

from collections.abc import Mapping

from claimstream.formats.columns import TIME_NAMES, plain_name

# The text of a file that has no better column.
CAPTIONS = ("videodescription", "imagetext", "voicetotext")
TIMES = (*TIME_NAMES, "takenat", "dateutc", "timestamputc", "postedon", "sentat", "uploaddate")

# Handles before display names, which two accounts may share, and those before ids, which a sheet may round.
AUTHORS = (
    *("author", "username", "screenname", "userscreenname", "authorusername", "authorname", "handle"),
    *("user", "account", "from", "sender", "authorhandle", "authorscreenname", "authoruniqueid"),
    *("userusername", "userhandle", "useruniqueid", "userlogin", "accountacct", "accountusername"),
    *("accounthandle", "ownerusername", "postownerusername", "authormetaname", "fromusername"),
    *("twitterhandle", "senderusername", "authordid", "pagename", "accountname", "postownername"),
    *("authordisplayname", "authorfullname", "userdisplayname", "displayname", "nickname", "fromname"),
    *("sendername", "ownername", "profilename", "postauthor", "commentauthor", "commenter", "postedby"),
    *("createdby", "poster", "creator", "owner", "authorid", "userid", "useridstr", "accountid", "ownerid"),
    *("postownerid", "fromid", "senderid", "authorchannelid", "authorchannelidvalue", "pageid"),
    *("channeltitle", "channelname", "groupname"),
)

# For each kind of context, the names of its text and of its id.
CONTEXTS = (
    (("context",), ("contextid",)),
    (
        ("quotedtext", "quotetext", "quotedstatusfulltext", "quotedstatustext", "quotedtweettext"),
        ("quotedid", "quotedstatusidstr", "quotedstatusid", "quotedtweetid", "referencedtweetsquotedid"),
    ),
    (
        ("parenttext", "parentbody", "inreplytotext", "replytotext"),
        (
            *("inreplytostatusidstr", "inreplytostatusid", "inreplytotweetid", "inreplytoid", "inreplyto"),
            *("replytoid", "replytomessageid", "parentid", "parentcommentid", "parentpostid"),
            *("referencedtweetsrepliedtoid", "replyparenturi"),
        ),
    ),
    (("linktitle", "linkattachmentname", "cardtitle", "videotitle"), ()),
)

# Columns of twarc-csv, which writes a line end as a backslash and an n.
TWARC_PREFIXES = ("twarc", "referencedtweets", "publicmetrics", "editcontrols")

# Beside an unknown text column, these may be part of the post, or the heading of what it comments on.
HEADINGS = ("title", "subject", "headline")

_CROWDTANGLE = ("message", "title", "imagetext", "linktext", "description")
_REDDIT_MARKS = frozenset({"subreddit", "numcomments", "commsnum", "upvoteratio", "createdutc", "selftext"})
_COMMENT_MARKS = frozenset({"commentid", "parentid", "linkid"})


def text_parts(main: str | None, columns: Mapping[str, str]) -> list[str]:
    """The columns over which a post's text is spread, in reading order. `columns` is by plain name."""
    if main is None:
        return []
    name = plain_name(main)
    is_submission = name == "body" or not _REDDIT_MARKS.isdisjoint(columns)
    if name in ("message", "imagetext") and not {"imagetext", "linktext"}.isdisjoint(columns):
        parts: tuple[str, ...] = _CROWDTANGLE
    elif name == "selftext" or (is_submission and _COMMENT_MARKS.isdisjoint(columns)):
        parts = ("title", "subject", name)
    elif name == "videodescription":
        parts = (name, "voicetotext", "transcript")
    else:
        parts = (name, "imagetext", "ocrtext", "voicetotext")
    return [main if part == name else columns[part] for part in dict.fromkeys(parts) if part in columns]
