import pytest

from claimstream.workers.pace import Pace


def sizes(pace, seconds_per_post, batches):
    for _ in range(batches):
        yield pace.batch_posts
        pace.record(pace.batch_posts, pace.batch_posts * seconds_per_post)


@pytest.mark.parametrize(("seconds_per_post", "size"), [(13, 1), (0.12, 16), (0.015, 133), (0.0001, 1024)])
def test_batches_settle_at_the_size_that_takes_the_time_asked_for(seconds_per_post, size):
    assert list(sizes(Pace(2, 1024), seconds_per_post, 8))[-1] == size


def test_a_few_cheap_posts_do_not_bring_a_huge_batch():
    assert list(sizes(Pace(2, 1024), 0.001, 4)) == [4, 8, 23, 69]


def test_batches_shrink_at_once_when_posts_get_dearer():
    pace = Pace(2, 1024)
    list(sizes(pace, 0.01, 30))

    assert list(sizes(pace, 0.2, 2)) == [199, 10]
