"""Stage: find published fact-checks of a claim, and apply their ratings. Start at `matcher.py`."""
