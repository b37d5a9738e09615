"""Networks' own records as events. Captures and live sources share these parsers, so their posts meet.

A parser does no I/O. It raises `ValueError` for a record that it cannot use, in words that quote no text.
"""
