"""Claims, their verdicts, and reviewers' changes to both."""
