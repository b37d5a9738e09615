"""Join the labels in `models/data/labels/` to the public posts that they are about.

    python -m scripts.labels LABELS.jsonl POSTS_FILE... > posts_with_claims.jsonl

The posts are not ours to ship. So a label names its post by a digest, and spells each claim as a list in
which a number stands for that word of the post.
"""

import json
import sys
from pathlib import Path

from claimstream.evaluation.posts import read_labelled_posts
from claimstream.schemas.values import digest
from claimstream.settings import Settings


def spell(claim: list[int | str], post: str) -> str:
    words = post.split()
    return " ".join(words[one] if isinstance(one, int) else one for one in claim)


def main(labels: Path, *files: Path) -> None:
    texts = {digest(post.text): post.text for file in files for post in read_labelled_posts(file, Settings())}
    for label in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        if text := texts.get(label["post"]):
            claims = [spell(claim, text) for claim in label["claims"]]
            print(json.dumps({"text": text, "stance": label["stance"], "claims": claims}))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
