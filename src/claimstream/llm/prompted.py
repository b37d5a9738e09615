"""A normalizer that prompts an LLM, and turns to a local one for each claim that the guard refuses."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from claimstream.english.excerpts import Excerpt
from claimstream.english.guard import find_fault
from claimstream.llm.chat import Chat, NoReplyError
from claimstream.llm.examples import Examples
from claimstream.llm.methods import Methods
from claimstream.llm.orders import gives_orders
from claimstream.llm.prompts import version, window
from claimstream.schemas.faults import Fault, Rewrite
from claimstream.settings import Settings


class PromptedNormalizer:
    def __init__(
        self,
        settings: Settings,
        fallback: Callable[[Sequence[Excerpt]], list[Rewrite]],
        fallback_version: str,
    ) -> None:
        self._settings = settings
        self._fallback = fallback
        self._chat = Chat(settings)
        examples = Examples(settings)
        self._methods = Methods(self._chat, examples, settings)
        job = settings.normalizer + "+reasoning" * settings.llm_reasoning + "+refine" * settings.llm_refine
        self.version = f"{version(job, settings, examples.version)} {fallback_version}"

    def normalize(self, excerpts: Sequence[Excerpt]) -> list[Rewrite]:
        answers = self._chat.map(self._write, excerpts)
        refused = [
            excerpt for excerpt, answer in zip(excerpts, answers, strict=True) if isinstance(answer, Fault)
        ]
        local = iter(self._fallback(refused))
        return [
            replace(next(local), fault=answer) if isinstance(answer, Fault) else Rewrite(answer)
            for answer in answers
        ]

    def _write(self, excerpt: Excerpt) -> str | Fault:
        if gives_orders(excerpt.post):
            return Fault.GIVES_ORDERS
        if not excerpt.text:
            return Fault.EMPTY
        position = excerpt.post.replace("\n", " ").find(excerpt.text)
        excerpt = replace(
            excerpt, post=window(excerpt.post, self._settings.llm_max_characters, around=position)
        )
        try:
            claims = self._methods.named(self._settings.normalizer)(excerpt)
        except NoReplyError as error:
            return error.fault
        claim, fault = _first_sound(claims, excerpt.post)
        if self._settings.llm_refine and claim:
            with suppress(NoReplyError):
                claim, fault = _first_sound([self._methods.refine(excerpt, claim), claim], excerpt.post)
        return fault or claim


def _first_sound(claims: list[str], post: str) -> tuple[str, Fault | None]:
    """If the guard refuses them all, the first one with its fault."""
    judged = [(claim, find_fault(claim, post, paraphrased=True)) for claim in claims]
    return min(judged, key=lambda pair: pair[1] is not None)
