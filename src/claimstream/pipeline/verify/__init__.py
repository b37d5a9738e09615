"""Stage: judge a claim by its passages. Start at `verifier.py`; `decision.py` gives the verdict."""
