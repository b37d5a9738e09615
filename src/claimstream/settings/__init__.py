"""Every setting, in one typed object. Arguments outrank the environment, which outranks the TOML file."""

import os
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from claimstream.errors import UsageError
from claimstream.settings.claims import ClaimSettings
from claimstream.settings.evidence import EvidenceSettings
from claimstream.settings.input import InputSettings
from claimstream.settings.llm import LlmSettings
from claimstream.settings.models import ModelSettings
from claimstream.settings.narratives import NarrativeSettings
from claimstream.settings.sources import SourceSettings
from claimstream.settings.store import StoreSettings
from claimstream.settings.web import WebSettings
from claimstream.settings.workers import WorkerSettings

PREFIX = "CLAIMSTREAM_"
FILE_VARIABLE = f"{PREFIX}CONFIG"
DEFAULT_FILE = Path("claimstream.toml")


class Settings(
    WebSettings,
    SourceSettings,
    InputSettings,
    WorkerSettings,
    NarrativeSettings,
    ClaimSettings,
    EvidenceSettings,
    LlmSettings,
    ModelSettings,
    StoreSettings,
    BaseSettings,
):
    """Reads `CLAIMSTREAM_*` variables, and `claimstream.toml` or the file that `CLAIMSTREAM_CONFIG` names."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, frozen=True, extra="forbid", allow_inf_nan=False
    )

    def __init__(self, **values: Any) -> None:
        variables = [name.upper() for name in os.environ if name.upper().startswith(PREFIX)]
        _refuse_unknown(
            variables, [FILE_VARIABLE, *(PREFIX + name.upper() for name in Settings.model_fields)]
        )
        _refuse_unknown(values, Settings.model_fields)
        try:
            super().__init__(**values)
        except ValidationError as error:
            # pydantic's own text quotes the value, which may hold a password.
            faults = (
                f"{PREFIX}{str(fault['loc'][0]).upper()}: {fault['msg']}" if fault["loc"] else fault["msg"]
                for fault in error.errors()
            )
            raise UsageError("; ".join(faults).replace("Value error, ", "")) from None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, InitSettingsSource(settings_cls, _read_file())


def _read_file() -> dict[str, Any]:
    named = os.environ.get(FILE_VARIABLE)
    if not named and not DEFAULT_FILE.exists():
        return {}
    path = Path(named or DEFAULT_FILE)
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(f"Cannot read the settings file {path}: {error}") from error
    values = {name.lower().replace("-", "_"): value for name, value in table.items()}
    _refuse_unknown(values, Settings.model_fields, f" in {path}")
    return values


def _refuse_unknown(names: Iterable[str], known: Iterable[str], where: str = "") -> None:
    known = list(known)
    for name in names:
        if name not in known:
            close = get_close_matches(name, known, n=1)
            hint = f"Did you mean {close[0]}?" if close else "docs/settings.md lists them all."
            raise UsageError(f"{name}{where} is not a setting. {hint}")
