"""Structured logs on standard error. They name posts by id and count, and never hold text or passwords."""

import logging
import re
import sys
import traceback
from pathlib import Path

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from claimstream.errors import ClaimstreamError
from claimstream.settings import Settings

_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)[^\s/]*@")
_SECRET_PARAMETER = re.compile(r"((?:password|token|secret|api_?key)=)[^\s&'\"]+", re.IGNORECASE)


def get_logger(name: str) -> structlog.stdlib.BoundLogger:
    """Use as `log.warning("Source stalled", source=name)`. It writes through the standard `logging`."""
    logger: structlog.stdlib.BoundLogger = structlog.wrap_logger(
        logging.getLogger(name),
        processors=[structlog.stdlib.filter_by_level, _as_record],
        wrapper_class=structlog.stdlib.BoundLogger,
    )
    return logger


def configure_logs(settings: Settings) -> None:
    """Send our logs, and other libraries' warnings, through the same filters."""
    readable = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    renderer: Processor = (
        structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), repr_native_str=True, sort_keys=False)
        if readable
        else structlog.processors.JSONRenderer()
    )
    handler = _StandardError()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[
                _merge_fields,
                structlog.stdlib.add_log_level,
                structlog.processors.TimeStamper(fmt="%H:%M:%S" if readable else "iso", utc=not readable),
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                _describe_exception,
                _hide_secrets,
                renderer,
            ]
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("claimstream").setLevel(settings.log_level.upper())


def describe_error(error: BaseException) -> str:
    """Our own errors in full; any other by its type and place, as its message may quote a post."""
    if isinstance(error, ClaimstreamError):
        return str(error)
    frames = reversed(traceback.extract_tb(error.__traceback__)[-4:])
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__} at {places}" if places else type(error).__name__


def without_secrets(text: str) -> str:
    return _SECRET_PARAMETER.sub(r"\1***", _URL_PASSWORD.sub(r"\1***@", text))


class _StandardError(logging.Handler):
    """Looks the stream up for each line, because a progress bar swaps it to keep lines above itself."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            sys.stderr.write(self.format(record) + "\n")
        except Exception:
            self.handleError(record)


def _as_record(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    # Nested, because `logging` refuses extras that are called `name`, `module` and the like.
    return {"msg": event.pop("event"), "exc_info": event.pop("exc_info", None), "extra": {"fields": event}}


def _merge_fields(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    return {**event, **getattr(event["_record"], "fields", {})}


def _describe_exception(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    if (raised := event.pop("exc_info", None)) and raised[1]:
        event["error"] = raised[1]
    return {
        name: describe_error(value) if isinstance(value, BaseException) else value
        for name, value in event.items()
    }


def _hide_secrets(_: WrappedLogger, __: str, event: EventDict) -> EventDict:
    return {
        name: value if isinstance(value, int | float | None) else without_secrets(str(value))
        for name, value in event.items()
    }
