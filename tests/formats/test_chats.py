from datetime import UTC, datetime

import pytest

from claimstream.errors import InputError
from claimstream.formats.reader import open_records
from claimstream.settings.input import InputSettings
from tests.formats.saved import read, save

MOMENT = datetime(2025, 6, 21, 14, 5, tzinfo=UTC)
STAMPS = [
    *(
        "21/06/2025, 14:05 - ",
        "6/21/25, 2:05\u202fPM - ",
        "21/6/25, 2:05\xa0p.\xa0m. - ",
        "21.06.25, 14:05 - ",
    ),
    *("21/06/2025 14:05 - ", "21/06/25 14.05 - ", "21-06-2025 14:05 - ", "21.6.2025 klo 14.05 - "),
    *("2025-06-21, 2:05 p.m. - ", "2025/6/21 下午2:05 - ", "2025. 6. 21. 오후 2:05 - ", "21/6/2568 14:05 - "),
    *("21/06/2025 à 14:05 - ", "2025-06-21 14 h 05 - ", "21.06.25, 2:05 nachm. - ", "21.06.2025 ÖS 2:05 - "),
    *("٢١\u200f/٦\u200f/٢٠٢٥، ٢:٠٥ م - ", "21/06/2025 2:05 da tarde - ", "21. 06. 2025. 14:05 – "),
    *("[21/06/2025, 14:05:00] ", "\u200e[6/21/25, 2:05:00\u202fPM] ", "[21.06.25, 14:05:00] "),
    *(
        "[21.6.2025 klo 14.05.00] ",
        "[2025/06/21 14:05:00] ",
        "21/06/2025, 14:05:00: ",
        "[14:05, 21/06/2025] ",
    ),
]


@pytest.mark.parametrize("stamp", STAMPS)
def test_every_locale_gives_the_same_posts(tmp_path, stamp):
    content = (
        f"{stamp}\u202a+44 7700\xa0900001\u202c: Note: the dam \r\n\r\nis 9% full\r\n{stamp}~\u202fBo: No\r\n"
    )
    reading = read(tmp_path / "_chat.txt", content)
    assert [(post.author, post.text, post.created_at) for post in reading.posts] == [
        ("+44 7700 900001", "Note: the dam\n\nis 9% full", MOMENT),
        ("Bo", "No", MOMENT),
    ]
    assert reading.rejects == reading.warnings == []


@pytest.mark.parametrize(
    ("clock", "hour"), [("12:05 AM", 0), ("12:05 pm", 12), ("9:05 a. m.", 9), ("9:05 vormittags", 9)]
)
def test_noon_and_midnight(tmp_path, clock, hour):
    assert read(tmp_path / "a.txt", f"6/21/25, {clock} - Ana: Hi").posts[0].created_at.hour == hour


def test_what_android_adds_is_passed_over(tmp_path):
    lines = [
        *["Cy joined using this group's invite link"] * 40,
        *(
            'Ana created group "News: today"',
            "Ana: <Media omitted>",
            "Ana: <Multimedia omitido>",
            "Ana: null",
        ),
        *("Ana: This message was deleted", "Ana: Se eliminó este mensaje.", "Ana: Missed voice call", "Ana:"),
        *("Ana: location: https://maps.google.com/?q=1,2", "Ana: PTT-20250621-WA0002.opus (file attached)"),
        *("Ana: IMG-20250621-WA0001.jpg (archivo adjunto)\nOne", "Ana: Two <This message was edited>"),
        *('Bo "B" Lund: @447700900001 Three', "Ana: [09:00, 20/06/2025] +44 7700 900002: Four"),
        "Ana: Five < 6 and 7 > 5",
    ]
    reading = read(tmp_path / "a.txt", "".join(f"21/06/2025, 14:05 - {line}\n" for line in lines))
    assert reading.texts == ["One", "Two", "Three", "Four", "Five < 6 and 7 > 5"]
    assert reading.rejects == []


def test_what_ios_adds_is_passed_over(tmp_path):
    lines = [
        *("Street: \u200eNachrichten und Anrufe sind verschlüsselt.", "Bo: \u200eAna added Bo"),
        *("Ana: \u200eimage omitted", "Ana: \u200e<attached: 00000012-PHOTO.jpg>", "Ana: sticker omitted"),
        *("Ana: Plan.pdf • \u200e3 pages \u200edocument omitted", "Ana: \u200eThis message was deleted."),
        *("Ana: One \u200eBild weggelassen", "Ana: Two \u200e<This message was edited>"),
        "Ana: Three \u200e<attached: 00000013-PHOTO-2025-06-21.jpg>",
    ]
    content = "".join(f"[21/06/2025, 14:05:00] {line}\r\n" for line in lines)
    assert read(tmp_path / "_chat.txt", content).texts == ["One", "Two", "Three"]


def test_the_order_of_day_and_month_is_never_guessed(tmp_path):
    content = "03/04/2025, 09:00 - Ana: One\n"
    with pytest.raises(InputError, match="--date-order"):
        read(tmp_path / "a.txt", content)
    assert read(tmp_path / "a.txt", f"{content}13/04/2025, 09:00 - Bo left\n").posts[0].created_at.month == 4


def test_a_title_and_an_overlong_message_are_rejects(tmp_path):
    stamp = "21/06/2025, 14:05 - Ana: "
    content = f"My chat\n{stamp}One\n{stamp}Long\n" + "more\n" * 50 + f"{stamp}Two\n"
    reading = read(tmp_path / "a.txt", content, max_record_bytes=100)
    assert (reading.texts, [line for line, _ in reading.rejects]) == (["One", "Two"], [1, 3])


def test_dated_lines_with_no_senders_are_no_chat(tmp_path):
    lines = ["21/06/2025, 14:05 - The dam is full", "22/06/2025, 14:05 - It is not"]
    assert read(tmp_path / "a.txt", "\n".join(lines)).texts == lines


def test_one_dated_line_does_not_make_a_chat_of_the_lines_below_it(tmp_path):
    lines = ["21/06/2025, 14:05 - BREAKING: the dam is full", *["It is not"] * 10]
    assert read(tmp_path / "a.txt", "\n".join(lines)).texts == lines


def test_evidence_in_the_shape_of_a_chat_stays_a_text(tmp_path):
    with open_records(save(tmp_path / "a.txt", "21/06/2025, 14:05 - Mayor: No"), InputSettings()) as file:
        assert file.format == "text"
