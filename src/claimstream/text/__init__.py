"""Plain-text work that needs no model."""
