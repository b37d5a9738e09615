"""Joining claims that tell one story. docs/narratives.md describes it."""
