"""Every rule that knows English, as pure functions."""

# Raise this when a rule gives another answer. It is part of each result's `versions`, so stored verdicts
# then count as out of date, and `claimstream recheck` judges them again.
VERSION = 6
