from typing import Literal

from pydantic import BaseModel, Field


class ModelSettings(BaseModel):
    """Models"""

    profile: Literal["fast", "accurate", "reference"] = Field(
        "fast", description="The set of models and depths."
    )
    device: str = Field(
        "auto", pattern=r"^(auto|cpu|cuda(:\d+)?)$", description="`auto`, `cpu`, `cuda` or `cuda:N`."
    )
    threads: int | None = Field(
        None, gt=0, description="CPU threads for the models. The default is every core."
    )

    @property
    def embedder_name(self) -> str:
        return "sentence-transformers/all-MiniLM-L6-v2"
