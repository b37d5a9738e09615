"""WhatsApp's exported chats, from Android and iOS, with dates as any locale writes them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from claimstream.formats.chat_notices import sender_and_text, without_marks, written_text
from claimstream.formats.records import Row
from claimstream.formats.streams import text_fault, too_long
from claimstream.settings.input import InputSettings

Line = tuple[int, str]

_DATE = r"(?P<a>\d{1,4})(?P<mark>[./-]) ?(?P<b>\d\d?)(?:(?P=mark) ?(?P<c>\d{1,4}))?\.?"
# Words stand on either side of the time: "klo 9.15", "下午2:15", "2:15 p. m.".
_WORDS = r"[^\d\[\]:–-]{0,18}?"
_CLOCK = r"(?P<hour>\d\d?)(?:[:.]| h )(?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
_STAMP = rf"{_DATE}(?P<before>[,، ]{_WORDS}){_CLOCK}(?P<after>{_WORDS})"
_ANDROID = re.compile(rf"{_STAMP} [-–] ")
_IOS = re.compile(rf"\[{_STAMP}\]:? ")
_OLD_IOS = re.compile(rf"{_STAMP}(?(second): |(?!))")
_COPIED = re.compile(rf"\[(?P<before>{_WORDS}){_CLOCK}(?P<after>{_WORDS}), {_DATE}\] ")
_STYLES = (_ANDROID, _IOS, _OLD_IOS, _COPIED)
# A stamp with the marks that set the direction of writing, which are dropped before it is matched.
_LONGEST_STAMP = 80
_TITLE_LINES = 5
_MORNING = re.compile(r"\ba\.? ?m\b|vorm|morg|manh|madrug|morning|öö|π\.?μ|ص|上午|凌晨|清晨|午前|오전", re.I)
_AFTERNOON = re.compile(
    r"\bp\.? ?m\b|nachm|mittag|abend|tarde|noite|noche|afternoon|evening|ös|μ\.?μ|م|中午|下午|晚|午後|오후",
    re.I,
)
_BUDDHIST_ERA = 543


def has_stamp(line: str) -> bool:
    return any(_split(style, line) for style in _STYLES)


def chat_style(top: Sequence[Line]) -> re.Pattern[str] | None:
    """How the messages begin, if these first lines of a file are a chat's."""
    for place, (_, line) in enumerate(top[:_TITLE_LINES]):
        if style := next((style for style in _STYLES if _split(style, line)), None):
            starts = [start for _, text in top if (start := _split(style, text))]
            messages = sum(bool(sender_and_text(rest)[0]) for _, rest in starts)
            # One dated line among many others proves nothing.
            is_likely = len(starts) > 1 or (place == 0 and len(top) <= _TITLE_LINES)
            return style if messages and is_likely else None
    return None


def chat_rows(lines: Iterable[Line], style: re.Pattern[str], settings: InputSettings) -> Iterator[Row]:
    """A row for each message. That of a notice, an attachment or a deleted message has no text."""
    message = None
    for number, line in lines:
        text = line.rstrip("\r\n")
        if start := _split(style, text):
            if message:
                yield message.row(style, settings)
            message = _Message(number, text, *start, size=len(line))
        elif message:
            message.size += len(line)
            if message.size <= settings.max_record_bytes:
                message.more.append(_without_stamp(text))
        elif text.strip():
            yield Row(number, {"text": text}, "the line stands above the chat's first message")
    if message:
        yield message.row(style, settings)


@dataclass
class _Message:
    number: int
    first_line: str
    stamp: re.Match[str]
    rest: str
    size: int
    more: list[str] = field(default_factory=list)

    def row(self, style: re.Pattern[str], settings: InputSettings) -> Row:
        sender, first = sender_and_text(self.rest)
        text = (
            written_text([_without_stamp(first), *self.more], is_ios=style is not _ANDROID) if sender else ""
        )
        is_long = self.size > settings.max_record_bytes
        fault = too_long(settings) if is_long else text_fault(f"{sender}{text}", settings)
        fields = {"date": _time(self.stamp), "sender": sender, "text": text}
        return Row(self.number, fields, fault, chat_line=self.first_line)


def _split(style: re.Pattern[str], line: str) -> tuple[re.Match[str], str] | None:
    """A line's stamp, and what follows it."""
    stamp = style.match(without_marks(line[:_LONGEST_STAMP]))
    if not stamp or (not stamp["c"] and not stamp[0].startswith("[")):  # only a copied one has no year
        return None
    end = stamp.end()
    while len(without_marks(line[:end])) < stamp.end():
        end += 1
    return stamp, line[end:]


def _without_stamp(line: str) -> str:
    """Messages that are copied into another one bring their times and senders with them."""
    start = _split(_COPIED, line) or _split(_IOS, line)
    return sender_and_text(start[1])[1] if start else line


def _time(stamp: re.Match[str]) -> str:
    """In plain digits on a 24-hour clock. Where the order of day and month is in doubt, it is left open."""
    parts = [int(part) for part in stamp.group("a", "b", "c") if part]
    parts = [part - _BUDDHIST_ERA if part > 2500 else part for part in parts]
    if stamp["mark"] == "." and stamp["c"] and parts[0] <= 31:  # no locale writes the month first with dots
        parts = [parts[2] + 2000 * (parts[2] < 100), parts[1], parts[0]]
    day = ("-" if parts[0] > 1000 else "/").join(f"{part:02}" for part in parts)
    hour, words = int(stamp["hour"]), f"{stamp['before']} {stamp['after']}"
    if _MORNING.search(words):  # first, as "vormittags" has "mittag" in it
        hour %= 12
    elif _AFTERNOON.search(words):
        hour = hour % 12 + 12
    return f"{day} {hour:02}:{int(stamp['minute']):02}:{int(stamp['second'] or 0):02}"
