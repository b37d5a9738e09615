from types import SimpleNamespace

from claimstream.cli import meter


def test_the_time_left_leaves_out_the_wait_for_the_first_result(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(meter, "time", clock)
    with meter.Meter("Checking") as progress:
        for now, done in [(0, 0), (30, 0), (50, 100)]:
            clock.monotonic = lambda now=now: now
            progress.show(done, 3100)
    assert (
        capsys.readouterr().err.splitlines()[-1] == "Checking: 100 of 3,100 posts, 5.0 a second, 10 min left"
    )
