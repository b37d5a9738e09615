"""Join `models/data/labels/finds.jsonl` to the public posts, claims and passages that it is about.

    python -m scripts.finds LABELS.jsonl FILE... > finds.jsonl

Each row has a claim, and a letter for each passage that a search found for it. As in `scripts.labels`, a text
is named by a digest, and the claim is spelt in the words of its source.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from claimstream.evaluation.rows import labelled_rows
from claimstream.schemas.results import Verdict
from claimstream.schemas.values import digest
from claimstream.settings import Settings
from scripts.labels import spell

_FIELDS = ("text", "post", "claim", "normalized claim", "evidence")
# "T" is on the claim's topic and takes no side. The fourth letter, "O", is about another matter.
_STANCES = {"S": Verdict.SUPPORTED, "R": Verdict.REFUTED, "T": Verdict.NOT_ENOUGH_EVIDENCE}


def name_of(text: str) -> str:
    return digest(" ".join(text.split()))[:12]


def join(labels: Path, *files: Path) -> Iterator[dict[str, object]]:
    """Leaves out what the files do not hold."""
    rows = (row for file in files for row in labelled_rows(file, Settings()))
    texts = {name_of(text): text for row in rows for field in _FIELDS for text in row.texts(field)}
    for label in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
        letters = {texts[name]: letter for name, letter in label["passages"].items() if name in texts}
        if letters and (source := texts.get(label["source"])):
            stances = {text: _STANCES[letter] for text, letter in letters.items() if letter in _STANCES}
            sides = set(stances.values()) - {Verdict.NOT_ENOUGH_EVIDENCE}
            yield {
                "claim": spell(label["claim"], source) if "claim" in label else source,
                "label": Verdict.CONFLICTING if len(sides) > 1 else max(sides, default=_STANCES["T"]),
                "evidence": list(stances),
                "evidence_labels": list(stances.values()),
                "unrelated": [text for text in letters if text not in stances],
            }


if __name__ == "__main__":
    for joined in join(*map(Path, sys.argv[1:])):
        print(json.dumps(joined))
