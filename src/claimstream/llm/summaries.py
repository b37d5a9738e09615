"""Gold evidence in a few sentences, as the verification paper gave it to its reranker."""

from collections.abc import Sequence

from claimstream.english.guard import find_invention
from claimstream.english.words import content_words
from claimstream.llm.chat import Chat, NoReplyError
from claimstream.llm.orders import gives_orders
from claimstream.llm.prompts import conversation, prompt, window
from claimstream.llm.replies import read_text
from claimstream.settings import Settings

_LEAST_SHARE_FROM_EVIDENCE = 0.5


def summarize_evidence(claims: Sequence[tuple[str, Sequence[str]]], settings: Settings) -> list[str | None]:
    """A summary for each claim and its passages. None where it is cut off, or says what they do not."""
    chat = Chat(settings)

    def summarize(case: tuple[str, str]) -> str | None:
        claim, evidence = case
        if not evidence.strip() or gives_orders(f"{claim}\n{evidence}"):
            return None
        try:
            summary = read_text(chat.reply(conversation(prompt("summarize", claim=claim, evidence=evidence))))
        except NoReplyError:
            return None
        meaning = content_words(summary)
        is_related = len(meaning & content_words(evidence)) > _LEAST_SHARE_FROM_EVIDENCE * len(meaning)
        return " ".join(summary.split()) if is_related and not find_invention(summary, evidence) else None

    limit = settings.llm_max_characters
    return chat.map(summarize, [(claim, window("\n".join(passages), limit)) for claim, passages in claims])
