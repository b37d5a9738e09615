"""Which narrative each claim is in, and what reviewers do about that."""
