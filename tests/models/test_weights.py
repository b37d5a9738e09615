import json
import subprocess
import sys
from dataclasses import replace

import pytest
import torch

from claimstream import ClaimstreamError, Settings
from claimstream.models.runtime import choose_runtime
from claimstream.models.weights import SHIPPED_FOLDER, file_digest, find_weights
from claimstream.schemas.manifest import Stage
from claimstream.schemas.values import digest
from scripts.deployment import ROOT
from scripts.servers import free_port


@pytest.mark.parametrize(
    ("stage", "name", "message"),
    [
        (Stage.RERANKING, "./no/such/folder", "does not exist"),
        (Stage.RERANKING, "not a name", "neither a folder nor a hub name"),
        (Stage.RERANKING, "shipped:detection", "trained for detection, not for reranking"),
        (Stage.DETECTION, "sentence-transformers/all-MiniLM-L6-v2", "claimstream train detection"),
    ],
)
def test_a_model_that_cannot_serve_is_refused_with_the_reason(stage, name, message):
    with pytest.raises(ClaimstreamError, match=message):
        find_weights(stage, name)


def test_layers_change_a_model_s_fingerprint_and_only_where_they_are_named():
    whole = find_weights(Stage.TAGGING, "shipped:tagging")
    cut = replace(whole, manifest=whole.manifest.model_copy(update={"layers": 2}))

    unnamed = "tagging", str(whole.manifest.max_tokens), whole.base_revision, file_digest(whole.trained)
    assert whole.fingerprint == digest(*unnamed) != cut.fingerprint
    assert "layers" not in json.loads(whole.manifest.as_json())


def test_pickled_weights_are_never_loaded(tmp_path):
    for name in ("config.json", "tokenizer.json", "pytorch_model.bin"):
        (tmp_path / name).write_text("{}")
    with pytest.raises(ClaimstreamError, match="Pickles are not loaded"):
        find_weights(Stage.RERANKING, str(tmp_path))


def test_asking_for_a_missing_gpu_is_an_error():
    with pytest.raises(ClaimstreamError, match="CLAIMSTREAM_DEVICE is cuda:"):
        choose_runtime(Settings(device=f"cuda:{torch.cuda.device_count()}"))


def test_an_unreachable_hub_is_named_and_matters_only_for_the_first_download(claimstream, tmp_path):
    claimstream("check", "The bridge has closed.")
    no_hub = {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    claimstream("check", "The bridge has closed.", env=no_hub)
    failed = claimstream(
        "check", "The bridge has closed.", env=no_hub | {"HF_HUB_CACHE": str(tmp_path)}, exit_code=1
    )
    assert "the model hub cannot supply it" in failed.stderr


def test_checking_on_a_cpu_never_imports_torch():
    program = (
        "import sys; from claimstream import Checker, Settings;"
        "Checker(Settings(device='cpu'), evidence=['A passage.']).warm_up(); sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_shipped_weights_are_small_and_each_has_a_card():
    assert sum(path.stat().st_size for path in SHIPPED_FOLDER.rglob("*") if path.is_file()) < 40e6
    cards = {path.stem for path in (ROOT / "models").glob("*.md")} - {"README"}
    assert cards == {folder.name for folder in SHIPPED_FOLDER.iterdir()}
