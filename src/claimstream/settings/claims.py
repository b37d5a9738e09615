from pydantic import BaseModel


class ClaimSettings(BaseModel):
    """Claims and fact-checks"""
