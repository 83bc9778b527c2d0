"""Finds a sum's period when punctuation sets the two apart."""

import re
from collections.abc import Sequence
from dataclasses import replace

from loandesk.reading.intake_chat.figures import PERIOD, MessageFigure, period_in
from loandesk.reading.intake_chat.text import Message
from loandesk.reading.sentences import Span

_NEXT = re.compile(rf" ?[,.(-] ?(?:(?:that'?s|that is|it'?s|it is) )?{PERIOD.pattern} ?(?:[,.;!)\n]|$)")
_EARLIER = re.compile(rf"{PERIOD.pattern} ?[,)-] ?(?:(?:about|around|it'?s) )?$")
_REACH = 40


def with_periods(text: Message, figures: Sequence[MessageFigure]) -> list[MessageFigure]:
    """As in "50,000 (per month)" and "I get paid monthly, 5,000"."""
    completed, used_to = [], 0  # a period belongs to one figure only
    for figure in figures:
        found = None
        if figure.kind == "number" and not figure.period:
            found = _NEXT.match(text.lower, figure.span.end) or _said_earlier(text, figure.span, used_to)
        completed.append(replace(figure, period=period_in(found[0])) if found else figure)
        used_to = max(figure.span.end, found.end() if found else 0)
    return completed


def _said_earlier(text: Message, span: Span, used_to: int) -> re.Match[str] | None:
    earlier = text.clause_before(span)
    has_own_words = text[Span(span.end, text.clause(span).end)].strip()
    if earlier is None or earlier.start < used_to or has_own_words:
        return None
    return _EARLIER.search(text.lower, max(earlier.start, span.start - _REACH), span.start)
