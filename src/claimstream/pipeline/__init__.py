"""The stages that `checker.py` calls, in this order. No stage imports another.

clean      strips a post of links and emoji, and detects its language
find/      decides whether the post makes claims, and writes each as one sentence
group/     joins each to a known claim that says the same
reuse      keeps a stored verdict that is still valid
retrieve   searches for passages and fact-checks
match/     gives a claim the rating of a fact-check, if that rated the same claim
verify/    reads the passages. `verify/decision.py` turns the reading into a verdict

So a verdict comes from one of three stages: `reuse`, `match` or `verify`. `recheck` sends stored claims
through the last four again, `affected` finds the claims that new evidence could change, and
`second_opinion/` has an LLM read a claim's passages. The other modules are shared by the stages.

To add a stage, write a class that takes and returns the types of `values.py`, and call it in `checker.py`.
List it in `Checker._stages`, with a `warm_up` and a `version` that changes whenever its answers could, or
stored verdicts will be reused past it. Then name it in the import contract in `pyproject.toml`.
"""
