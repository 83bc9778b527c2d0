"""A notice says what the law wants of it, or is a draft that says what it lacks."""

from dataclasses import replace
from datetime import date

import pytest
from pydantic import ValidationError

from loandesk.notices.details import NoticeDetails
from loandesk.notices.folder import read_folder
from loandesk.notices.letter import write_letter
from loandesk.notices.matter import Borrower, LoanTerms, Matter
from tests.support.notices import FORMAT_1, LOW_SCORE, REPORT, edit, with_lender

DENIAL = Matter(
    "denial",
    "A7",
    (Borrower("Renée Fernández"),),
    "Auto Loan",
    30_000,
    "USD",
    date(2026, 2, 3),
    reason_labels={"insufficient_income": "Income is too low for the amount"},
)
OFFER = replace(DENIAL, kind="counteroffer", offered=LoanTerms(24_000.5, 9.25, 48))
INCOMPLETE = replace(
    DENIAL, kind="incomplete", reason_labels={}, needed=("Two pay slips",), respond_by=date(2099, 3, 4)
)
FOR_SCORE = replace(DENIAL, reason_labels={LOW_SCORE: "The score is too low"})


@pytest.fixture
def folder(tmp_path):
    return with_lender(tmp_path)


def letter(folder, matter=DENIAL, **details):
    return write_letter(replace(matter, details=NoticeDetails(**details)), read_folder(folder))


def test_a_format_1_folder_still_gives_the_same_notice():
    made = letter(FORMAT_1, OFFER, applicant_address="9 Elm Row", credit_report=REPORT)

    assert made.lacks == ()
    assert made.text.splitlines() == [
        "EXAMPLE CRÉDIT UNION, 1 Example Street, Suite #400",
        "Anytown, NY 10000, 555-0101",
        "To Renée Fernández, 9 Elm Row",
        "On February 3, 2026 we couldn’t grant A7, your auto loan of $30,000.",
        "We offer $24,000.50 at 9.25% over 48 months.",
        "1 of 1. Income is too low for the amount.",
        "Our counsel's wording on credit reports goes here.",
        "Default Credit Bureau, P.O. Box #3, Anytown, 555-0103",
        "570 on January 15, 2026, of 300 to 850: Serious delinquency; Too many recent inquiries",
        "Our counsel's paragraph on equal credit goes here, and the agency that supervises us is:",
        "",
        "Example Supervising Agency",
        "2 Example Street, Anytown",
        "",
        "Example Supervising Agency or Grievance Redressal Officer, 4 Example Marg, Pune, 020 5550 0104, "
        "grievances@example.org",
    ]


@pytest.mark.parametrize(
    ("country", "matter", "said", "unsaid"),
    [
        ("US", DENIAL, ["unable to approve", "- Income is too", "equal credit", "Supervising"], ["Bureau"]),
        ("US", OFFER, ["$24,000.50", "9.25% a year", "48 months", "- Income is too", "equal credit"], []),
        ("US", INCOMPLETE, ["- Two pay slips", "March 4, 2099", "application further"], ["equal credit"]),
        ("IN", replace(FOR_SCORE, had_score=True), ["- The score is", "Grievance"], ["equal", "Bureau"]),
        ("in", OFFER, ["€24,000.50", "- Income is too", "grievances@example.org"], ["equal credit"]),
        ("IN", INCOMPLETE, ["- Two pay slips", "4 March 2099", "Grievance"], []),
    ],
)
def test_each_packaged_notice_says_what_its_country_wants(folder, country, matter, said, unsaid):
    edit(folder / "lender.yaml", "country: US", f"country: {country}")

    made = letter(folder, replace(matter, currency="EUR") if country != "US" else matter)

    assert (made.country, made.lacks) == (country.upper(), ())
    assert made.text.startswith("Example Crédit Union\n1 Example Street, Suite #400\n")
    assert [words for words in said + unsaid if words in made.text] == said


@pytest.mark.parametrize(
    ("currency", "country", "amount"),
    [
        ("INR", "IN", "₹45,00,000"),
        ("USD", "US", "$4,500,000"),
        ("EUR", "US", "€4,500,000"),
        (None, "US", ": 4,500,000\n"),
        ("ZZZ", "US", "ZZZ4,500,000"),
    ],
)
def test_with_no_folder_the_currency_chooses_the_country_of_a_marked_draft(currency, country, amount):
    made = letter(None, replace(DENIAL, requested_amount=4_500_000, currency=currency))

    assert (made.country, made.text.splitlines()[0]) == (country, "DRAFT: not ready to send")
    assert "The lender's name is missing. Give `name` in lender.yaml." in made.lacks
    assert all(words in made.text for words in (amount, "[the lender's name]", *made.lacks))


@pytest.mark.parametrize(
    ("matter", "report", "lacked"),
    [
        (replace(DENIAL, had_score=True), None, ["The credit report's details"]),
        (replace(OFFER, had_score=True), None, ["The credit report's details"]),
        (FOR_SCORE, None, ["The credit report's details"]),
        (replace(INCOMPLETE, had_score=True), None, []),
        (replace(DENIAL, had_score=True), {"used": False}, []),
        (DENIAL, {"used": True}, []),
        (FOR_SCORE, REPORT, []),
        (FOR_SCORE, REPORT | {"key_factors": [" "]}, ["The list of the score's key factors"]),
        (FOR_SCORE, {"used": False}, ["The list of the score's key factors"]),
        (FOR_SCORE, {"used": False, "key_factors": ["Short history"]}, []),
        (DENIAL, REPORT | {"score_date": None}, ["The date of the score"]),
    ],
)
def test_a_us_notice_wants_the_credit_report_when_a_score_counted(folder, matter, report, lacked):
    made = letter(folder, matter, credit_report=report)

    assert [lack.partition(" is missing")[0].partition(" are ")[0] for lack in made.lacks] == lacked


@pytest.mark.parametrize(
    ("lender_in", "currency", "chosen", "country", "lacked"),
    [
        ("US", "INR", None, "US", "The loan is in INR, but"),
        ("IN", "USD", None, "IN", "The loan is in USD, but"),
        ("US", "INR", "IN", "IN", None),
        ("IN", "USD", "IN", "IN", None),
        ("IN", "EUR", None, "IN", None),
        ("", "INR", None, "IN", None),
        ("", "USD", None, "US", None),
        ("", "EUR", None, "US", "The country is missing"),
    ],
)
def test_a_notice_is_a_draft_while_its_country_is_in_doubt(
    folder, lender_in, currency, chosen, country, lacked
):
    edit(folder / "lender.yaml", "country: US", f"country: {lender_in}")

    made = letter(folder, replace(DENIAL, currency=currency), country=chosen)

    assert made.country == country
    assert [lack.startswith(lacked or "") for lack in made.lacks] == [True] * bool(lacked)


def test_a_counteroffer_gives_its_conditions_and_the_time_to_accept(folder):
    offer = replace(OFFER, conditions=("A down payment of USD 6,000", "Proof of insurance"))

    made = letter(folder, offer)

    assert made.lacks == ()
    assert "- A down payment of USD 6,000\n- Proof of insurance\n" in made.text
    assert "To accept this offer, please contact us within 90 days" in made.text
    assert "leaves out the offer's conditions" in letter(FORMAT_1, offer).lacks[0]


def test_another_bureau_never_gets_the_default_one_s_address(folder):
    made = letter(folder, credit_report=REPORT | {"bureau": {"name": "Second Bureau", "phone": "555-0109"}})

    assert [lack[:38] for lack in made.lacks] == ["The credit bureau's address is missing"]
    assert "Second Bureau\n[the credit bureau's address]\n555-0109" in made.text


def test_an_indian_notice_gives_the_credit_report_when_it_has_one(folder):
    edit(folder / "lender.yaml", "country: US", "country: IN")

    made = letter(folder, replace(FOR_SCORE, currency="INR"), credit_report=REPORT)

    assert made.lacks == ()
    assert all(words in made.text for words in ("Default Credit Bureau", "score: 570", "- Serious delinq"))


def test_the_note_stands_in_for_the_reason_other_only_in_a_draft(folder):
    matter = replace(DENIAL, reason_labels={"other": "Another reason"}, note="Looks shifty")

    draft, ready = letter(folder, matter), letter(folder, matter, other_reason="We don't lend on boats")

    assert ("- Looks shifty" in draft.text, ["internal note" in lack for lack in draft.lacks]) == (
        True,
        [True],
    )
    assert ("- We don't lend on boats" in ready.text, "shifty" in ready.text, ready.lacks) == (
        True,
        False,
        (),
    )


def test_a_notice_whose_day_to_respond_has_passed_is_a_draft(folder):
    made = letter(folder, replace(INCOMPLETE, respond_by=date(2026, 2, 4)))

    assert made.lacks == ("The day to respond by has passed. Change the decision to give a later one.",)


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"key_factors": list("abcde")}, "key_factors"),
        ({"key_factors": [*"abcde", "Inquiries"]}, "key_factors"),
        ({"score": 851}, "score"),
        ({"score_range": {"low": 850, "high": 300}}, "score_range"),
        ({"score_date": "2999-01-01"}, "score_date"),
        ({"score_date": 5}, "score_date"),
        ({"used": False}, "score_range"),
    ],
)
def test_a_credit_report_that_can_t_be_right_is_refused(changes, field):
    with pytest.raises(ValidationError) as refusal:
        NoticeDetails(credit_report=REPORT | changes)

    assert refusal.value.errors()[0]["loc"] == ("credit_report", field)


def test_a_fifth_key_factor_is_taken_when_one_is_inquiries(folder):
    made = letter(folder, credit_report=REPORT | {"key_factors": [*"abcd", "Number of enquiries"]})

    assert "- a\n- b\n- c\n- d\n- Number of enquiries" in made.text


@pytest.mark.parametrize(
    ("matter", "body", "left_out"),
    [
        (DENIAL, "Sorry.", ["reasons"]),
        (DENIAL, "[ ] Income is too low for the amount", ["reasons"]),
        (replace(DENIAL, reason_labels={"a": "First", "b": "Second"}), "{{ reasons | first }}", ["reasons"]),
        (DENIAL, "{{ reasons | join | upper }}", []),
        (OFFER, "{{ reasons | join }} {{ terms.amount }}", ["terms.interest_rate", "terms.term"]),
        (INCOMPLETE, "{{ respond_by }}", ["needed"]),
        (INCOMPLETE, "{{ needed | join }}", ["respond_by"]),
    ],
)
def test_a_template_that_leaves_out_what_matters_makes_a_draft(folder, matter, body, left_out):
    template = f'{{% include "heading.txt" %}}\n{body}\n{{% include "us-rights.txt" %}}'
    (folder / f"us-{matter.kind}.txt").write_text(template)

    assert [lack.split("`")[1] for lack in letter(folder, matter).lacks] == left_out


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("{{ aplicant.name }}", "aplicant is not a value; did you mean applicant?"),
        ("{% if respond_by %}{{ lender.fax }}{% endif %}", "fax is not a value; there are name, address"),
        ("{{ lender.name.__class__ }}", "__class__ is not a value"),
        ("{{ reasons }}", "this is not text"),
        ("{{ reasons | length > 'x' }}", "this doesn't suit the value"),
        ("{ lender.name }}", "a brace is on its own"),
        ("{% if reasons %}", "Unexpected end of template"),
        ("{{ lender.name | center(9) }}", "center is not a filter"),
        ("{{ 'x' * 9 }}", "a template can only show values"),
        ("{{ lender.name.ljust(9) }}", "a template can only show values"),
        ("{% for a in reasons %}{% for b in reasons %}{% endfor %}{% endfor %}", "one `for` can't be inside"),
        ("{% for letter in lender.name %}{% endfor %}", "`for` takes one name and a list"),
        ("{% include 'lender.yaml' %}", "`include` takes one of"),
        ("{% include 'us-denial.txt' %}", "`include` can't be used"),
        ("\x1b[1m", "this is not plain text"),
    ],
    ids=lambda given: given[:30],
)
def test_a_broken_template_is_named_with_its_line_and_the_packaged_one_stands_in(folder, source, said):
    (folder / "us-denial.txt").write_text(f"Our own words.\n{source}")

    made = letter(folder)

    [lack] = made.lacks
    assert lack.startswith(f"us-denial.txt, line 2: {said}")
    assert "- Income is too low for the amount" in made.text


@pytest.mark.parametrize("source", ["\n{{ nope }}", "\n{{ lender }}", "\n{{ 1 +"])
def test_a_mistake_in_an_included_file_names_that_file(folder, source):
    (folder / "heading.txt").write_text(source)

    assert letter(folder).lacks[0].startswith("heading.txt, line 2: ")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x" * 20_001, "longer than 20,000 characters"),
        ("{{ " + "(" * 5000, "nested too deeply"),
        ("{{ equal_credit_statement }}" * 600, "the notice is longer than 50,000 characters"),
    ],
    ids=["long", "deep", "long once filled in"],
)
def test_a_template_has_limits(folder, source, said):
    (folder / "us-denial.txt").write_text(source)

    assert said in letter(folder).lacks[0]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format: 1", "format: 2", "line 1: format should be '1'"),
        ("country: US", "country: India", "line 2: country should be 'US' or 'IN'"),
        ("phone: 555-0101", "fone: 555-0101", "line 7: fone is not a known key"),
        ("address: 2 Example Street,", "address: 2 Example Street #9,", "line 13: YAML drops a #"),
        ("address: 4 Example Marg", "address: #4, Example Marg", "line 21: YAML drops a #"),
        ("address: 4 Example Marg", "address: Suite #4 Example Marg", "line 21: YAML drops a #"),
        ("address: 4 Example Marg", "address: Flat # 4, Example Marg", "line 21: YAML drops a #"),
    ],
)
def test_a_mistake_in_the_lender_s_file_is_named_with_its_line(folder, old, new, said):
    edit(folder / "lender.yaml", old, new)

    assert letter(folder).lacks[0].startswith(f"lender.yaml, {said}")


@pytest.mark.parametrize("name", ["US_denial.txt", "us-denial.txt.txt", "denial.txt", "lender.yml"])
def test_a_misnamed_file_is_not_passed_over_in_silence(folder, name):
    for present in (name, "README.md", "us-denial.txt.bak", ".us-denial.txt.swp"):
        (folder / present).write_text("Our own words.")

    [lack] = letter(folder).lacks
    assert lack.startswith(f"The file {name} is not used.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_give_the_same_notice(tmp_path, encoding):
    for file in FORMAT_1.iterdir():
        (tmp_path / file.name).write_bytes(file.read_text("utf-8").replace("\n", "  \r\n").encode(encoding))

    assert letter(tmp_path, OFFER, credit_report=REPORT) == letter(FORMAT_1, OFFER, credit_report=REPORT)
