"""A table gives the first row that matches, and is unknown rather than wrong."""

import pytest

from tests.support.policies import application, check_policy, format_2, format_2_text, result_of

TOP = {
    "facts": {
        "use": {"type": "choice", "values": ["own", "let", "holiday"]},
        "units": "number",
        "new": "yes_no",
    }
}
RATES = [
    [">= 730", "<= 48", "4%"],
    ["680..729", "<= 48", "5%"],
    ["650..679", "<= 48", "5%"],
    ["-", "> 48", "9%"],
]


def with_table(make, inputs, rows, **loan_type):
    return make(tables={"t": {"inputs": inputs, "rows": rows}}, outputs={"x": "t"}, top=TOP, **loan_type)


@pytest.mark.parametrize(
    ("score", "term", "value", "row", "possible"),
    [
        (730, 48, 4, 1, ()),
        (729, 48, 5, 2, ()),
        (600, 48, None, None, ()),
        (None, 60, 9, 4, ()),
        ("700-720", 48, 5, 2, ()),
        ("660-700", 48, 5, None, (2, 3)),
        ("720-740", 48, None, None, (1, 2)),
        ("640-660", 48, None, None, (3,)),
        (740, None, None, None, (1, 4)),
    ],
)
def test_the_trace_gives_the_row_that_matched_or_those_that_may(score, term, value, row, possible):
    policy = with_table(format_2, ["credit_score", "term_months"], RATES)

    result = result_of(policy, application(credit_score=score, term_months=term))

    [match] = result.tables
    assert (result.outputs["x"], match.row, match.possible_rows) == (value, row, possible)
    assert match.cells == (tuple(RATES[row - 1][:2]) if row else ())


@pytest.mark.parametrize(
    ("input_", "cell", "fields", "matches"),
    [
        ("requested_amount", "5..10 lakh", {}, True),
        ("requested_amount", "5..<10 lakh", {}, False),
        ("requested_amount", "<= 1,000,000", {}, True),
        ("loan_to_value", ">80%..90%", {"loan_to_value": 80}, False),
        ("loan_to_value", "<= 80", {"loan_to_value": 80}, True),
        ("requested_amount / property_value", "<= 80%", {"property_value": 1_250_000}, True),
        ("term_months", "1..5 years", {"term_months": 60}, True),
        ("term_months", "49-60", {"term_months": 60}, True),
        ("credit_score", "730+", {"credit_score": 729}, False),
        ("term_months", "36, 60", {"term_months": 60}, True),
        ("term_months", "!= 60", {"term_months": 60}, False),
        ("units", "-2..-1", {"attributes": {"units": -1}}, True),
        ("use", "own, let", {"attributes": {"use": "Let"}}, True),
        ("use", ["own", "let"], {"attributes": {"use": "holiday"}}, False),
        ("use", "!= own", {"attributes": {"use": "holiday"}}, True),
        ("new", "yes", {"attributes": {"new": True}}, True),
        ("purpose", "cash out", {"purpose": "Cash-out"}, True),
        ("credit_score", "missing", {}, True),
        ("annual_income", "missing", {"annual_income": 5}, False),
        ("application_date", "2026-01-01..2026-12-31", {"application_date": "2027-01-01"}, False),
    ],
)
def test_a_cell_matches_what_it_says(input_, cell, fields, matches):
    policy = with_table(format_2, [input_], [[cell, "true"], ["-", "false"]])

    assert result_of(policy, application(**fields)).outputs["x"] is matches


def test_a_table_of_amounts_says_nothing_about_another_currency():
    policy = with_table(format_2, ["requested_amount"], [["<= 50_000", "1%"], ["-", "2%"]])

    assert result_of(policy, application(currency="EUR")).outputs["x"] is None


def test_a_table_may_give_grades_and_look_up_by_the_tier():
    tables = {
        "grade": {"inputs": ["credit_score"], "rows": [[">= 700", "A"], ["-", "B"]]},
        "fee": {
            "inputs": ["grade", "tier"],
            "rows": [["A", "standard", "1% * requested_amount"], ["-", "-", "0"]],
        },
    }
    policy = format_2("grade in [A, B]", tables=tables, outputs={"grade": "grade", "fee": "fee"})

    assert result_of(policy, application(credit_score=700)).outputs == {"grade": "A", "fee": 10_000}


def test_a_table_with_no_such_row_is_told_apart_from_a_missing_fact():
    policy = format_2(
        "loan_to_value <= most", tables={"most": {"inputs": ["term_months"], "rows": [["<= 60", "90%"]]}}
    )

    no_row, no_term = (
        result_of(policy, application(loan_to_value=50, term_months=term)) for term in (72, None)
    )

    assert [reason.text for reason in no_row.reasons] == [
        "The policy's most has no value for this application."
    ]
    assert (no_row.policy_status, no_row.next_step) == (
        "insufficient_data",
        "Refer the application to an underwriter.",
    )
    assert no_term.missing == ("term_months",)


@pytest.mark.parametrize(
    ("inputs", "rows", "extra", "found"),
    [
        (
            ["credit_score"],
            [["< 700", "1"], ["710..900", "2"]],
            {},
            "no row matches when credit_score is 700 to 709",
        ),
        (["credit_score"], [["<= 729", "1"], [">= 730", "2"]], {}, None),
        (
            ["credit_score"],
            [["<= 729", "1"], [">= 730", "2"]],
            {"credit_score": "average"},
            "over 729 to under 730",
        ),
        (["credit_score"], [[">= 600", "1"]], {}, "credit_score is 250 to 599"),
        (["credit_score"], [[">= 600", "1"]], {"require": ["credit_score >= 600"]}, None),
        (["credit_score"], [[">= 600", "1"], ["-", "unknown"]], {}, None),
        (["loan_to_value"], [["<= 80%", "1"], [">= 81%", "2"]], {}, "over 80 to under 81%"),
        (["units"], [["0..2", "1"], [">= 3", "2"]], {}, None),
        (
            ["use", "new"],
            [["own", "-", "1"], ["let, holiday", "true", "2"]],
            {},
            "use is let or holiday and new is false",
        ),
        (
            ["credit_score"],
            [[">= 600", "1"], [">= 700", "2"], ["-", "3"]],
            {},
            "the row for >= 700 is unreachable",
        ),
        (["new", "units"], [["true", "-", "1"], ["false", "-", "2"], ["-", "1", "3"]], {}, "is unreachable"),
        (["new"], [["true", "1"], ["false", "2"], ["-", "3"]], {}, None),
    ],
)
def test_the_check_finds_gaps_and_unreachable_rows(inputs, rows, extra, found):
    problems = check_policy(with_table(format_2_text, inputs, rows, **extra))

    assert [found in problem.detail for problem in problems] == ([True] if found else [])
    assert all((problem.severity == "error") == ("unreachable" in problem.detail) for problem in problems)
