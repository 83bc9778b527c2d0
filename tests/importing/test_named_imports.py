"""An import has a name, shows what it changes, and can be replaced or undone."""

import csv
import io
import json
from contextlib import closing

import pytest

from loandesk.domain.application.updating import with_absent_kept
from tests.console.reading import words
from tests.support.browser import signed_in
from tests.support.desk import fresh_id

HEADER = "id,name,type,amount,score,years employed"


def table(*ids, amount=9000):
    return "\n".join([HEADER, *(f"{id_},Ann,auto,{amount},720,4" for id_ in ids)])


def imported(desk, content, **fields):
    files = {"file": ("loans.csv", content)}
    return desk.api.post("/applicants/imports", files=files, data=fields).raise_for_status().json()


def status(desk, applicant_id):
    return desk.get(f"/applicants/{applicant_id}")["status"]


@pytest.fixture
def visitor(desk):
    with closing(signed_in(desk)) as signed:
        yield signed


def undo(visitor, report):
    return words(visitor.submit(f"/console/import/{report['import_id']}/undo"))


def test_a_preview_shows_what_an_update_clears_and_keep_absent_prevents_it(desk):
    id_ = fresh_id()
    imported(
        desk, f"id,name,notes,type,amount,score,attributes.grade\n{id_},Ann,Pays on time,auto,9000,700,B"
    )
    mended = f"id,type,amount,score\n{id_},auto,9500,"

    foreseen = imported(desk, mended, dry_run=True)
    kept = imported(desk, mended, keep_absent=True)

    cleared = [change["field"] for change in foreseen["changes"] if change["cleared"]]
    assert cleared == ["attributes.grade", "credit_score", "name", "notes"]
    assert "no column for: attributes.grade, name, notes." in foreseen["warnings"][0]
    assert {"row": 2, "field": "requested_amount", "before": 9000, "after": 9500} in foreseen[
        "preview_changes"
    ]
    assert [change["field"] for change in kept["changes"]] == ["credit_score", "requested_amount"]
    assert (kept["warnings"], kept["preview_changes"]) == ([], [])
    assert desk.get(f"/applicants/{id_}/history")["items"][-1]["reason"] == "By the import “loans.csv”."
    stored = desk.get(f"/applicants/{id_}")
    assert (stored["name"], stored["notes"], stored["attributes"]) == ("Ann", "Pays on time", {"grade": "B"})
    assert (stored["requested_amount"], stored["credit_score"]) == (9500, None)


BO = {"name": "Bo", "annual_income": 100, "credit_score": 610}


@pytest.mark.parametrize(
    ("columns", "new", "kept"),
    [
        ([], [], [BO]),
        (["annual_income"], [{"annual_income": 200}], [BO | {"annual_income": 200}]),
        (["annual_income"], [], []),
        (["name"], [{"name": "Cy"}], [{"name": "Cy"}]),
    ],
)
def test_a_co_borrower_keeps_absent_fields_only_while_they_are_the_same_person(columns, new, kept):
    supplied = {f"co_borrowers.1.{name}" for name in columns}

    assert with_absent_kept({"co_borrowers": new}, {"co_borrowers": [BO]}, supplied)["co_borrowers"] == kept


def test_an_undo_removes_and_restores_only_what_nobody_has_decided_or_edited(desk, visitor):
    added, updated, decided, edited = ids = [fresh_id() for _ in range(4)]
    imported(desk, f"id,notes,type,amount\n{updated},Before,auto,1000")
    report = imported(desk, table(*ids), review=True)
    reviews = {id_: desk.ended(desk.get("/reviews", applicant_id=id_)["items"][0]) for id_ in ids}
    desk.api.post(
        f"/reviews/{reviews[decided]['id']}/decisions", json={"outcome": "approved"}
    ).raise_for_status()
    desk.api.put(
        f"/applicants/{edited}", json={"loan_type": "auto", "requested_amount": 5}
    ).raise_for_status()

    page = undo(visitor, report)

    assert "removed: 1. Records put back: 1. Left as they are: 1 decided or withdrawn since, 1 edited" in page
    assert [status(desk, id_) for id_ in ids] == ["removed", "reviewing", "approved", "reviewing"]
    back = desk.get(f"/applicants/{updated}")
    assert (back["requested_amount"], back["notes"], back["name"]) == (1000, "Before", None)
    listed = {item["applicant_id"] for item in desk.get("/applicants", limit=500)["items"]}
    assert (added in listed, updated in listed) == (False, True)
    assert added not in desk.api.get("/exports/results").text
    assert f"/{added}" not in visitor.get("/console", params={"q": added}).text
    late = desk.api.post(f"/reviews/{reviews[added]['id']}/decisions", json={"outcome": "approved"})
    assert (late.status_code, late.json()["code"]) == (409, "applicant_removed")
    assert "The import “loans.csv” was undone." in words(visitor.get(f"/console/applicants/{added}"))

    again = imported(desk, table(added, amount=7000))
    assert (again["created"], status(desk, added)) == (1, "intake")
    assert "Added again" in words(visitor.get(f"/console/applicants/{added}"))
    assert desk.cli("audit", "verify", check=False).returncode == 0


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_imports_of_one_applicant_can_be_undone_in_either_order(desk, visitor, order):
    id_ = fresh_id()
    reports = [imported(desk, table(id_, amount=amount)) for amount in (1000, 2000)]

    undo(visitor, reports[order[0]])
    between = desk.get(f"/applicants/{id_}")
    undo(visitor, reports[order[1]])

    assert (between["status"], between["requested_amount"]) == ("intake", (1000, 2000)[order[1]])
    assert status(desk, id_) == "removed"


def test_a_corrected_file_without_ids_is_noticed_and_can_replace_its_first_import(desk):
    name = fresh_id()
    wrong, right = (f"name,type,amount\n{name},auto,9000\n{name},auto,{amount}" for amount in (70000, 7000))
    first = imported(desk, wrong, name="Monday")

    foreseen = imported(desk, right, dry_run=True)
    failed = imported(
        desk, f"name,type,amount\n{name},auto,9000\n{name},auto,7ooo", replaces=first["import_id"]
    )
    second = imported(desk, right, replaces=first["import_id"])

    assert foreseen["earlier_import"] == {
        "import_id": first["import_id"],
        "name": "Monday",
        "rows_not_in_file": 1,
        "first_rows": [3],
        "can_be_replaced": True,
    }
    assert "This file replaces nothing" in failed["warnings"][0]
    assert (failed["replaced"], second["replaced"]["removed"]) == (None, 1)
    rows = csv.DictReader(io.StringIO(desk.api.get("/exports/results").content.decode("utf-8-sig")))
    assert sorted(row["requested_amount"] for row in rows if row["name"] == name) == ["7000", "9000"]


def test_an_imports_page_and_export_give_each_row_its_number_and_result(desk, visitor):
    first, second = sorted([fresh_id(), fresh_id()], reverse=True)
    content = table(first) + "\nX,Bo,auto,lots,720,4" + table(second).removeprefix(HEADER)
    report = imported(desk, content, review=True, name="<b>March</b>")
    for id_ in (first, second):
        desk.ended(desk.get("/reviews", applicant_id=id_)["items"][0])
    address = f"/console/import/{report['import_id']}"

    page, export = visitor.get(address), visitor.get(f"{address}/results.csv").content

    assert "2 of 2 reviews completed." in words(page)
    assert ("&lt;b&gt;March" in page.text, "<b>March" in page.text) == (True, False)
    assert address in visitor.get("/console/import/history").text
    rows = list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"))))
    found = [(row["source_row"], row["applicant_id"], row["recommendation"]) for row in rows]
    assert found == [("2", first, "approve"), ("4", second, "approve")]
    [(stored,)] = desk.sql("SELECT report FROM named_imports WHERE id = :id", id=report["import_id"])
    assert (json.loads(stored)["format"], first in stored, "Ann" in stored) == (1, False, False)

    desk.api.delete(f"/applicants/{first}").raise_for_status()
    assert first not in visitor.get(address).text + visitor.get(f"{address}/results.csv").text
    assert "removed: 1." in undo(visitor, report)


def test_an_undo_cancels_the_reviews_that_have_not_run(new_desk):
    desk = new_desk(start=False)
    (desk.folder / "loans.csv").write_text(table("Q1"))
    (desk.folder / "other.csv").write_text(table("Q2"))
    first = json.loads(desk.cli("import", "loans.csv", "--review", "--json").stdout)

    replacing = desk.cli("import", "other.csv", "--replaces", first["import_id"])

    assert "Applicants removed: 1." in replacing.stderr
    desk.start()
    assert desk.ended(desk.get("/reviews", applicant_id="Q1")["items"][0])["status"] == "cancelled"
    assert status(desk, "Q1") == "removed"
