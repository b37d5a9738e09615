"""An output while it is written. A claim mostly copies its prompt, so its next tokens can be guessed.

A step reads all the weights from memory, so checking a few guesses costs little more than writing one token.
A guess is kept only if it is the model's own choice, so guessing saves steps and changes no choice.
"""

import math
from dataclasses import dataclass, field

from claimstream.models.backends.protocols import Floats, Written

MOST_GUESSES = 3
_MATCHED_TOKENS = 3


@dataclass
class Draft:
    prompt: list[int]
    start: int
    end: int
    max_tokens: int
    least_probability: float
    tokens: list[int] = field(default_factory=list)
    log_probability: float = 0

    @property
    def is_finished(self) -> bool:
        is_hopeless = math.exp(self.log_probability) < self.least_probability
        return is_hopeless or self.tokens[-1:] == [self.end] or len(self.tokens) >= self.max_tokens

    @property
    def written(self) -> Written:
        return Written(self.tokens, self.log_probability)

    def next_inputs(self) -> list[int]:
        """The last token, and then what follows the output's last few tokens in the prompt."""
        if not self.tokens:
            return [self.start]
        ends = [at + 1 for at, token in enumerate(self.prompt) if token == self.tokens[-1]]
        for size in range(_MATCHED_TOKENS, 0, -1):
            for end in ends:
                if self.prompt[:end][-size:] == self.tokens[-size:]:
                    return self.prompt[end - 1 : end + MOST_GUESSES]
        return self.tokens[-1:]

    def advance(self, inputs: list[int], log_probabilities: Floats) -> int:
        """Add the likeliest token after each input, up to the first wrong guess. Returns how many."""
        for count, row in enumerate(log_probabilities, 1):
            self.tokens.append(best := int(row.argmax()))
            self.log_probability += float(row[best])
            if self.is_finished or inputs[count : count + 1] != [best]:
                break
        return count
