"""Decides which field each figure of a message belongs to."""

import re
from collections.abc import Sequence

from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.cues import OTHER
from loandesk.reading.intake_chat.figures import MessageFigure
from loandesk.reading.intake_chat.placing.durations import target_of_duration
from loandesk.reading.intake_chat.placing.numbers import target_of_number
from loandesk.reading.intake_chat.placing.periods import with_periods
from loandesk.reading.intake_chat.placing.placed import WITHDRAWN, Placed, fits
from loandesk.reading.intake_chat.placing.unlabelled import implied_target
from loandesk.reading.intake_chat.text import Message
from loandesk.reading.sentences import Span

__all__ = ["Placed", "fits", "place"]

_WITHDRAWING = re.compile(
    r"(?:\b(?:not|instead of|rather than|i said)|n't)(?: earn| make| pay| need| want| have)?(?: an?)? ?$"
)
_AGE = re.compile(r"\b(?:i'?m|i am|aged?(?: is|:)?) $")
_REACH = 120


def place(text: Message, figures: Sequence[MessageFigure], answers: Answers) -> list[Placed]:
    placed: list[Placed] = []
    figures = with_periods(text, figures)
    used_to = 0  # a word labels one figure only
    for figure, following in zip(figures, [*figures[1:], None], strict=False):
        clause, span, last = text.clause(figure.span), figure.span, placed[-1] if placed else None
        end = min(clause.end, following.span.start if following else clause.end)
        before = text[Span(max(clause.start, used_to, span.start - _REACH), span.start)]
        one = Placed(figure, None, before, text[Span(span.end, min(end, span.end + _REACH))])
        target: str | None
        used_to = span.end
        if _WITHDRAWING.search(before) or (text.corrects and one.after == " to "):
            target = WITHDRAWN
        elif text.is_not_theirs(span) or (_AGE.search(before) and not figure.is_money):
            target = OTHER
        elif last and last.figure.kind == "percent" and before == " of ":
            target = OTHER  # "80% of 60 lakh"
        elif figure.kind == "duration":
            target = target_of_duration(text, one, last, answers)
        else:
            target, label_length = target_of_number(text, one, last, answers, runs_on=end < clause.end)
            used_to += label_length
        placed.append(one._replace(target=target))
    placed = [
        one if one.target else one._replace(target=implied_target(text, one, placed, answers), is_guess=True)
        for one in placed
    ]
    return [one._replace(target=OTHER) if _is_only_asked_about(text, one, answers) else one for one in placed]


def _is_only_asked_about(text: Message, one: Placed, answers: Answers) -> bool:
    """A question replaces no answer, and "what would I pay on 30 lakh?" is about no debt of theirs."""
    return one.target in (*answers.values, "monthly_debt") and text.is_inquiry(one.figure.span)
