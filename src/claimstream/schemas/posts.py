from datetime import date

from pydantic import Field, field_validator

from claimstream.schemas.values import Text, Time, Value, digest


class Post(Value):
    """One message from a source. A time with no zone is taken as UTC."""

    id: Text = Field(min_length=1)
    text: Text
    source: Text | None = None
    created_at: Time | None = None
    author: Text | None = None
    url: Text | None = None
    platform: Text | None = Field(None, description="The network that issued the id, such as `bluesky`.")
    as_of: date | None = Field(None, description="Use only evidence that was published by this day.")
    context: Text | None = Field(None, description="The text of the post that this one answers or quotes.")
    context_id: Text | None = Field(None, description="That post's id, by which its stored text is found.")

    @field_validator("context", "context_id", mode="before")
    @classmethod
    def _only_text_is_context(cls, value: object) -> object:
        return value if isinstance(value, str) and value.strip() else None

    @field_validator("id", mode="before")
    @classmethod
    def _whole_numbers_become_text(cls, value: object) -> object:
        # Floats stay refused: a 19-digit id has lost digits by the time it is one.
        return str(value) if type(value) is int else value

    @property
    def key(self) -> str:
        """What makes two posts the same post. Only a platform's ids are trusted to be unique."""
        return platform_key(self.platform, self.id) if self.platform else digest("row", self.id, self.text)

    @property
    def copy_key(self) -> str:
        """Equal for posts with exactly the same text and context, whichever models and rules read them."""
        return digest("copy", self.text, self.context or "")


def platform_key(platform: str, post_id: str) -> str:
    """The key on which an archive, a stream and a delete of one post meet."""
    return digest("platform", platform, post_id)


def account_key(author: str) -> str:
    """Tells accounts apart without holding their names."""
    return digest("account", author)
