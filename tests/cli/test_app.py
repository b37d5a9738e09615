import pytest


@pytest.mark.parametrize(
    "arguments",
    [
        ("--threads", "-3", "evidence", "list"),
        ("evidence", "--threads", "-3", "list"),
        ("evidence", "list", "--threads=-3", "--json"),
    ],
)
def test_a_flag_for_a_setting_is_read_wherever_it_stands(claimstream, arguments):
    assert "CLAIMSTREAM_THREADS" in claimstream(*arguments, exit_code=2).stderr


def test_after_two_dashes_a_flag_is_only_text(claimstream):
    assert "--threads=-3" in claimstream("backfill", "--", "--threads=-3", exit_code=2).stderr
