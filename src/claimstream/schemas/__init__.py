"""Frozen values that pass between the layers. Nothing here does I/O."""
