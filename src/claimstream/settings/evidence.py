from typing import Literal

from pydantic import BaseModel, Field


class EvidenceSettings(BaseModel):
    """Evidence"""

    retriever: Literal["dense", "bm25", "fused"] = Field(
        "fused", description="How passages are found: by meaning, by words, or by both."
    )
