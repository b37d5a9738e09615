"""Queries for pages, commands and exports. None of them writes."""
