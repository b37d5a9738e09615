"""What an export rests on, so that it can be cited and repeated."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from claimstream.exports.results import Contents
from claimstream.exports.writers import as_text
from claimstream.monitoring.logs import without_secrets
from claimstream.settings.claims import ClaimSettings
from claimstream.settings.evidence import EvidenceSettings
from claimstream.settings.input import InputSettings
from claimstream.settings.models import ModelSettings
from claimstream.store.database import Database
from claimstream.store.evidence.origins import list_origins
from claimstream.store.ledger.summary import read_summary

_PACKAGES = ("claimstream", "torch", "transformers", "sentence-transformers", "onnxruntime")
_NO_LONGER_USED = {"ctranslate2": None}  # programs may read the keys of an earlier release
# The settings that bear on a result. A manifest gets published, so secrets and addresses are left out.
_SETTINGS = {
    name
    for group in (ModelSettings, EvidenceSettings, ClaimSettings, InputSettings)
    for name in group.model_fields
    if not name.endswith(("_url", "_token", "_key", "_hosts", "_cache"))
}


def manifest(database: Database, request: Mapping[str, object], contents: Contents, sha256: str) -> str:
    """`request` is what was asked for, and `sha256` the digest of what was written."""
    summary = read_summary(database)
    record = {
        "created_at": datetime.now(UTC).replace(microsecond=0),
        **request,
        "sha256": sha256,
        "rows": contents.rows,
        "statuses": contents.statuses,
        "versions": [
            {**dict(versions), "results": count} for versions, count in contents.versions.most_common()
        ],
        "evidence": [
            {
                "name": _public(origin.name),
                **origin.model_dump(include={"passages", "fact_checks", "added_at"}),
            }
            for origin in list_origins(database)
        ],
        "ledger": summary.model_dump(include={"accepted", "rejected", "sampled_out", "gaps", "pruned"}),
        "settings": database.settings.model_dump(mode="json", include=_SETTINGS)
        | asdict(database.settings.models),
        "packages": {name: version(name) for name in _PACKAGES} | _NO_LONGER_USED,
    }
    return json.dumps(record, indent=2, default=as_text) + "\n"


def describe_file(path: Path) -> Mapping[str, str]:
    with path.open("rb") as file:
        return {"name": path.name, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def _public(origin: str) -> str:
    return without_secrets(origin) if "://" in origin else Path(origin).name
