"""Do five posts of the largest size cost no more than fifty ordinary ones? Both are checked in one run."""

import random
import resource
import sys
import time

from claimstream import Checker, Settings
from claimstream.training.generated.chatter import with_chatter
from claimstream.training.generated.statements import invented_statement


def main() -> None:
    settings, chance = Settings(), random.Random(0)
    size, evidence = settings.max_post_characters, []

    def posts(count: int) -> list[str]:
        """Posts whose claims the evidence states, so that each goes through every stage."""
        statements = [invented_statement(chance) for _ in range(count)]
        evidence.extend(statements)
        return [with_chatter(statement, chance) for statement in statements]

    warming = posts(8)
    works = {
        "fifty ordinary posts": posts(50),
        "five of prose": [(" ".join(posts(60)) * 100)[:size] for _ in range(5)],
        "five that cleaning swells": [(post + "\ufdfa" * size)[:size] for post in posts(5)],
        "five of one word": [(f"{post} " + "x" * size)[:size] for post in posts(5)],
    }
    seconds = {}
    with Checker(settings, evidence=evidence) as checker:
        checker.check(warming)
        for name, work in works.items():
            start = time.process_time()
            checker.check(work)
            seconds[name] = time.process_time() - start
    ordinary = seconds.pop("fifty ordinary posts")
    for name, taken in seconds.items():
        print(f"{name}: {taken / ordinary:.2f} times the processor time of fifty ordinary posts")
    print(f"Memory peaked at {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024:,} MB")
    sys.exit(max(seconds.values()) > ordinary)


if __name__ == "__main__":
    main()
