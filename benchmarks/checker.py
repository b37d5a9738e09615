"""The bare Checker on the configured device and profile: its rate, and where its time goes."""

import argparse
import time

from benchmarks.figures import stage_shares
from benchmarks.peak import core_peak, metering
from benchmarks.works import PASSAGES, WORKS, read_work
from claimstream import Checker, Settings
from claimstream.evaluation.datasets import read_corpus
from claimstream.models.runtime import choose_runtime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", choices=WORKS, default="stream")
    parser.add_argument("--as-claims", action="store_true")
    parser.add_argument("--batch", type=int, default=256)
    parser.add_argument("--limit", type=int, help="read only so many posts")
    options = parser.parse_args()

    settings = Settings()
    runtime = choose_runtime(settings)
    texts = list(dict.fromkeys(post.text for post in read_work(options.work, options.limit)))
    with metering() as tally, Checker(settings, evidence=read_corpus(PASSAGES, settings)) as checker:
        checker.warm_up()
        tally.multiply_adds.clear()
        tally.seconds.clear()
        started, results = time.perf_counter(), []
        for start in range(0, len(texts), options.batch):
            results += checker.check(texts[start : start + options.batch], as_claims=options.as_claims)
        seconds = time.perf_counter() - started
    print(
        f"{settings.profile} on {runtime.device}: {len(texts):,} texts, {len(texts) / seconds:.1f} a second"
    )
    print(f"  time: {stage_shares(results)}")
    if runtime.converted:
        peak = core_peak()
        print(f"  of a core's peak, {peak / 1e9:.0f} billion multiply-adds a second: {tally.shares_of(peak)}")


if __name__ == "__main__":
    main()
