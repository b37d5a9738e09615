from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimstream.printing import duration, percent
from claimstream.store.counters import latency_name
from claimstream.store.reports.charts import Activity, Timeline
from claimstream.web.activity import percentile, recent_rates
from claimstream.web.charts import Series, draw


@given(st.lists(st.tuples(st.floats(0, 1e7), st.floats(0, 1e7)), min_size=1, max_size=5), st.booleans())
def test_bars_stay_inside_an_axis_of_a_few_round_steps(stacks, whole):
    bars = [Series("", "", values) for values in zip(*stacks, strict=True)]
    chart = draw([""] * len(stacks), [], bars, whole=whole)
    assert 2 <= len(chart.y_ticks) <= 6
    assert (chart.y_ticks[0].at, chart.y_ticks[0].label, chart.y_ticks[-1].at) == (100, "0", 0)
    assert all(len(tick.label.strip("0.,")) <= 3 for tick in chart.y_ticks)
    for segment in (segment for column in chart.columns for segment in column.segments):
        assert 0 <= segment.top <= segment.top + segment.height <= 100.02


def test_percentiles_from_the_bins_are_those_of_evenly_spread_times():
    bins = Counter(int(latency_name("stage", time).rpartition(":")[2]) for time in range(1, 1001))
    assert [percentile(bins, rank) for rank in (50, 95, 99)] == pytest.approx([500, 950, 990])


def test_a_backlog_drains_at_the_pace_by_which_finishing_outruns_the_steady_arrivals():
    def seconds(*steps):
        counts = tuple(+Counter(accepted=accepted, checked=checked) for accepted, checked in steps)
        return recent_rates(Activity(Timeline(0, 10, counts), 10, {})).seconds_to_drain(600)

    assert seconds((0, 0), (0, 0), (40, 100), (40, 100)) == 100
    assert seconds((5000, 100), (0, 100), (0, 100), (0, 100)) == 60
    assert seconds((150, 100), (150, 100)) is None


def test_figures_read_as_people_say_them():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]
    spans = (0.0004, 0.25, 0.9999, 60, 75, 3600, 200_000)
    assert [*map(duration, spans)] == ["0.4 ms", "250 ms", "1 s", "1 min", "75 s", "1 h", "2.3 d"]
