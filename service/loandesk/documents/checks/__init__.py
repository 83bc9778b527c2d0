"""Compares an application with what was read from its documents. Code does all of it."""

from collections.abc import Sequence

from loandesk.documents.checks.accounts import check_accounts
from loandesk.documents.checks.income import check_income
from loandesk.documents.checks.papers import Paper, check_paper
from loandesk.documents.checks.report import Report, Stated
from loandesk.domain.review.verifications import DocumentEvidence

__all__ = ["Paper", "Stated", "check_documents"]


def check_documents(stated: Stated, papers: Sequence[Paper]) -> DocumentEvidence:
    report = Report({paper.row.id for paper in papers if paper.reading.read_by == "model"})
    checked = [check_paper(stated, paper, report) for paper in papers]
    slips = [slip for each in checked for slip in each.slips]
    accounts = check_accounts(
        stated, [statement for each in checked for statement in each.statements], report
    )
    check_income(stated, slips, accounts, report)
    return DocumentEvidence(
        documents=tuple(each.document for each in checked),
        verifications=tuple(
            sorted(report.verifications, key=lambda each: not each.fact.endswith("annual_income"))
        ),
        accounts=tuple(each.activity for each in accounts),
        findings=tuple(report.findings),
        reasons=tuple(dict.fromkeys(report.findings.values())),
        stated=tuple(report.proposed),
        warnings=tuple(dict.fromkeys(report.warnings)),
    )
