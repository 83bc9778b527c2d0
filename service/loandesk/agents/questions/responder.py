"""Puts the parts' answers together, and says what of the question they leave out."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.checking import MAX_PARTS
from loandesk.agents.questions.parts import Part
from loandesk.agents.questions.specialists import PartAnswer
from loandesk.domain.review.scenarios.wording import listed
from loandesk.reading.questions.figures import figures_in

NOT_UNDERSTOOD = (
    "I didn't understand that question, so I have worked nothing out. The what-if form on the review's page "
    "can change any figure or solve for one. I can also read plain questions, such as “What is missing?” or "
    "“What is the payment at 9% over 20 years?”"
)
NOT_READ = (
    "The model gave no usable reading of that question, so I have worked nothing out. You can ask again, "
    "or use the what-if form on the review's page."
)
WHAT_I_CAN_DO = (
    "I can work out payments, balances and ratios, run the policy with other figures, find the value that "
    "meets a limit, and tell you what the review recorded. The what-if form on the review's page does the "
    "same arithmetic."
)
NOTHING_RUN = "Nothing was run."

_MOST_QUOTED = 200
_MOST_FIGURES_NAMED = 5


def respond(
    case: ReviewedCase,
    question: str,
    parts: Sequence[Part],
    answers: Sequence[PartAnswer],
    model_failed: bool,
) -> PartAnswer:
    remarks = list(dict.fromkeys(_unanswered(case, parts, is_all=not answers)))
    # This goes first, since it may mean that the answer is to another question.
    warning = " ".join(_unused_figures(case, question, parts, answers)) if answers else ""
    if not answers:
        remarks.append(WHAT_I_CAN_DO if parts else NOT_READ if model_failed else NOT_UNDERSTOOD)
    remarks += _scrubbed_out(case, question)
    texts = dict.fromkeys([warning, *(each["answer"] for each in answers), " ".join(remarks)])
    understood = dict.fromkeys(each["understood_as"] for each in answers)
    return {"answer": "\n\n".join(filter(None, texts)), "understood_as": " ".join(understood) or NOTHING_RUN}


def _unanswered(case: ReviewedCase, parts: Sequence[Part], is_all: bool) -> Iterator[str]:
    def quoted(words: str | None, otherwise: str) -> str:
        return f"“{case.quoted(words, _MOST_QUOTED)}”" if words else otherwise

    for part in parts[:MAX_PARTS]:
        if part.topic is None:
            what = "that" if is_all else quoted(part.quote, "one part of the question")
            yield f"I can't answer {what} from this review."
        for words in part.left_out:
            yield f"This leaves out {quoted(words, 'one supposition')}, which no fact of the case stands for."
    if len(parts) > MAX_PARTS:
        yield f"I answer at most {MAX_PARTS} things at a time, so the rest is left out."


def _unused_figures(
    case: ReviewedCase, question: str, parts: Sequence[Part], answers: Sequence[PartAnswer]
) -> Iterator[str]:
    """Silence would pass for an answer that took them in. One that only repeats the case is no loss."""
    said = "\n".join(
        [*(each["answer"] for each in answers), *(words for part in parts for words in part.accounted_for)]
    )
    known = {abs(each.value) for each in figures_in(f"{said}\n{case.judged.view.lines()}")}
    rounded = known | {round(value, places) for value in known if value < Decimal(1000) for places in (0, 1)}
    unused = dict.fromkeys(
        f"“{each.text}”" for each in figures_in(question) if abs(each.value) not in rounded
    )
    if unused:
        yield f"This answer does not use {listed(list(unused)[:_MOST_FIGURES_NAMED])}."


def _scrubbed_out(case: ReviewedCase, question: str) -> Iterator[str]:
    if "[age]" in question:
        has_rules = "age" in case.loan_policy.used
        yield (
            "This policy has rules on age, but I can neither tell nor change an age."
            if has_rules
            else "Age plays no part in the policy."
        )
    if "[number]" in question:
        yield "I left out a long number that could identify someone. Write a large amount with commas."
