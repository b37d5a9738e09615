from pydantic import BaseModel


class SourceSettings(BaseModel):
    """Live sources"""
