from datetime import UTC, date, datetime

import pytest

from claimstream.formats.dates import AmbiguousDateError, parse_time

MOMENT = datetime(2024, 2, 13, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    [
        *("2024-02-13T09:30:00Z", "2024-02-13 10:30:00+01:00", "2024-02-13 09:30 UTC", "2024/02/13 9:30"),
        *("13/02/2024 09:30", "2/13/24 9:30 AM", "13.02.2024, 09:30", "9:30 AM · Feb 13, 2024"),
        *("Tue Feb 13 09:30:00 +0000 2024", "Tue, 13 Feb 2024 04:30:00 EST", "13th February 2024 at 9:30am"),
        *("Tue Feb 13 2024 11:30:00 GMT+0200 (Eastern European Standard Time)", "2024-02-13 11:30 UTC+2"),
        *("13-Feb-24 09:30", "2024年2月13日 09:30", "20240213093000", " 1707816600 ", "45335.395833333"),
        *(1707816600, 1707816600.0, 1707816600_000, 1707816600_000_000, 1707816600 * 10**9),
    ],
)
def test_every_spelling_gives_the_same_moment(written):
    assert parse_time(written) == MOMENT


@pytest.mark.parametrize("written", ["2024-02-01", "20240201", "1 Feb 2024", "2024.2.1", date(2024, 2, 1)])
@pytest.mark.parametrize("order", [None, "dmy", "mdy"])
def test_a_date_with_one_reading_ignores_the_order(written, order):
    assert parse_time(written, order) == datetime(2024, 2, 1, tzinfo=UTC)


@pytest.mark.parametrize("written", ["01/02/2024", "1.2.24", "01-02-2024 00:00", "1 2 2024", "0:00 1/2/2024"])
def test_a_date_with_two_readings_needs_an_order(written):
    with pytest.raises(AmbiguousDateError):
        parse_time(written)
    assert parse_time(written, "dmy").date() == date(2024, 2, 1)
    assert parse_time(written, "mdy").date() == date(2024, 1, 2)


@pytest.mark.parametrize(
    "written",
    [
        *("yesterday", "2024", "Feb 2024", "13 Feb", "09:30", "Monday", "Friday Feb 2024", "31/02/2024"),
        *("0001-01-01T00:00+05:00", "1.71E+09", "9" * 90, 12, 1e300, True, [2024]),
    ],
)
def test_nothing_is_made_up_for_an_incomplete_or_impossible_time(written):
    with pytest.raises(ValueError):  # noqa: PT011 (callers show a message of their own)
        parse_time(written)


@pytest.mark.parametrize("written", [None, "", "  "])
def test_an_empty_value_is_no_time(written):
    assert parse_time(written) is None
