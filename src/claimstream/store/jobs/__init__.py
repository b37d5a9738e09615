"""The ledger's jobs: searches for the claims that new evidence bears on, rechecks and second opinions."""
