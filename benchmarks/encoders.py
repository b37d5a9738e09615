"""The reranker and the classifier alone, against sentence-transformers on its fastest CPU back end.

Both sides get the same pairs, sorted by length. The rival runs each base model, which costs the same as ours
with its adapters merged in, and at whichever batch size suits it best.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.figures import spread
from benchmarks.works import WORKS
from claimstream.evaluation.datasets import read_labelled_claims
from claimstream.models.running import Encoder
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import Weights, find_weights
from claimstream.schemas.manifest import Stage
from claimstream.settings import Settings
from scripts.deployment import ROOT

Pairs = list[tuple[str, str]]


def our_rate(encoder: Encoder, pairs: Pairs) -> float:
    started = time.perf_counter()
    encoder.encode(pairs)
    return len(pairs) / (time.perf_counter() - started)


def their_rates(python: Path, weights: Weights, pairs: Pairs, rounds: int) -> dict[str, list[float]]:
    job = {"base": str(weights.base), "max_tokens": weights.manifest.max_tokens}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.json").write_text(json.dumps(job | {"pairs": pairs, "rounds": rounds}))
        command = [python, "-P", Path(__file__).with_name("rival.py"), folder]
        # Under CI, OpenVINO sends no usage statistics.
        offline = os.environ | {"CI": "true", "HF_HUB_OFFLINE": "1", "HF_DATASETS_CACHE": folder}
        rival = subprocess.run(command, capture_output=True, env=offline)
        if rival.returncode:
            raise SystemExit(rival.stderr.decode())
        told = json.loads(Path(folder, "rates.json").read_text())
    return {f"sentence-transformers {told['version']}, {name}": some for name, some in told["rates"].items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, default=ROOT / ".venv/rival/bin/python", help="the rival's")
    parser.add_argument("--pairs", type=int, default=192)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    settings = Settings(device="cpu")
    claims = read_labelled_claims(WORKS["claims"], settings)
    pairs = random.Random(0).sample([(c.text, text) for c in claims for text in c.evidence], options.pairs)
    pairs.sort(key=lambda pair: len("".join(pair)))
    for stage in (Stage.RERANKING, Stage.VERDICTS):
        weights = find_weights(stage, getattr(settings.models, f"{stage}_model"))
        encoder = Encoder(weights, choose_runtime(settings))
        our_rate(encoder, pairs[:8])
        theirs = their_rates(options.python, weights, pairs, options.rounds)
        ours = [our_rate(encoder, pairs) for _ in range(options.rounds)]
        fastest = max(theirs.values(), key=median)
        ratios = [mine / other for mine, other in zip(ours, fastest, strict=True)]
        print(f"{stage}: {spread(ratios)} times the rival's fastest")
        for name, rates in {"claimstream": ours, **theirs}.items():
            print(f"  {name:<64}{spread(rates, 0)} pairs/s", flush=True)


if __name__ == "__main__":
    main()
