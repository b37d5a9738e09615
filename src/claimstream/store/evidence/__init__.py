"""Passages and fact-checks, and the files and URLs that they came from."""
