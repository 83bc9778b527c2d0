"""Mapping a file's columns by choosing from lists."""

import csv
import html
import io
import re
from contextlib import closing

import pytest

from loandesk.importing.column_map import Entry, parse_map
from tests.console.reading import words
from tests.support.browser import signed_in
from tests.support.desk import fresh_id
from tests.support.import_files import opened, records, workbook


class ImportPage:
    """Sends what a browser would: the file, the map as it was shown, and what was just chosen."""

    def __init__(self, visitor, content, **chosen):
        self.visitor, self.content, self.fields = visitor, content, {}
        self.choose(**chosen)

    def send(self, action="/console/import", **chosen):
        fields = self.fields | {name.replace("field_", "field-"): value for name, value in chosen.items()}
        return self.visitor.submit(action, {"file": ("loans.csv", self.content)}, **fields)

    def choose(self, **chosen):
        self.page = self.send(**chosen)
        self.fields = {
            "headers_hash": re.search(r'name="headers_hash" value="(\w*)"', self.page.text)[1],
            "column_map": html.unescape(
                re.search(r"<textarea[^>]*>\n(.*?)</textarea>", self.page.text, re.S)[1]
            ),
        }
        self.map, self.words = parse_map(self.fields["column_map"]), words(self.page)

    def take_offer(self, label):
        offers = re.findall(r'name="entry" value="([^"]*)">([^<]*)<', self.page.text)
        [entry] = [html.unescape(entry) for entry, text in offers if label in html.unescape(text)]
        self.choose(entry=entry)

    def records(self):
        """As the command reads the file with the downloaded map."""
        return records(self.content, self.send("/console/column-map").text)


@pytest.fixture(scope="module")
def one_desk(new_shared_desk):
    return new_shared_desk("embedded")


@pytest.fixture(scope="module")
def visitor(one_desk):
    with closing(signed_in(one_desk)) as signed:
        yield signed


def test_choices_become_a_map_that_is_downloaded_and_remembered(visitor):
    content = f"id,Sum,Pay,Kind,Grade,{fresh_id()}\nC1,9,4000,1,B,x\nC2,12,Exempt,2,A,y"
    page = ImportPage(visitor, content)

    page.choose(
        field_1="requested_amount", field_2="annual_income", field_3="loan_type", field_4="attributes.grade"
    )
    page.choose(
        **{
            "way-1": "In thousands",
            "way-2": "A month's income",
            "code-3": ["1", "2"],
            "meaning-3": ["home", "auto"],
        }
    )

    first = {
        "requested_amount": 9000,
        "annual_income": 48000,
        "loan_type": "home",
        "attributes": {"grade": "B"},
    }
    assert page.records()[0] == first | {"applicant_id": "C1"}
    assert "applicant_id" not in page.map.columns
    assert "the same headers" not in ImportPage(visitor, content).words
    page.choose(store="true")
    assert "Imported 2 applicants" in page.words
    next_month = ImportPage(visitor, content.replace("C1", "C3"))
    assert (next_month.map, "made for the same headers" in next_month.words) == (page.map, True)
    next_month.choose(start_again="true")
    assert "loan_type" not in next_month.map.columns


def test_a_field_must_be_given_up_before_another_column_can_have_it(visitor):
    page = ImportPage(visitor, "type,amount,Granted,name,From,To\nauto,9000,8000,Ann,700,704")
    assert page.page.text.count('"requested_amount" disabled>Requested amount (from amount)') == 5

    page.choose(field_1="", field_4="employer")
    page.choose(field_2="requested_amount", field_3="", field_4="credit_score")
    page.choose(field_5="credit_score.high")

    [record] = page.records()
    assert (record["requested_amount"], record["credit_score"], "name" in record) == (8000, "700-704", False)
    assert "employer" not in page.map.columns
    page.choose(field_5="")
    assert page.map.columns["credit_score"] == Entry(("From",))


def test_a_guess_is_marked_and_is_never_stored_unseen(visitor, one_desk):
    content = "id,person_income,loan_amnt\nG1,48000,6000"

    page = ImportPage(visitor, content, loan_type="auto")
    ImportPage(visitor, content, loan_type="auto", store="true")

    assert (page.records()[0]["annual_income"], page.words.count("A guess: check it")) == (48000, 1)
    assert one_desk.get("/applicants/G1")["annual_income"] is None


def test_a_doubt_is_settled_by_a_button_in_plain_words(visitor):
    page = ImportPage(visitor, "id,type,amount,empLength\nT1,auto,5000,12\nT2,auto,7000,24\nT3,auto,9000,36")
    assert ("Settle this first" in page.words, "in the map" in words(page.page, "outcome")) == (True, False)

    page.take_offer("in months")

    assert [record["stable_income_years"] for record in page.records()] == [1, 2, 3]


def test_a_file_without_a_header_is_mapped_by_position(visitor):
    page = ImportPage(
        visitor, "900001|R|150000|742\n900002|C|210000|688\n900003|R|99000|801", loan_type="home"
    )

    page.choose(field_0="applicant_id", field_2="requested_amount")

    assert "no header row" in page.words
    assert [record["requested_amount"] for record in page.records()] == [150000, 210000, 99000]


def test_another_sheet_starts_a_new_map_and_other_headers_drop_the_old_one(visitor):
    book = workbook([["id", "amount"], ["S1", 9000]], [["id", "amount", "Rank"], ["S2", 8000, "A"]])
    page = ImportPage(visitor, book, loan_type="auto")

    page.choose(sheet="Sheet2")
    assert page.records() == [{"applicant_id": "S2", "loan_type": "auto", "requested_amount": 8000}]
    page.content = "id,type,amount\nS3,home,7000"
    page.choose(loan_type="auto")

    assert page.records()[0]["loan_type"] == "home"


def test_dollars_under_a_rupee_policy_stop_the_console_until_the_currency_is_given(visitor, one_desk):
    page = ImportPage(visitor, "id,type,Amount ($)\nD1,auto,9000", store="true")
    assert (page.page.status_code, "Give the currency" in page.words) == (422, True)
    assert one_desk.api.get("/applicants/D1").status_code == 404

    page.choose(currency="usd", store="true")

    assert one_desk.get("/applicants/D1")["currency"] == "USD"


def test_a_protected_trait_shows_no_values_and_cannot_be_chosen(visitor):
    page = ImportPage(visitor, "id,type,amount,Religion\nP1,auto,9000,Quaker")
    assert ("Quaker" in page.words, 'name="field-3"' in page.page.text) == (False, False)

    page.choose(field_3="attributes.group")

    assert "protected trait" in words(page.page, "outcome")


def test_rejected_rows_download_with_every_bad_cell_named(visitor):
    page = ImportPage(visitor, "id,type,amount,score\nR1,auto,9000,700\nR2,auto,lots,=bad\nR3,auto,8000,710")

    [row] = csv.DictReader(io.StringIO(page.send(rejected_rows="true").content.decode("utf-8-sig")))

    assert (row["Source row"], row["id"], row["amount"], row["score"]) == ("3", "R2", "lots", "'=bad")
    assert ("amount" in row["Problems"], "score" in row["Problems"]) == (True, True)


@pytest.mark.parametrize(
    ("content", "chosen"),
    [
        (
            "Register (in Rs thousands)\nid,Sum,Remark,Gender,score\nV1,2500,x,F,700\nV2,3500,=late,F,7l0",
            {"field_1": "requested_amount", "field_2": "notes"},
        ),
        (
            "V1|2500|x|700\nV2|3500|=late|7l0\nV3|900|y|710",
            {"field_1": "requested_amount", "field_2": "notes", "field_3": "credit_score"},
        ),
    ],
    ids=["title", "no header"],
)
def test_mended_rejected_rows_are_read_as_their_file_was(visitor, content, chosen):
    page = ImportPage(visitor, content, loan_type="auto")
    page.choose(**chosen)
    page.choose(**{"way-1": "In thousands"})
    page.choose(store="true")

    page.content = page.send(rejected_rows="true").text.replace("7l0", "710")
    page.choose()

    [record] = page.records()
    assert (record["requested_amount"], record["notes"], record["credit_score"]) == (3_500_000, "=late", 710)


def test_a_map_is_not_remembered_for_a_title_with_other_units(visitor):
    content = f"Amounts in thousands\nid,type,amount,{fresh_id()}\nU1,auto,25,x"
    page = ImportPage(visitor, content)
    page.take_offer("in thousands")
    page.choose(store="true")

    in_lakhs = content.replace("thousands", "lakhs")

    assert "Settle this first" in ImportPage(visitor, in_lakhs).words
    assert "the title gives units of 100,000" in str(
        opened(in_lakhs, page.fields["column_map"]).report.warnings
    )


@pytest.mark.parametrize(
    ("pay", "offer", "income"), [(72, "in thousands", 72_000), (6000, "a month's income", 72_000)]
)
def test_a_doubt_about_a_guessed_column_stops_the_console(visitor, pay, offer, income):
    page = ImportPage(visitor, f"type,amount,appinc\nhome,89000,{pay}")
    assert ("Settle this first" in page.words, "nothing is stored yet" in page.words) == (True, False)

    page.take_offer(offer)

    assert page.records()[0]["annual_income"] == income


def test_a_code_that_a_pasted_map_reads_as_no_value_survives_later_choices(visitor):
    content = "id,type,amount,Rank\nN1,auto,9000,X\nN2,auto,8000,1"
    page = ImportPage(
        visitor, content, column_map="columns: {attributes.rank: {column: Rank, values: {X: null, 1: top}}}"
    )

    page.choose(**{"code-3": ["X", "1"], "meaning-3": ["", ""]})

    assert [record.get("attributes") for record in page.records()] == [None, {"rank": 1}]
