"""Measurements. Each runs as `python -m benchmarks.<subject>` and prints what it found."""
