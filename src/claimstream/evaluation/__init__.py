"""Scores for each stage, taken through the code that serves it."""
