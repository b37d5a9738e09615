"""The bare Checker's rate on the configured device and profile, with each stage's share of the time."""

import argparse
import time
from collections import Counter
from pathlib import Path

from claimstream import Checker, Settings
from claimstream.evaluation.datasets import read_corpus
from claimstream.formats.posts import read_posts
from claimstream.models.runtime import choose_runtime
from claimstream.schemas.events import Arrival

NOT_STAGES = {"total", "queue", "end_to_end"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path)
    parser.add_argument("evidence", type=Path)
    parser.add_argument("--as-claims", action="store_true")
    parser.add_argument("--batch", type=int, default=256)
    parser.add_argument("--limit", type=int, help="read only so many posts")
    options = parser.parse_args()

    settings = Settings()
    posts = (event.post for event in read_posts(options.posts, settings) if isinstance(event, Arrival))
    texts = list(dict.fromkeys(post.text for post in posts))[: options.limit]
    stages: Counter[str] = Counter()
    with Checker(settings, evidence=read_corpus(options.evidence, settings)) as checker:
        checker.warm_up()
        started = time.perf_counter()
        for start in range(0, len(texts), options.batch):
            for result in checker.check(texts[start : start + options.batch], as_claims=options.as_claims):
                stages.update(
                    {stage: ms for stage, ms in result.timings_ms.items() if stage not in NOT_STAGES}
                )
        seconds = time.perf_counter() - started
    print(
        f"{settings.profile} on {choose_runtime(settings).device}: {len(texts):,} texts, "
        f"{len(texts) / seconds:.1f} a second\n"
        f"  {', '.join(f'{stage} {spent / stages.total():.0%}' for stage, spent in stages.items())}"
    )


if __name__ == "__main__":
    main()
