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
from loandesk.llm.structured import schema_of, with_field
from loandesk.reading.documents.parts import Part, is_row, parts_of
from loandesk.reading.documents.pay import pay_on
from loandesk.reading.documents.pointers import DocumentPointers, Neither, SlipPointers, StatementPointers
from loandesk.reading.documents.printed import calendar_of, currency_in, in_thousands
from loandesk.reading.documents.scrubbing import scrub_page
from loandesk.reading.documents.slips import slips_from
from loandesk.reading.documents.statements import statements_from

NAME = "document_reader"
_NO_STATEMENT = "The page has no dated transactions. If it shows earnings, read it as a pay_slip."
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
    answer = attempt.ask(
        before + data, DocumentPointers, schema=_schema(part, attempt.fault != _NO_STATEMENT)
    )
    said = answer.document
    if isinstance(said, StatementPointers) and not (follows_a_statement or _could_be_a_statement(part, said)):
        raise Fault(_NO_STATEMENT)
    if attempt.number == 1 and (fault := _to_look_at_again(part, said)):
        raise Fault(fault)
    return {"page": part.page, "pointers": answer.model_dump(mode="json")}


def _schema(part: Part, may_be_a_statement: bool) -> Json:
    """A model that has lost its way stops once it has listed as many transactions as there are lines."""
    schema = schema_of(DocumentPointers)
    slip, statement, neither = schema["properties"]["document"]["anyOf"]
    most = {"maxItems": sum(map(bool, part.amounts))}
    statement = with_field(statement, "transactions", statement["properties"]["transactions"] | most)
    return with_field(schema, "document", {"anyOf": [slip, *[statement] * may_be_a_statement, neither]})


def _could_be_a_statement(part: Part, said: StatementPointers) -> bool:
    """A page with no dated rows can be only a summary, and that labels its balances."""
    labels = (said.opening_balance.label, said.closing_balance.label)
    return any(map(is_row, part.lines)) or (not said.transactions and all(map(part.words, labels)))


def _to_look_at_again(part: Part, said: SlipPointers | StatementPointers | Neither) -> str | None:
    """Only what a reading can't do without is worth a second call."""
    if isinstance(said, StatementPointers):
        balances = {"opening_balance": said.opening_balance, "closing_balance": said.closing_balance}
        absent = [name for name, each in balances.items() if each.amount and not part.amount(each)]
        return f"The page doesn't print that {' or '.join(absent)}. Copy it exactly." if absent else None
    if isinstance(said, SlipPointers) and (said.gross_pay.this_period or said.net_pay.this_period):
        slip = pay_on(part, said)
        if not (slip.gross_pay and slip.net_pay):
            return "Copy both gross_pay, the total of all earnings, and net_pay, the amount that was paid."
    return None
