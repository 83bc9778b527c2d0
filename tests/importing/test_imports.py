"""Importing a lender's file, by command and by upload, and exporting the results."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.browser import signed_in
from tests.support.desk import fresh_id, sample
from tests.support.import_files import workbook

HEADER = "id,type,amount,score,years employed"
ROUTE = "/applicants/imports"


def table(*rows):
    return "\n".join([HEADER, *rows])


def row(applicant_id, amount=9000):
    return f"{applicant_id},auto,{amount},720,4"


def upload(client, content, key=None, **fields):
    headers = {"Idempotency-Key": key} if key else {}
    return client.post(ROUTE, files={"file": ("loans.csv", content)}, data=fields, headers=headers)


def imported(desk, content, **fields):
    return upload(desk.api, content, **fields).raise_for_status().json()


def command(desk, content, *options, **settings):
    (desk.folder / "loans.csv").write_text(content)
    return desk.cli("import", "loans.csv", *options, check=False, **settings)


def newest_review(desk, applicant_id):
    return desk.ended(desk.get("/reviews", applicant_id=applicant_id)["items"][0])


def decided(desk):
    review = desk.review(
        {"loan_type": "auto", "requested_amount": 9000, "credit_score": 720, "stable_income_years": 4}
    )
    desk.api.post(f"/reviews/{review['id']}/decisions", json={"outcome": "approved"}).raise_for_status()
    return review["applicant_id"]


@pytest.fixture(scope="module")
def one_desk(new_shared_desk):
    """For what doesn't depend on the database."""
    return new_shared_desk("embedded")


def test_the_command_stores_good_rows_lists_bad_ones_and_exits_1(desk):
    good, bad = fresh_id(), fresh_id()

    ran = command(desk, f"id,Amount,Race\n{good},9000,x\n{bad},lots,y", "--set", "loan_type=auto", "--json")

    report = json.loads(ran.stdout)
    assert (ran.returncode, report["imported"], report["warnings"]) == (1, 1, [])
    assert report["rejected"] == [{"row": 3, "column": "Amount", "detail": "must be a number"}]
    assert report["columns"] == {"id": "applicant_id", "Amount": "requested_amount"}
    assert 'Row 3, column "Amount": must be a number' in ran.stderr
    [(stored,)] = desk.sql("SELECT record FROM applicants WHERE id IN (:good, :bad)", good=good, bad=bad)
    assert json.loads(stored) == {"applicant_id": good, "loan_type": "auto", "requested_amount": 9000}


def test_a_doubtful_file_exits_2_and_stores_nothing(one_desk):
    ran = command(one_desk, "id,type,amount,dti\nD1,auto,9000,0.3", "--json")

    assert (ran.returncode, ran.stdout) == (2, "")
    assert 'debt_to_income_ratio: {column: "dti", scale: 100}' in ran.stderr
    assert one_desk.api.get("/applicants/D1").status_code == 404


def test_a_long_run_shows_progress_and_its_json_lists_every_rejection(one_desk):
    ran = command(one_desk, "type,amount\n" + "auto,9000\n,9000\n" * 5000, "--json", "--dry-run")

    report = json.loads(ran.stdout)
    assert (report["imported"], len(report["rejected"])) == (5000, 5000)
    assert "10,000 of 10,000 rows" in ran.stderr


def test_rows_without_ids_make_no_copies_even_across_batches(desk):
    content = "name,type,amount\n" + f"{fresh_id()},auto,9000\n" * 1001

    first, second = imported(desk, content), imported(desk, content)

    assert (first["created"], second["created"], second["unchanged"]) == (1001, 0, 1001)


def test_a_known_id_is_updated_unless_decided_and_a_dry_run_foresees_it_exactly(desk):
    new, known, same, closed, closed_same = fresh_id(), fresh_id(), fresh_id(), decided(desk), decided(desk)
    imported(desk, table(row(known), row(same)), review=True)
    content = table(row(new), row(known, 9500), row(same), row(closed, 9500), row(closed_same))

    foreseen = imported(desk, content, dry_run=True, review=True)
    assert desk.get(f"/applicants/{known}")["requested_amount"] == 9000
    report = imported(desk, content, review=True)

    assert (
        foreseen | {name: report[name] for name in ("dry_run", "preview", "preview_changes", "import_id")}
        == report
    )
    assert [report[name] for name in ("created", "updated", "unchanged", "reviews_queued")] == [1, 1, 2, 2]
    [rejected] = report["rejected"]
    assert (rejected["row"], rejected["column"], "decided" in rejected["detail"]) == (5, "id", True)
    assert [desk.get(f"/applicants/{id_}")["requested_amount"] for id_ in (known, closed)] == [9500, 9000]


def test_a_review_is_bought_again_only_after_a_reopening_or_a_new_policy(desk):
    first, second = fresh_id(), fresh_id()
    content = table(row(first), row(second))
    assert imported(desk, content, review=True)["reviews_queued"] == 2
    assert newest_review(desk, first)["result"]["recommendation"] == "approve"

    assert imported(desk, content, review=True)["reviews_queued"] == 0
    desk.api.post(f"/applicants/{first}/reopen").raise_for_status()
    assert imported(desk, content, review=True)["reviews_queued"] == 1
    [(policy,)] = desk.sql("SELECT text FROM policies WHERE version = 1")
    (desk.folder / "policy.yaml").write_text(policy.replace(">= 700", ">= 705"))
    desk.cli("policy", "publish", "policy.yaml")
    assert imported(desk, content, review=True)["reviews_queued"] == 2


def test_reviews_wait_for_a_server_leave_room_in_the_queue_and_are_finished_by_a_second_run(new_desk):
    desk = new_desk(start=False, max_queue_depth=10)
    ids = [f"Q{number:02}" for number in range(12)]

    ran = command(desk, table(*map(row, ids)), "--review", "--json")

    report = json.loads(ran.stdout)
    assert (ran.returncode, report["imported"]) == (1, 12)
    assert (report["reviews_queued"], report["reviews_not_queued"]) == (9, 3)
    desk.start()
    assert {newest_review(desk, id_)["status"] for id_ in ids[:9]} == {"completed"}
    again = command(desk, table(*map(row, ids)), "--review")
    assert (again.returncode, "3 queued for review" in again.stdout) == (0, True)
    assert len(desk.get("/reviews")["items"]) == 12


def test_a_repeated_upload_gets_the_first_report_and_undoes_no_later_edit(desk):
    applicant_id, key, client = fresh_id(), fresh_id(), desk.api
    content = table(row(applicant_id))
    with ThreadPoolExecutor(3) as pool:
        reports = list(pool.map(lambda _: upload(client, content, key, review=True).json(), range(3)))
    client.put(f"/applicants/{applicant_id}", json=sample(requested_amount=5)).raise_for_status()

    late = upload(client, content, key, review=True)
    other = upload(client, table(row(applicant_id, 9500)), key, review=True)

    assert (late.json()["imported"], reports) == (1, [late.json()] * 3)
    assert (other.status_code, other.json()["code"]) == (422, "idempotency_key_reused")
    assert desk.get(f"/applicants/{applicant_id}")["requested_amount"] == 5
    assert len(desk.get("/reviews", applicant_id=applicant_id)["items"]) == 1


def test_an_upload_takes_a_workbook_a_map_file_and_settings(one_desk):
    files = {
        "file": ("loans.xlsx", workbook([["id", "Wanted"], ["W1", 9000]])),
        "map": ("map.yaml", "columns: {requested_amount: Wanted}"),
    }

    answer = one_desk.as_role("client").post(
        ROUTE, files=files, data={"set": ["loan_type=auto", "currency=eur"]}
    )

    assert (answer.status_code, answer.json()["imported"]) == (200, 1)
    assert one_desk.get("/applicants/W1")["currency"] == "EUR"


def test_the_file_may_be_the_body_and_may_be_larger_than_other_bodies(one_desk):
    content = "id,amount,unused\n" + "".join(f"R{number},9000,{'x' * 100_000}\n" for number in range(20))
    options = {"set": "loan_type=auto", "dry_run": True}

    answer = one_desk.api.post(ROUTE, content=content, params=options, headers={"Content-Type": "text/csv"})

    assert (answer.json()["imported"], answer.json()["preview"][0]["applicant_id"]) == (20, "R0")
    assert one_desk.api.get("/applicants/R0").status_code == 404


FILE = {"file": ("loans.csv", table(row("X1")))}


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        ({"files": FILE, "data": {"dryrun": "true"}}, 422, "invalid_request"),
        ({"files": FILE, "params": {"dryrun": "true"}}, 422, "invalid_request"),
        ({"files": FILE, "data": {"dry_run": "perhaps"}}, 422, "invalid_request"),
        ({"files": FILE, "data": {"map": "columns: ["}}, 422, "invalid_map"),
        ({"files": [*FILE.items(), *FILE.items()]}, 422, "invalid_request"),
        ({"files": {"upload": FILE["file"]}}, 422, "invalid_request"),
        ({"files": {"file": ("empty.csv", "")}}, 422, "unreadable_file"),
        ({"files": {"file": ("loans.csv", "id,amount\nX1,9000")}}, 422, "ambiguous_columns"),
        ({"data": {"file": "loans.csv"}}, 415, "unsupported_media_type"),
        ({"content": "x", "headers": {"Content-Type": "multipart/form-data"}}, 400, "bad_request"),
    ],
)
def test_a_faulty_upload_is_a_problem_and_stores_nothing(one_desk, sent, status, code):
    answer = one_desk.api.post(ROUTE, **sent)

    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert one_desk.api.get("/applicants/X1").status_code == 404


def test_an_upload_past_the_limit_is_refused_with_the_limit(one_desk):
    answer = upload(one_desk.api, bytes(51 * 2**20))

    assert (answer.status_code, "50 MB" in answer.json()["detail"]) == (413, True)


def test_an_auditor_may_export_and_may_not_import(one_desk):
    auditor = one_desk.as_role("auditor")

    assert upload(auditor, table(row("X1"))).status_code == 403
    assert auditor.get("/exports/results").status_code == 200
    assert one_desk.client().get("/exports/results").status_code == 401


def test_the_console_imports_without_scripts(one_desk):
    with closing(signed_in(one_desk)) as visitor:
        files = {"file": ("loans.csv", "id,amount\nN1,9000")}
        refused = visitor.submit("/console/import", files, store="true")
        done = visitor.submit("/console/import", files, store="true", loan_type="auto")

    assert (refused.status_code, "No column holds the loan type" in refused.text) == (422, True)
    assert "Imported 1 applicant" in done.text


def test_the_export_has_every_applicant_with_its_result_and_decision_and_no_formula(desk):
    imported(desk, "name,type,amount\n" + "=HYPERLINK(1),auto,9000\n" * 501)
    review = desk.review(sample("A103"))
    decision = {"outcome": "denied", "reason_codes": ["credit_score_below_minimum"], "note": "@SUM(1)"}
    desk.api.post(f"/reviews/{review['id']}/decisions", json=decision).raise_for_status()

    answer = desk.api.get("/exports/results")

    assert answer.headers["Content-Type"] == "text/csv; charset=utf-8"
    rows = list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))
    assert [len(rows)] == list(desk.sql("SELECT count(*) FROM applicants")[0])
    assert sum(found["name"] == "'=HYPERLINK(1)" for found in rows) == 501
    [denied] = [found for found in rows if found["status"] == "denied"]
    assert (denied["review_id"], denied["risk_category"]) == (review["id"], "high")
    assert "credit_score_below_minimum" in denied["reason_codes"]
    assert (denied["decision_note"], denied["decided_by"]) == ("'@SUM(1)", "admin-key")
    printed = desk.cli("export", "--status", "denied").stdout.removeprefix("\ufeff")
    assert list(csv.DictReader(io.StringIO(printed))) == [denied]
