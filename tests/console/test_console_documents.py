"""Documents in the console, without scripts."""

import html
import re

import pytest

from loandesk.console.document_view import DocumentView, Mark
from loandesk.console.figures_form import FiguresForm
from loandesk.domain.documents.document import Document
from loandesk.domain.documents.reading import Reading
from loandesk.usecases.documents import OpenedDocument
from tests.console.papers import PAID_ON, add, slip_pdf, statement
from tests.console.reading import address, marked, words
from tests.support.browser import MARKUP, signed_in
from tests.support.desk import WAIT, fresh_id, sample

LOAN = ("CAR LOAN EMI", -20_000)
OUTCOME = ("recommendation", "policy_status", "tier", "risk_category", "reasons", "findings")


@pytest.fixture(scope="module")
def desk(new_shared_desk):
    desk = new_shared_desk(start=False)
    desk.start_server("--samples")
    return desk


def stored(desk, **changes):
    applicant_id = fresh_id()
    desk.api.put(f"/applicants/{applicant_id}", json=sample(**changes)).raise_for_status()
    return applicant_id


def reviewed(desk, applicant_id):
    return desk.api.post("/reviews", json={"applicant_id": applicant_id}, headers=WAIT).json()


def shown_once_ended(desk, visitor, page):
    desk.ended({"id": page.url.path.rpartition("/")[2]})
    return visitor.get(page.url)


def link_to(page, text):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>(?:<bdi>)?{re.escape(text)}<', page.text)[1])


def slip_fields(**changes):
    typed = {"pay_date": str(PAID_ON), "frequency": "monthly", "gross_pay": "70k", "net_pay": "₹60,500"}
    return {"kind": "pay_slip"} | {f"pay_slip.{name}": text for name, text in (typed | changes).items()}


@pytest.mark.parametrize(("which", "documents"), [("A101", 2), ("A102", 1), ("A103", 2)])
def test_the_samples_documents_change_no_result_and_call_no_model(desk, which, documents):
    with_them, without = reviewed(desk, which), desk.review(sample(which), panel=True)

    assert [each["adds_up"] and each["is_recent"] for each in with_them["result"]["documents"]] == [
        True
    ] * documents
    assert [with_them["result"][name] for name in OUTCOME] == [without["result"][name] for name in OUTCOME]
    listed = desk.get(f"/applicants/{which}/documents")["items"]
    assert {each["read_by"] for each in listed} <= {"code", "person"}
    assert [each["needs_figures"] for each in listed] == [None] * documents
    assert with_them["cost"] == without["cost"]


def test_a_review_shows_stated_beside_found_and_each_figure_opens_its_line(desk, underwriter):
    page = underwriter.get(address(reviewed(desk, "A101")))

    shown = words(page, "verifications")
    assert "Annual income INR 1,200,000 INR 1,200,000 Verified Gross pay of 100,000, 12 times a year" in shown
    assert "Net pay on the slip INR 82,300 INR 82,300 Verified" in shown
    assert "Debt-to-income ratio 25% 14.5% Not verified" in shown
    assert "Adds up Recent Name not checked" in shown
    assert "Loan payments 14,500 a month · 3 payments, monthly" in shown
    assert "Document checker Checked 2 documents against the application" in words(page, "timeline")
    assert "Document checker" not in words(page, "panel")
    slip = underwriter.get(link_to(page, "INR\u00a01,200,000"))
    assert re.fullmatch(rb"page=1&line=9&review=\w+", slip.url.query)
    assert re.search(r'<rect id="marked"[^>]*"Marked line: Gross pay 100,000.00"', slip.text)
    assert '<mark id="marked"><bdi>712,700<' in underwriter.get(link_to(page, "712,700")).text


def test_each_file_of_a_form_is_added_or_refused_by_itself_and_is_never_served_as_a_page(desk, underwriter):
    applicant_id = stored(desk)
    path, web_page = f"/console/applicants/{applicant_id}/documents", MARKUP.encode()
    files = {"empty.pdf": b"", "big.pdf": bytes(10 * 2**20 + 1), "<b>.html": web_page, "again.html": web_page}

    page = underwriter.submit(path, files=[("file", each) for each in files.items()])

    assert page.status_code == 422
    assert (
        "1 file was added. 1 file was already here. empty.pdf was not added. The file is empty. "
        "big.pdf was not added. The file is over the limit of 10 MB."
    ) in words(page)
    assert "<b>" not in page.text
    document = add(desk, applicant_id, "again.html", web_page)
    assert "Name <b>.html Type text/html" in words(underwriter.get(document))
    file = underwriter.get(f"{document}/file")
    assert (file.content, file.headers["content-type"]) == (web_page, "application/octet-stream")
    assert file.headers["content-security-policy"] == "sandbox; default-src 'none'"
    admin = signed_in(desk, "admin")
    assert "underwriter-key Downloaded a document" in words(admin.get("/console/access-log"))
    assert "1 document, with all that was read" in words(
        admin.get(f"/console/applicants/{applicant_id}/erase")
    )


def test_entered_figures_are_kept_through_a_refusal_and_checked_at_once(desk, underwriter):
    applicant_id = stored(desk)
    document = add(desk, applicant_id, "slip.pdf", slip_pdf())
    listed = words(underwriter.get(f"/console/applicants/{applicant_id}"), "documents")
    assert "slip.pdf Needs figures No model is set up to read it." in listed

    wrong = slip_fields(frequency="", total_deductions="-5", year_to_date_gross="$9", period_end="1800-01-01")
    refused = underwriter.submit(f"{document}/figures", **wrong)
    saved = underwriter.submit(f"{document}/figures", **slip_fields(total_deductions="9,000"))

    faulty = ("frequency", "total_deductions", "year_to_date_gross", "period_end")
    assert marked(refused) == {f"pay_slip.{name}" for name in faulty}
    assert 'name="pay_slip.gross_pay" aria-required="true" value="70k"' in refused.text
    assert "Doesn't add up 70,000 less deductions of 9,000 is 61,000, but the net pay is 60,500." in words(
        saved
    )
    assert 'name="pay_slip.net_pay" value="60,500"' in saved.text
    overdrawn = {"bank_statement.period_end": str(PAID_ON), "bank_statement.closing_balance": "-1,200.50"}
    as_statement = underwriter.submit(f"{document}/figures", kind="bank_statement", **overdrawn)
    assert "Closing balance -1,200.50" in words(as_statement, "figures")

    assert marked(underwriter.submit(f"{document}/set-aside", note=" ")) == {"note"}
    assert "Set aside. By underwriter-key: Not theirs" in words(
        underwriter.submit(f"{document}/set-aside", note="Not theirs")
    )
    assert "Needs figures" in words(underwriter.submit(f"{document}/read-again"))
    history = words(underwriter.get(f"/console/applicants/{applicant_id}"), "history")
    assert re.search(
        "Document read again .* Document set aside .* Not theirs .* figures entered .* Document added",
        history,
    )


def test_an_auditor_sees_a_document_and_can_change_nothing(desk):
    auditor, applicant_id = signed_in(desk, "auditor"), stored(desk)
    document = add(desk, applicant_id, "s.csv", statement(LOAN, ("SHOP", -5)))

    pages = [auditor.get(path) for path in (document, f"/console/applicants/{applicant_id}")]

    assert all(
        "Read by code" in words(page) and "<form" not in page.text.partition("<main")[2] for page in pages
    )
    changes = [
        document.rpartition("/")[0],
        *(f"{document}/{each}" for each in ("figures", "set-aside", "read-again")),
    ]
    assert [auditor.submit(path).status_code for path in changes] == [403] * 4


def test_a_fact_from_a_bank_file_opens_its_row_and_can_be_confirmed_with_no_notes(desk, underwriter):
    applicant_id = stored(desk, notes=None, debt_to_income_ratio=None)
    add(desk, applicant_id, "s.csv", statement(*[(MARKUP, -number) for number in range(1, 150)], LOAN))
    review = reviewed(desk, applicant_id)

    page = underwriter.get(address(review))
    table = underwriter.get(link_to(page, f"{PAID_ON} CAR LOAN EMI -20,000.00"))
    after = shown_once_ended(
        desk, underwriter, underwriter.submit(f"{address(review)}/confirmations", facts="monthly_debt")
    )

    assert "Monthly debt: INR 20,000 Proposed, and not yet used" in words(page, "from-documents")
    assert "Holds the recommendation The bank statements show 20,000 a month" in words(page, "from-documents")
    assert "101 to 150 of 150" in words(table)
    assert "CAR LOAN EMI" in table.text.partition('<tr id="marked"')[2]
    assert MARKUP in words(table)
    assert "Monthly debt: INR 20,000 Confirmed by underwriter-key" in words(after, "from-documents")
    applicant = underwriter.get(f"/console/applicants/{applicant_id}")
    assert "Confirmed from the documents" in words(applicant)
    assert not any(
        re.search("(?i)from (the )?notes|model says", words(each)) for each in (page, after, applicant)
    )


def test_a_new_document_stops_an_approval_until_it_is_reviewed_and_can_then_clear_a_condition(
    desk, underwriter
):
    review = desk.review(panel=True)
    applicant_id = review["applicant_id"]
    approval = {"outcome": "approved", "approved.conditions": "Send the deed"}
    assert "Stated beside found" not in words(underwriter.get(address(review)))
    add(desk, applicant_id, "letter.txt", b"A letter")

    refused = underwriter.submit(f"{address(review)}/decisions", **approval)
    again = shown_once_ended(
        desk, underwriter, underwriter.submit(f"/console/applicants/{applicant_id}/reviews")
    )
    underwriter.submit(f"{again.url.path}/decisions", **approval).raise_for_status()
    deed = add(desk, applicant_id, "deed.txt", b"A deed")
    approved = underwriter.get(again.url)
    action = re.search(r'action="([^"]+/clear)"', approved.text)[1]
    cleared = underwriter.submit(action, document_id=deed.rpartition("/")[2])

    assert refused.status_code == 409
    assert "so it can't be approved. letter.txt was added. Review again" in words(refused)
    assert "added or changed since" not in words(approved)
    assert "With deed.txt" in words(cleared, "decision")
    history = words(underwriter.get(f"/console/applicants/{applicant_id}"), "history")
    assert "Send the deed With the document “deed.txt”." in history
    letter = desk.get(f"/applicants/{applicant_id}/documents")["items"][0]["id"]
    for each in (deed, f"/console/applicants/{applicant_id}/documents/{letter}"):
        underwriter.submit(f"{each}/set-aside", note="Forged").raise_for_status()
    doubted = words(underwriter.get(again.url))
    assert "A document that the approval rests on has changed" in doubted
    assert "With deed.txt It was set aside" in doubted
    assert "Set aside. By" not in words(underwriter.submit(f"{deed}/bring-back").raise_for_status())


def test_expenses_that_are_paid_back_show_in_the_sum_and_survive_a_correction():
    amounts = {"gross_pay": 2000, "total_deductions": 500, "additions": 120, "net_pay": 1620}
    reading = Reading(kind="pay_slip", slips=[{name: {"value": each} for name, each in amounts.items()}])
    [part] = DocumentView(OpenedDocument(Document.model_construct(figures={}), reading, []), Mark()).parts
    assert part.sum_text == "2,000 less deductions of 500, plus 120, is 1,620."
    assert FiguresForm.known(reading).texts["pay_slip.total_deductions"] == "380"
