import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.models.batching import Batcher, deal_batches, plan_batches, unpadded_batches


@pytest.mark.parametrize("plan", [plan_batches, deal_batches, unpadded_batches])
@given(st.lists(st.integers(1, 300)), st.integers(1, 1000), st.integers(1, 4))
def test_batches_hold_every_input_once_within_the_token_budget(plan, lengths, tokens, threads):
    batches = list(plan(lengths, tokens, threads))
    assert sorted(position for batch in batches for position in batch) == list(range(len(lengths)))
    assert all(len(batch) == 1 or len(batch) * max(lengths[p] for p in batch) <= tokens for batch in batches)


def test_few_inputs_are_shared_out_so_that_no_thread_is_idle():
    assert list(plan_batches([5, 9, 7, 3, 8], tokens=1000, threads=2)) == [[1, 4, 2], [0, 3]]


def test_unpadded_batches_have_one_length_each_and_the_largest_go_first():
    assert list(unpadded_batches([5, 9, 5, 3, 5], tokens=12, threads=1)) == [[0, 2], [1], [4], [3]]


def test_dealt_batches_share_the_long_inputs_among_the_threads():
    assert list(deal_batches([5, 9, 7, 3, 8], tokens=18, threads=2)) == [[1, 2], [4, 0], [3]]


@pytest.mark.parametrize("threads", [1, 3])
def test_outputs_come_back_in_the_inputs_order(threads):
    texts = ["a" * size for size in (3, 9, 1, 7, 7, 2)]
    outputs = Batcher(10, threads).run(
        lambda batch: [text.upper() for text in batch], texts, [*map(len, texts)]
    )
    assert outputs == [text.upper() for text in texts]


def test_a_batch_that_runs_out_of_memory_is_halved_and_later_ones_start_smaller():
    sizes = []

    def fits_four(batch):
        sizes.append(len(batch))
        if len(batch) > 4:
            raise MemoryError
        return batch

    batcher, items = Batcher(160), list(range(16))
    assert batcher.run(fits_four, items, [10] * 16) == items
    sizes.clear()
    assert batcher.run(fits_four, items, [10] * 16) == items
    assert sizes == [4, 4, 4, 4]


def test_one_input_that_does_not_fit_is_an_error():
    def never_fits(_):
        raise MemoryError

    with pytest.raises(MemoryError):
        Batcher(100).run(never_fits, [1, 2], [1, 1])
