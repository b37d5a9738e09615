"""Stage: join each mention to the claim that it makes. Start at `grouper.py`."""
