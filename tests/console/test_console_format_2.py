"""A format 2 policy on the review page, the policy pages and the backtest, over plain HTTP."""

import re

import pytest

from loandesk.console.checks_view import checks_of
from loandesk.console.facts_view import derived_of, facts_of
from tests.console.lender import POLICY, SAM, car_loan, publish
from tests.console.reading import address, words
from tests.support.browser import MARKUP, signed_in
from tests.support.policies import application, format_2_text, policy_of, result_of, tier


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def admin(desk):
    return signed_in(desk, "admin")


@pytest.fixture(autouse=True)
def version(desk):
    return publish(desk)


def unfolded(page):
    return re.findall(r'<details class="group[^>]* open>\s*<summary><strong>(.*?)<', page.text)


def test_a_met_policy_shows_its_tier_first_with_the_values_the_row_and_the_terms(desk, admin):
    review = desk.review(car_loan())
    publish(desk, POLICY.replace("largest loan", "cap").replace("months of reserves", "cushion"))
    page = admin.get(address(review))

    checks = words(page, "checks")
    assert unfolded(page) == ["B tier"]
    assert re.findall("[A-C] tier|Knock-outs", checks)[:4] == ["B tier", "Knock-outs", "A tier", "C tier"]
    assert checks.count("mileage <= 150_000") == 1
    assert "credit_score >= 680 690 lowest of the borrowers Met" in checks
    assert "15% * annual_income / 12: 1,125" in checks
    assert re.search(r"at least 2 of 3 2 met Met reserve_months >= 3 months of reserves: 19\.\d+", checks)
    assert "first_time_buyer == false first time buyer: yes Not met" in checks
    assert re.search("Derived from the record .*Months of reserves 19", checks)
    assert "Interest rate 6.125% Largest loan USD 28,000" in words(page, "terms")
    assert "Needed before the loan is made Proof of insurance Two recent pay slips" in words(page, "terms")
    assert re.search("Base rate: 6.125% Row 2 .* 690 680..729 term 60 months anything", words(page, "tables"))
    assert re.search("Cash reserves USD 9,000 .*Co-borrower 1 Name Sam Ortiz", words(page, "record"))


def test_a_failed_knock_out_comes_first_and_the_outputs_are_no_offer(desk, admin):
    review = desk.review(car_loan({"last_bankruptcy": "2025-06-01"}, application_date="2026-06-01"))
    page = admin.get(address(review))

    assert unfolded(page)[0] == "Knock-outs"
    assert "Met: 4 of 5. last_bankruptcy is missing or" in words(page, "checks")
    assert "B tier Not met Its own conditions are met." in words(page, "checks")
    assert "Not an offer No tier is met" in words(page, "terms")
    assert "Terms under the policy" not in page.text
    assert "Interest rate" not in words(page, "checks")
    assert "A bankruptcy in the last four years" in words(page, "decision").partition("Other reasons")[0]

    denied = admin.submit(f"{address(review)}/decisions", outcome="denied", reason_codes="bankruptcy")
    assert "A bankruptcy in the last four years" in words(denied, "decision").partition("Change the")[0]


@pytest.mark.parametrize(("score", "said"), [("670-700", "rows 2, 3 may match"), (500, "No row matches")])
def test_a_table_with_no_one_row_says_so_and_its_output_is_unknown(desk, admin, score, said):
    page = admin.get(address(desk.review(car_loan(credit_score=score, co_borrowers=None))))
    assert said in words(page, "tables")
    assert "Interest rate unknown" in words(page, "terms")


@pytest.mark.parametrize("stored_with_values", [True, False])
def test_a_derived_value_is_never_rounded_onto_its_limit(stored_with_values):
    policy = policy_of(tier("loan_to_value < 30%"))
    record = application(requested_amount=899_941, property_value=3_000_001)
    result, loan = result_of(policy, record), policy.for_loan_type("home")
    if not stored_with_values:
        checks = tuple(check.model_copy(update={"values": ()}) for check in result.checks)
        result = result.model_copy(update={"checks": checks})

    facts = facts_of(result, loan, record)
    [row] = checks_of(result, loan, facts).awarded.rows
    assert [shown.value for shown in row.values] == ["29.998%"]
    assert {line.label: line.value for line in derived_of(result, facts)}["loan-to-value"] == "29.998%"


def test_a_changed_record_lists_its_co_borrowers_and_facts_but_not_its_default_date(desk, admin):
    review = desk.review(car_loan(co_borrowers=[{"name": "Lee"}, SAM]))
    changed = car_loan({"reserves": 100}, co_borrowers=[SAM | {"monthly_debt": 250}, {"name": "Kim"}])
    desk.api.put(f"/applicants/{review['applicant_id']}", json=changed).raise_for_status()

    listed = words(admin.get(address(review)), "warnings").partition("approved or denied. ")[2]
    assert listed.partition(" Review the present record")[0] == (
        "Cash reserves was USD 9,000, and is now USD 100. Co-borrower Lee was removed. "
        "Co-borrower Sam Ortiz: monthly debt was USD 0, and is now USD 250. Co-borrower Kim was added."
    )


def test_a_version_and_a_draft_show_the_whole_policy(admin, version):
    for page in (
        admin.get(f"/console/policies/{version}"),
        admin.submit("/console/policies/draft", text=POLICY),
    ):
        # The YAML itself is on both pages, and must not be what is found.
        shown = words(page).partition("For every loan type")[2].partition("Changes from")[0]
        for part in (
            "lawful because: A borrower must be old enough to sign",
            "reserves Cash reserves Money occupancy One of primary, second_home, investment",
            "bankruptcy A bankruptcy in the last four years",
            "second approval is needed when requested_amount > 500_000",
            "the lowest counts",
            "every tier needs mileage <= 150_000",
            "at least 2 of reserve_months >= 3",
            "Months of reserves reserves / monthly_payment",
            "2 680..729 - 6.125%",
            "term_months Row credit_score <= 48 > 48 1 >= 700 125% 115%",
            "Largest loan min(advance * property_value, 75_000)",
            "Two recent pay slips when credit_score < 700",
        ):
            assert part in shown
        assert re.search("1 (test )?passed", words(page))


def test_a_backtest_counts_a_knock_out_once(desk, admin):
    desk.review(car_loan({"mileage": 200_000}))
    report = words(admin.submit("/console/backtests", policy="draft", text=POLICY, against="1"))
    assert re.findall(r"mileage <= 150_000 Auto, (.*?) \d", report) == ["(every tier)"]


def test_a_lenders_words_stay_text(desk, admin):
    facts = {"grade": {"type": "choice", "values": [MARKUP, "b"], "label": MARKUP}}
    text = format_2_text(
        "grade != b",
        top={"facts": facts, "reasons": {"own": MARKUP}},
        stipulations=[{"text": MARKUP}],
        outputs={"given": {"formula": "grade", "label": MARKUP}},
    )
    version = publish(desk, text)
    record = car_loan({"grade": MARKUP, "remark": MARKUP}, loan_type="home", co_borrowers=[{"name": MARKUP}])
    review = desk.review(record)
    applicant = f"/applicants/{review['applicant_id']}"
    desk.api.put(applicant, json=record | {"co_borrowers": None, "attributes": {"remark": f"{MARKUP}!"}})

    for path in (
        address(review),
        f"/console{applicant}",
        f"/console{applicant}/edit",
        f"/console/policies/{version}",
    ):
        page = admin.get(path).raise_for_status().text
        assert ("&lt;script&gt;" in page, re.search("<img src=x|<script>", page)) == (True, None), path
