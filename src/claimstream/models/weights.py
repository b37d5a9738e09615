"""From a model's name to its files: a hub name, a folder in the hub's layout, or a trained folder."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from claimstream.errors import UnavailableError, UsageError
from claimstream.monitoring.logs import get_logger
from claimstream.schemas.manifest import Manifest, Stage
from claimstream.schemas.values import digest
from claimstream.settings.profiles import SHIPPED

MANIFEST_FILE = "model.json"
TRAINED_FILE = "weights.safetensors"
SHIPPED_FOLDER = Path(__file__).with_name("shipped")
# Pickled weights are never fetched, and nor are the hub's own exports.
_HUB_FILES = ["*.json", "*.txt", "*.model", "*model*.safetensors"]
_HUB_EXPORTS = ["onnx/*", "openvino/*"]
_NEED_TRAINING = (Stage.SKIMMING, Stage.DETECTION, Stage.EXTRACTION, Stage.STANCE, Stage.TAGGING)

log = get_logger(__name__)


@dataclass(frozen=True, eq=False)
class Weights:
    """A base model's folder and, once trained, the file of adapters and heads that goes on top of it."""

    name: str
    manifest: Manifest
    base: Path
    trained: Path | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def base_revision(self) -> str:
        """The hub's commit or, for a folder, a digest of its files."""
        if self.base.parent.name == "snapshots":
            return self.base.name
        return digest(*(file_digest(path) for path in sorted(self.base.iterdir()) if path.is_file()))

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever the network's outputs could."""
        trained = file_digest(self.trained) if self.trained else ""
        manifest = self.manifest
        layers = [str(manifest.layers)] if manifest.layers else []
        return digest(manifest.stage, str(manifest.max_tokens), self.base_revision, trained, *layers)

    @property
    def version(self) -> str:
        base = f"{Path(self.manifest.base).name}@{self.base_revision[:7]}"
        return f"{base}+{digest(self.fingerprint, self.manifest.as_json())[:7]}" if self.trained else base

    def threshold(self, setting: float | None = None, *, default: float) -> float:
        """The user's threshold, or else the one fitted in training, or else the default."""
        return next(value for value in (setting, self.manifest.threshold, default) if value is not None)

    @property
    def config(self) -> dict[str, Any]:
        return dict(json.loads((self.base / "config.json").read_bytes()))


def find_weights(stage: Stage, name: str) -> Weights:
    folder = (
        SHIPPED_FOLDER / name.removeprefix(SHIPPED) if name.startswith(SHIPPED) else Path(name).expanduser()
    )
    if not (folder / MANIFEST_FILE).is_file():
        if stage in _NEED_TRAINING:
            raise UsageError(
                f"{name} is not a folder of trained weights. Make one with `claimstream train {stage}`."
            )
        return Weights(name, Manifest(stage=stage, base=name), find_base(name))

    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST_FILE).read_bytes())
    except ValidationError as error:
        fault = error.errors()[0]
        raise UsageError(f"{folder / MANIFEST_FILE} cannot be used: {fault['loc']}: {fault['msg']}") from None
    if manifest.stage is not stage:
        raise UsageError(f"{name} was trained for {manifest.stage}, not for {stage}.")
    weights = Weights(name, manifest, find_base(manifest.base), folder / TRAINED_FILE)
    if manifest.base_revision not in (None, weights.base_revision):
        log.warning(
            "The base model has changed since training", model=name, trained_on=manifest.base_revision
        )
    return weights


def find_base(name: str) -> Path:
    """A base model's folder. The hub is asked only for a model that is not yet on this machine."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        if folder.is_absolute() or name.startswith("."):
            raise UsageError(f"The model folder {name} does not exist.")
        folder = _cached(name) or _download(name)
    if not _is_whole(folder):
        raise UsageError(
            f"{name} needs a config.json, a tokenizer and safetensors weights. Pickles are not loaded."
        )
    return folder


def _is_whole(folder: Path) -> bool:
    return all(any(folder.glob(pattern)) for pattern in ("config.json", "token*.json", "*.safetensors"))


def _cached(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json")
    except ValueError:
        raise UsageError(
            f"{name!r} is neither a folder nor a hub name such as google/flan-t5-small."
        ) from None
    return Path(config).parent if isinstance(config, str) and _is_whole(Path(config).parent) else None


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import RepositoryNotFoundError

    log.info("Downloading", model=name)
    try:
        return Path(snapshot_download(name, allow_patterns=_HUB_FILES, ignore_patterns=_HUB_EXPORTS))
    except RepositoryNotFoundError:
        raise UsageError(
            f"There is no folder or public hub model named {name}. Check the spelling."
        ) from None
    except Exception as error:  # the hub's client lets its HTTP library's errors through
        raise UnavailableError(
            f"{name} is not on this machine, and the model hub cannot supply it ({type(error).__name__}). "
            "Check the network and run the command again, or set the model's setting to a folder."
        ) from error


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
