"""`loandesk erase --older-than` erases the files that have ended, and no others."""

import json
from datetime import datetime

import pytest

from loandesk.usecases.retention import months_before
from tests.support.desk import sample
from tests.support.intake_chat import Chat


def counts(ran):
    return {name: count for name, count in json.loads(ran.stdout).items() if count and type(count) is int}


def test_it_erases_what_has_ended_and_counts_what_it_must_keep(desk):
    for id_, outcome in (("approved", "approved"), ("held", "approved"), ("flagged", "flagged")):
        path = f"/reviews/{desk.review(applicant_id=id_)['id']}/decisions"
        desk.api.post(path, json={"outcome": outcome, "note": "Seen."}).raise_for_status()
    for id_ in ("withdrawn", "undecided"):
        desk.api.put(f"/applicants/{id_}", json=sample()).raise_for_status()
    desk.api.post("/applicants/withdrawn/withdraw").raise_for_status()
    desk.api.put("/applicants/held/legal-hold").raise_for_status()
    expired, still_open = Chat(desk), Chat(desk)
    change = "UPDATE intakes SET expires_at = '2001-01-01 00:00:00.000000' WHERE applicant_id = :id"
    desk.sql(change, id=expired.applicant_id)
    due = {"applicants_erased": 2, "skipped_legal_hold": 1, "skipped_undecided": 2}

    foreseen = desk.cli("erase", "--older-than", 0, "--dry-run", "--json")
    assert (counts(foreseen), "25 months" in foreseen.stderr) == (due | {"chats_erased": 1}, True)

    lawful = desk.cli("erase", "--older-than", 25, "--json")
    assert (counts(lawful), lawful.stderr) == ({"chats_erased": 1}, "")

    assert counts(desk.cli("erase", "--older-than", 0, "--json")) == due
    assert [each["applicant_id"] for each in desk.get("/applicants")["items"]] == [
        "flagged",
        "held",
        "undecided",
    ]
    assert [each["applicant_id"] for each in desk.get("/intakes")["items"]] == [still_open.applicant_id]
    assert desk.get("/audit/log")["items"][0]["details"] == {
        "applicant_id": "withdrawn",
        "older_than_months": 0,
    }


def test_it_refuses_to_run_where_there_is_no_database(new_desk):
    desk = new_desk(start=False)

    ran = desk.cli("erase", "--older-than", 25, check=False)

    assert (ran.returncode, ran.stdout, desk.settings["data_dir"].exists()) == (2, "", False)


@pytest.mark.parametrize(
    ("today", "months", "before"),
    [("2026-03-31", 25, "2024-02-29"), ("2026-01-15", 1, "2025-12-15"), ("2026-12-31", 12, "2025-12-31")],
)
def test_months_are_calendar_months(today, months, before):
    assert months_before(datetime.fromisoformat(today), months) == datetime.fromisoformat(before)
