"""Passages and fact-checks: adding them, keeping them current, and finding those that bear on a claim."""
