from pydantic import BaseModel, Field


class NarrativeSettings(BaseModel):
    """Narratives"""

    narrative_likeness: float = Field(
        0.48,
        gt=0,
        le=1,
        description="How like a narrative's first claims a new one must be to join it. "
        "Raise it for narrower narratives. Claims that have joined stay where they are.",
    )
    recent_narratives: int = Field(
        20_000,
        gt=0,
        description="How many narratives a worker holds, at about 6 kB each, for new claims to join. "
        "One that has gained no claim for longest makes room, and only its own claims add to it after that.",
    )
