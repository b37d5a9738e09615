"""The normalization paper's ways of prompting for a claim. Each gives its attempts, best first."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from claimstream.english.excerpts import Excerpt
from claimstream.english.sentences import split_sentences
from claimstream.english.words import content_words
from claimstream.llm.chat import Chat, NoReplyError
from claimstream.llm.examples import Example, Examples
from claimstream.llm.prompts import conversation, prompt
from claimstream.llm.replies import read_claim, read_scored, read_text
from claimstream.settings import Settings

_CONTEXT_SENTENCES = 2
# Claimify makes a call for each sentence, so a long post's are limited to those most like its best excerpt.
_MOST_SENTENCES = 6
_LEAST_SCORE = 7


class Methods:
    def __init__(self, chat: Chat, examples: Examples, settings: Settings) -> None:
        self._chat = chat
        self._examples = examples
        self._reasons = settings.llm_reasoning

    def named(self, name: str) -> Callable[[Excerpt], list[str]]:
        return {
            "zero_shot": self.zero_shot,
            "few_shot": self.few_shot,
            "keyword_few_shot": self.keyword_few_shot,
            "claimify": self.claimify,
            "subclaims": self.subclaims,
            "multi_prompt": self.multi_prompt,
        }[name]

    def zero_shot(self, excerpt: Excerpt) -> list[str]:
        return [self._write("claim", post=excerpt.post)]

    def few_shot(self, excerpt: Excerpt) -> list[str]:
        return [self._write("claim", self._examples.first(excerpt.post), post=excerpt.post)]

    def keyword_few_shot(self, excerpt: Excerpt) -> list[str]:
        # The closest example goes last, where a model heeds it most.
        return [self._write("claim", self._examples.closest(excerpt.post)[::-1], post=excerpt.post)]

    def claimify(self, excerpt: Excerpt) -> list[str]:
        """Keep what is verifiable in each sentence, with its references resolved, and choose among those."""
        sentences, wanted = split_sentences(excerpt.post), content_words(excerpt.text)
        ranked = sorted(range(len(sentences)), key=lambda n: -len(wanted & content_words(sentences[n])))
        statements = []
        for number in sorted(ranked[:_MOST_SENTENCES]):
            context = " ".join(
                sentences[max(0, number - _CONTEXT_SENTENCES) : number + _CONTEXT_SENTENCES + 1]
            )
            statement = read_claim(self._ask("verifiable_part", context=context, sentence=sentences[number]))
            if statement.rstrip(".").upper() not in ("", "NONE"):
                statements.append(statement)
        if not statements:
            return [""]
        return [self._write("main_statement", post=excerpt.post, statements="\n".join(statements))]

    def subclaims(self, excerpt: Excerpt) -> list[str]:
        """List and score the post's claims, merge the best, and hold the merger against the post."""
        listed = read_scored(self._ask("subclaims", post=excerpt.post))
        is_scored = any(score is not None for _, score in listed)  # small models leave the scores out
        kept = [text for text, score in listed if not is_scored or (score or 0) >= _LEAST_SCORE]
        if not kept:
            return [""]
        merged = self._write("merge", statements="\n".join(kept)) if len(kept) > 1 else read_claim(kept[0])
        return [self._write("compare", post=excerpt.post, claim=merged), merged]

    def multi_prompt(self, excerpt: Excerpt) -> list[str]:
        """The paper picks by the gold answer. A stream has none, so the claim most like the others leads."""
        claims = [self._write("claim", post=excerpt.post)]
        for variant in ("claim_of_image", "claim_of_sarcasm"):
            with suppress(NoReplyError):
                claims.append(self._write(variant, post=excerpt.post))
        return sorted(claims, key=lambda claim: -sum(_likeness(claim, other) for other in claims))

    def refine(self, excerpt: Excerpt, claim: str) -> str:
        """One round only: the paper found that a second adds length and invented facts."""
        review = read_text(self._ask("score", post=excerpt.post, claim=claim))
        return self._write("revise", post=excerpt.post, claim=claim, review=review)

    def _ask(self, name: str, **texts: str) -> str:
        return self._chat.reply(conversation(prompt(name, **texts)))

    def _write(self, name: str, examples: Sequence[Example] = (), **texts: str) -> str:
        """A step whose reply is a claim."""
        shown = [turn for one in examples for turn in (prompt("claim", post=one.post), one.claim)]
        manner = prompt("reason_then_answer" if self._reasons else "answer")
        reply = self._chat.reply(conversation(*shown, f"{prompt(name, **texts)} {prompt('rules')} {manner}"))
        return read_claim(reply, reasoned=self._reasons)


def _likeness(claim: str, other: str) -> float:
    mine, theirs = content_words(claim), content_words(other)
    return len(mine & theirs) / max(len(mine | theirs), 1)
