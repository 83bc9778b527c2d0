"""Has a model point at the figures of a document, one part of a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, NotRequired

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Task, attempt_until_passed
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.documents.pages import PageText
from loandesk.domain.documents.pay_slips import PaySlip
from loandesk.domain.documents.statements import Statement
from loandesk.domain.values import Json
from loandesk.reading.documents.parts import Part, parts_of
from loandesk.reading.documents.pointers import DocumentPointers, SlipPointers, StatementPointers
from loandesk.reading.documents.printed import calendar_of, currency_in, in_thousands
from loandesk.reading.documents.scrubbing import scrub_page
from loandesk.reading.documents.slips import columns_of, slips_from
from loandesk.reading.documents.statements import statements_from

NAME = "document_reader"
_OTHER_PAGES_TO_GIVE_UP = 2  # a cover page may come first


class ReaderOutput(AgentOutput):
    page: int
    pointers: NotRequired[Json]  # `DocumentPointers`, unless no model answered


class ModelReading(NamedTuple):
    slips: list[PaySlip]
    statements: list[Statement]
    stopped_by: str | None  # why a part went unread


def read_document(
    run: Run, pages: Sequence[PageText], scrub: Callable[[str], str], expected_currency: str | None
) -> ModelReading:
    slips: list[tuple[Part, SlipPointers]] = []
    statements: list[tuple[Part, StatementPointers]] = []
    stopped_by = None
    for visit, part in enumerate(parts_of(pages), 1):
        if visit > _OTHER_PAGES_TO_GIVE_UP and not (slips or statements):
            break
        output = attempt_until_passed(run, _task(run, part, scrub, bool(statements)), visit)
        if "pointers" not in output:
            stopped_by = output.get("fallback", "no_model")
            break
        said = DocumentPointers.model_validate(output["pointers"]).document
        if isinstance(said, SlipPointers):
            slips.append((part, said))
        elif isinstance(said, StatementPointers):
            statements.append((part, said))
    lines = [line.text for page in pages for line in page.lines]
    currency = currency_in("\n".join(lines), expected_currency)
    calendar, shared = calendar_of(lines, currency or expected_currency), {"currency": currency}
    unfinished = {"is_partial": True} if stopped_by else {}
    return ModelReading(
        [each.model_copy(update=shared) for each in slips_from(slips, calendar)],
        [each.model_copy(update=shared | unfinished) for each in statements_from(statements, calendar)],
        stopped_by,
    )


def _task(run: Run, part: Part, scrub: Callable[[str], str], follows_a_statement: bool) -> Task[ReaderOutput]:
    by_model = partial(_by_model, part, scrub, follows_a_statement)
    return Task(NAME, run.prompts[NAME], lambda: {"page": part.page}, by_model)


def _by_model(
    part: Part, scrub: Callable[[str], str], follows_a_statement: bool, attempt: Attempt
) -> ReaderOutput:
    data = delimited(page="\n".join(scrub_page([in_thousands(line.text) for line in part.lines], scrub)))
    before = "The page before this one was a bank_statement.\n" * follows_a_statement
    answer = attempt.ask(before + data, DocumentPointers)
    if attempt.number == 1 and (absent := _not_printed(part, answer)):
        raise Fault(f"These are not printed on the page: {', '.join(absent)}. Copy them from it exactly.")
    return {"page": part.page, "pointers": answer.model_dump(mode="json")}


def _not_printed(part: Part, answer: DocumentPointers) -> list[str]:
    """Of the figures that a reading can't do without. Any other is dropped, which costs no call."""
    said = answer.document
    if isinstance(said, SlipPointers):
        pay = {"gross_pay": said.gross_pay, "net_pay": said.net_pay}
        return [name for name, each in pay.items() if each.this_period and not columns_of(part, each)[0]]
    if isinstance(said, StatementPointers):
        balances = {"opening_balance": said.opening_balance, "closing_balance": said.closing_balance}
        return [name for name, each in balances.items() if each.amount and not part.amount(each)]
    return []
