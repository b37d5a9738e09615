"""Errors that reach the user. Each message names the value at fault and the next step."""


class ClaimstreamError(Exception):
    """A failure that its message explains in full, so no traceback is shown."""

    exit_code = 1


class UsageError(ClaimstreamError):
    """A wrong call or setting."""

    exit_code = 2


class InputError(UsageError):
    """Input that cannot be used at all. One bad row is a reject instead."""


class UnavailableError(ClaimstreamError):
    """The database, the broker, the hub or a source cannot be reached. Trying again later may work."""
