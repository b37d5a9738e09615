import io
from typing import Literal

from pydantic import BaseModel, Field, field_validator

DateOrder = Literal["dmy", "mdy"]


class InputSettings(BaseModel):
    """Reading files, and limits on input"""

    encoding: str = Field(
        "utf-8", description="The encoding of text files that have no byte order mark, such as `cp1252`."
    )
    date_order: DateOrder | None = Field(
        None,
        description="Whether 01/02/2024 is day first (`dmy`) or month first (`mdy`). "
        "Without it, the file's other dates must settle the question.",
    )
    max_post_characters: int = Field(100_000, gt=0, description="A longer post is rejected.")
    max_record_bytes: int = Field(8 * 2**20, gt=0, description="A longer record, line or frame is rejected.")
    max_record_depth: int = Field(
        100, gt=0, le=500, description="A JSON record that is nested more deeply is rejected."
    )
    max_workbook_bytes: int = Field(
        2**30,
        gt=0,
        description="An xlsx file that unpacks to more is refused, as its text is held in memory.",
    )
    max_expansion: int = Field(
        200,
        gt=0,
        description="A Parquet, xlsx, zstd, xz or bzip2 file that unpacks to more than this many times "
        "its size is refused, unless it stays under 32 MiB (Parquet and xlsx) or 256 MiB.",
    )

    @field_validator("encoding")
    @classmethod
    def _names_an_encoding(cls, name: str) -> str:
        try:
            io.TextIOWrapper(io.BytesIO(), encoding=name)
        except LookupError:
            raise ValueError(f"{name} is not an encoding. Try utf-8, cp1252 or utf-16.") from None
        return name
