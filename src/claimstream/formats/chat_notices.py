"""Telling what a person wrote in a WhatsApp chat from what the app added."""

import re
from collections.abc import Sequence

# iOS puts this mark before each of its own words, in every language.
_IOS_MARK = "\u200e"
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_MARKS = str.maketrans("\xa0\u202f\u2011", "  -", _DIRECTION_MARKS)
_SENDER = re.compile(r"([^:]{1,100}):(?: |$)")
_QUOTES = re.compile('["“”„«»]')
_LONGEST_NOTICE = 300

_FILE = (
    r".+\.(?:jpe?g|png|webp|gif|mp[34]|3gp|mov|opus|ogg|m4a|aac|pdf|docx?|xlsx?|pptx?|txt|csv|vcf|zip|apk)"
)
_NOTICE = re.compile(
    rf"<[^<>]+>|{_FILE} (?:\([^()]+\)|•.*)|null|POLL:|OPTION: .*|\w+: https://maps\.google\.com/\S*"
    r"|live location shared|missed (?:group )?(?:voice|video) call|waiting for this message.*"
    r"|messages (?:and calls|to this \w+) are (?:now secured with )?end-to-end encrypt.*",
    re.IGNORECASE,
)
_DELETED = frozenset({
    "this message was deleted", "you deleted this message", "this message was deleted by admin",
    "se eliminó este mensaje", "eliminaste este mensaje", "este mensaje fue eliminado",
    "mensagem apagada", "essa mensagem foi apagada", "esta mensagem foi apagada", "você apagou esta mensagem",
    "ce message a été supprimé", "vous avez supprimé ce message",
    "diese nachricht wurde gelöscht", "du hast diese nachricht gelöscht",
    "questo messaggio è stato eliminato", "hai eliminato questo messaggio",
    "dit bericht is verwijderd", "pesan ini dihapus", "pesan ini telah dihapus", "anda menghapus pesan ini",
    "bu mesaj silindi", "данное сообщение удалено", "это сообщение было удалено",
    "تم حذف هذه الرسالة", "यह मैसेज डिलीट कर दिया गया है", "このメッセージは削除されました", "此訊息已刪除",
    "삭제된 메시지입니다",
})  # fmt: skip
# After a caption or an edited message: "image omitted", "<attached: 01.jpg>", "<This message was edited>".
_ENDING = re.compile(
    r"(?:<\w[^<>\d]*[ :][^<>]*\w>|\b(?:image|video|audio|sticker|GIF|document|Contact card) omitted)$"
)
_IOS_ENDING = re.compile(rf"(?<= ){_IOS_MARK}\w+(?: \w+){{1,2}}$")
_PHONE_MENTION = re.compile(r"@\+?\d{8,15}\b ?")


def without_marks(text: str) -> str:
    """With plain spaces, and none of the invisible marks that set the direction of writing."""
    return text.translate(_MARKS)


def sender_and_text(line: str) -> tuple[str, str]:
    """A notice has no sender, though it may have a colon: `Ana created group "News: today"`."""
    found = _SENDER.match(line)
    if not found or len(_QUOTES.findall(found[1])) % 2:
        return "", line
    # A name that is not in the exporter's contacts comes after a tilde.
    return without_marks(found[1]).strip("~ \r\n"), line[found.end() :]


def written_text(lines: Sequence[str], is_ios: bool) -> str:
    kept = [line.rstrip() for line in lines if not (is_ios and _is_marked(line)) and not _is_notice(line)]
    text = "\n".join(kept).strip()
    body, end = text[:-_LONGEST_NOTICE], text[-_LONGEST_NOTICE:]
    end = _ENDING.sub("", without_marks(_IOS_ENDING.sub("", end) if is_ios else end))
    return _PHONE_MENTION.sub("", without_marks(body) + end).strip()


def _is_marked(line: str) -> bool:
    return line.startswith(_IOS_MARK) and len(line) < _LONGEST_NOTICE


def _is_notice(line: str) -> bool:
    if len(line) > _LONGEST_NOTICE:
        return False
    plain = without_marks(line).strip()
    return plain.rstrip(".。।").lower() in _DELETED or bool(_NOTICE.fullmatch(plain))
