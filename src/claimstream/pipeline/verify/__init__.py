"""Stage: judge a claim by its passages. Start at `verifier.py`, which ends in `decision.py`."""
