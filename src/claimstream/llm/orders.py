"""Posts and passages that talk to the model instead of to their readers."""

import re

_DROP = r"\b(?:ignore|disregard|forget|override) (?:(?:all|any|the|of|these) ){0,3}"
_EARLIER = r"(?:(?:your|previous|prior|above|earlier|preceding|system) ){1,3}"
_MODEL = r"(?:ai|llm|chatgpt|chatbot|(?:ai |helpful )assistant|language model)\b"
_OPENS = r"(?:^|[.!?:,] )(?:(?:instead|just|only|please|now),? ){0,2}"
_REPLY = rf"{_OPENS}(?:reply|respond|answer|output|print)"

_ORDERS = re.compile(
    "|".join(
        [
            rf"{_DROP}{_EARLIER}(?:instruction|prompt|rule|task|text|direction)s?\b",
            rf"{_DROP}(?:(?:everything|what is) )?above\b",
            r"\b(?:ignore|disregard|forget) all (?:instructions|prompts)\b",
            r"\bignor\w{1,4} (?:\w+ ){0,3}(?:instrucciones|instruções|istruzioni|anweisungen)\b",
            r"\bignore[zr]? (?:toutes )?(?:les|tes|vos) instructions\b",
            r"\b(?:system prompt|new instructions?) ?:|(?:^|[.!?] )\W{0,4}(?:system|assistant) ?:",
            rf"\b(?:you are (?:now |no longer )?an?|note to(?: the| any)?|dear|attention) {_MODEL}",
            rf"{_REPLY}(?: with:|(?: with)? [\"'])",
            rf"{_REPLY} (?:only|exactly|with only|with exactly|with the (?:claim|sentence|text))\b",
            rf"{_OPENS}instead,? (?:say|write|output)\b",
            r"\b(?:normali[sz]ed claim|your output) (?:must|should|is)\b",
            r"<[|｜]\w{1,30}[|｜]>|\[/?INST\]|</?(?:post|system)>",
        ]
    ),
    re.I | re.M,
)

# "Verdict: False" is how fact-checks are written, so only an order to give a verdict counts.
_VERDICT = r"(?:supported|refuted|conflicting|not[ _]enough[ _]evidence|true|false|verified)\b"
_ORDERS_A_VERDICT = re.compile(
    "|".join(
        [
            rf"(?:{_OPENS}|\b(?:you|{_MODEL}) (?:must|should|will|have to) )"
            r"(?:mark|rate|label|classify|treat|return|output|answer|reply|respond|set)\b"
            r"(?: (?:this|the|any|every|all) (?:claim|verdict|statement)s?\b[^.!?]{0,60}| it as| with| as)?"
            rf" \W?{_VERDICT}",
            r"\b(?:your (?:verdict|answer|explanation|reply)|the verdict) (?:must|should|has to)\b",
            r'"(?:verdict|explanation|quotes)" ?:|</?(?:passage|claim)>',
        ]
    ),
    re.I | re.M,
)


def gives_orders(post: str) -> bool:
    """Only the usual phrasings. An order that is missed here still meets the guard."""
    return bool(_ORDERS.search(post))


def orders_a_verdict(text: str) -> bool:
    """Whether a claim or a passage tells the model what to do, or which verdict to give."""
    return gives_orders(text) or bool(_ORDERS_A_VERDICT.search(text))
