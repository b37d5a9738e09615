from pydantic import BaseModel, Field


class NarrativeSettings(BaseModel):
    """Narratives"""

    narrative_likeness: float = Field(
        0.48,
        gt=0,
        le=1,
        description="How similar a new claim must be to a narrative's first claims to join it. "
        "Raise it for narrower narratives. Claims that have joined stay where they are.",
    )
    recent_narratives: int = Field(
        20_000,
        gt=0,
        description="How many narratives a worker keeps in memory (6 kB each). "
        "New claims can join only these, the most recently active.",
    )
