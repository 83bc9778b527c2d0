"""Places a figure that has no label: it corrects a field, or answers the question."""

from collections.abc import Sequence

from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import to_decimal
from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.cues import last_cue
from loandesk.reading.intake_chat.fields import MONEY
from loandesk.reading.intake_chat.figures import MessageFigure
from loandesk.reading.intake_chat.placing.placed import TERM, TIMES, WITHDRAWN, Placed, fits
from loandesk.reading.intake_chat.text import Message
from loandesk.reading.wordlists import finder

_FEW_WORDS = 5
_REPLACING = finder("(?:make|change)_(?:it|that) i_meant should_(?:be|have_been)")


def implied_target(text: Message, one: Placed, placed: Sequence[Placed], answers: Answers) -> str | None:
    figure = one.figure
    withdrawn = next((other for other in placed if other.target == WITHDRAWN), None)
    if withdrawn and (replaced := _replaced(figure, withdrawn, answers)):
        return replaced
    if figure.period == "year" and answers.asked != "monthly_debt":
        return "annual_income"
    asked = answers.asked if answers.asked and fits(figure, answers.asked) else None
    if (text.corrects or withdrawn) and asked not in answers.values:
        latest = [name for name in answers.latest if fits(figure, name) and _is_like(figure, name)]
        if not latest and _REPLACING.search(one.before):
            latest = [name for name in answers.values if fits(figure, name) and _is_like(figure, name)]
        if latest or withdrawn:
            return latest[0] if len(latest) == 1 else None
    if asked and (target := _as_answer(text, one, placed, asked)):
        return target
    if answers.asked == "loan_type" and "requested_amount" not in answers.values and figure.is_money:
        return _as_answer(text, one, placed, "requested_amount") if not figure.period else None  # "auto, 22k"
    is_score_range = figure.low and figure.high and 300 <= figure.low < figure.high <= 900
    return "credit_score" if is_score_range and fits(figure, "credit_score") else None


def _as_answer(text: Message, one: Placed, placed: Sequence[Placed], asked: str) -> str | None:
    rivals = [other for other in placed if not other.target and fits(other.figure, asked)]
    if len(rivals) == 2 and text.corrects_between(rivals[0].figure.span, rivals[1].figure.span):
        return asked if one == rivals[1] else WITHDRAWN
    is_alone = len(rivals) == 1 and all(other.target != asked for other in placed)
    if not (is_alone or asked == "monthly_debt"):  # debts add up
        return None
    figure = one.figure
    if figure.is_money or figure.low is None or text.word_count <= _FEW_WORDS:
        return asked
    # A plain number in the middle of a long message may be about anything.
    is_aside = len(one.words.split()) > _FEW_WORDS and text.clause_before(figure.span) is not None
    return None if is_aside or (figure.low < 100 and asked not in TIMES) else asked


def _replaced(figure: MessageFigure, withdrawn: Placed, answers: Answers) -> str | None:
    """The field that the withdrawn figure was named as, or is the value of."""
    named = last_cue(withdrawn.before)
    if named and fits(figure, named.target):
        return named.target
    held = [
        name
        for name, value in answers.values.items()
        if fits(figure, name) and _says(withdrawn.figure, name, value)
    ]
    return held[0] if len(held) == 1 else None


def _says(figure: MessageFigure, name: str, value: Value) -> bool:
    if isinstance(value, str):
        return False
    if figure.years:
        return figure.years.low * (12 if name == TERM else 1) == to_decimal(value)
    # People drop the period or the scale when they repeat a figure.
    return figure.low is not None and to_decimal(value) in (figure.low * n for n in (1, 12, 1000, 100_000))


def _is_like(figure: MessageFigure, name: str) -> bool:
    """Whether the figure could be a correction of the field: 780 is none for a term."""
    if figure.low is None or name in MONEY:
        return True
    return 250 <= figure.low <= 900 if name == "credit_score" else figure.low <= 60
