"""A normalizer that prompts an LLM, and turns to a local one for each claim that the guard refuses."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from claimstream.models.guard import find_fault
from claimstream.models.llm.chat import Chat, NoReplyError
from claimstream.models.llm.examples import Examples
from claimstream.models.llm.methods import Methods
from claimstream.models.llm.orders import gives_orders
from claimstream.models.llm.prompts import version, window
from claimstream.models.normalizer import Draft, Normalizer, Wording
from claimstream.schemas.faults import Fault
from claimstream.settings import Settings


class PromptedNormalizer:
    def __init__(self, settings: Settings, fallback: Normalizer) -> None:
        self._settings = settings
        self._fallback = fallback
        self._chat = Chat(settings)
        examples = Examples(settings)
        self._methods = Methods(self._chat, examples, settings)
        job = settings.normalizer + "+reasoning" * settings.llm_reasoning + "+refine" * settings.llm_refine
        self.version = f"{version(job, settings, examples.version)} {fallback.version}"

    def normalize(self, drafts: Sequence[Draft]) -> list[Wording]:
        answers = self._chat.map(self._write, drafts)
        refused = [draft for draft, answer in zip(drafts, answers, strict=True) if isinstance(answer, Fault)]
        local = iter(self._fallback.normalize(refused))
        return [
            replace(next(local), fault=answer) if isinstance(answer, Fault) else Wording(answer)
            for answer in answers
        ]

    def _write(self, draft: Draft) -> str | Fault:
        if gives_orders(draft.post):
            return Fault.GIVES_ORDERS
        if not draft.excerpt:
            return Fault.EMPTY
        position = draft.post.replace("\n", " ").find(draft.excerpt)
        draft = replace(draft, post=window(draft.post, self._settings.llm_max_characters, around=position))
        try:
            claims = self._methods.named(self._settings.normalizer)(draft)
        except NoReplyError as error:
            return error.fault
        claim, fault = _first_sound(claims, draft.post)
        if self._settings.llm_refine and claim:
            with suppress(NoReplyError):
                claim, fault = _first_sound([self._methods.refine(draft, claim), claim], draft.post)
        return fault or claim


def _first_sound(claims: list[str], post: str) -> tuple[str, Fault | None]:
    """If the guard refuses them all, the first one with its fault."""
    judged = [(claim, find_fault(claim, post, paraphrased=True)) for claim in claims]
    return min(judged, key=lambda pair: pair[1] is not None)
