"""Structured logs on standard error that can't leak applicant data."""

import logging
import sys
import threading
import time
import traceback
from collections.abc import Hashable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import structlog
from structlog.typing import EventDict, Processor

log: structlog.stdlib.BoundLogger = structlog.get_logger("loandesk")
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)  # of the request being served


class LineLimit:
    """So many lines a minute for each subject. The subjects must be few."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._lock = threading.Lock()
        self._minutes: dict[Hashable, tuple[float, int]] = {}  # when it ends, and its lines so far

    def admits(self, subject: Hashable) -> bool:
        with self._lock:
            ends_at, lines = self._minutes.get(subject, (0, 0))
            if time.monotonic() >= ends_at:
                ends_at, lines = time.monotonic() + 60, 0
            self._minutes[subject] = ends_at, lines + 1
        return lines < self._per_minute


def _with_request_id(_logger: Any, _method: str, event: EventDict) -> EventDict:
    if serving := request_id.get():
        event["request_id"] = serving
    return event


def _exception_without_message(_logger: Any, _method: str, event: EventDict) -> EventDict:
    """An exception's message may quote its input, so only its type and place are kept."""
    info = event.pop("exc_info", None)
    error = sys.exc_info()[1] if info is True else info[1] if isinstance(info, tuple) else info
    if isinstance(error, BaseException):
        frames = traceback.extract_tb(error.__traceback__)[-8:]
        event["error"] = type(error).__name__
        event["at"] = [f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in frames]
    return event


def _without_error_messages(record: logging.LogRecord) -> bool:
    """The same, for an exception that a library puts into its own sentence."""
    if isinstance(record.args, tuple):
        record.args = tuple(
            type(part).__name__ if isinstance(part, BaseException) else part for part in record.args
        )
    return True


def configure_logs(level: str) -> None:
    shared: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        _with_request_id,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        _exception_without_message,
    ]
    render = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[*shared, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=lambda *_: structlog.WriteLogger(sys.stderr),
    )
    handler = logging.StreamHandler()
    handler.addFilter(_without_error_messages)
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=shared))
    # Libraries log URLs, SQL parameters and request bodies at their lower levels.
    logging.basicConfig(
        handlers=[handler], level=max(logging.WARNING, getattr(logging, level.upper())), force=True
    )
    logging.captureWarnings(True)
