"""Logs on standard error: a JSON object a line, or plain text on a terminal."""

import logging
import sys

import structlog
from structlog.typing import Processor

from grader.wiring.settings import Settings


def configure_logs(settings: Settings) -> None:
    shared: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    terminal = sys.stderr.isatty()
    as_text = settings.log_format == "text" or (settings.log_format is None and terminal)
    renderer = structlog.dev.ConsoleRenderer(colors=terminal) if as_text else structlog.processors.JSONRenderer()
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=shared))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    # On a terminal, a line for each job would soon scroll the site's address away.
    logging.getLogger("grader").setLevel((settings.log_level or ("warning" if terminal else "info")).upper())
