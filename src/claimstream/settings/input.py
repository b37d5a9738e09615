from pydantic import BaseModel, Field


class InputSettings(BaseModel):
    """Limits on input"""

    max_post_characters: int = Field(100_000, gt=0, description="A longer post is rejected.")
    max_record_bytes: int = Field(8 * 2**20, gt=0, description="A longer record, line or frame is rejected.")
