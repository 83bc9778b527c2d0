"""The access log says who took data out, and who made or revoked a key."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.browser import signed_in


def newest(desk, count, **filters):
    found = desk.get("/audit/log", limit=count, **filters)["items"]
    return [(each["action"], each["by"], each["details"]) for each in reversed(found)]


def test_each_way_of_taking_data_out_is_recorded_with_who_took_it(desk):
    review = desk.review()
    with closing(signed_in(desk, "admin")) as visitor:
        desk.api.get("/exports/results", params={"status": "denied"}).raise_for_status()
        visitor.get("/console/results.csv").raise_for_status()
        desk.api.get(f"/reviews/{review['id']}/audit").raise_for_status()
        visitor.get(f"/console/reviews/{review['id']}/audit").raise_for_status()
        assert desk.api.get("/reviews/none/audit").status_code == 404
        page = visitor.get("/console/access-log?action=bundle_read&first_day=2020-01-01&last_day=").text
    desk.cli("export")
    desk.cli("audit", "export", review["id"])

    found, read = newest(desk, 6), {"review_id": review["id"]}
    operator = found[-1][1]
    assert operator.endswith("(command line)")
    assert found == [
        ("exported", "admin-key", {"export": "results", "status": "denied"}),
        ("exported", "admin-key", {"export": "results"}),
        ("bundle_read", "admin-key", read),
        ("bundle_read", "admin-key", read),
        ("exported", operator, {"export": "results"}),
        ("bundle_read", operator, read),
    ]
    assert (page.count(f"review id: {review['id']}"), "export: results" in page) == (2, False)


def test_an_export_of_cases_or_decisions_is_recorded_with_its_filters_but_no_search_text(desk):
    with closing(signed_in(desk, "auditor")) as visitor:
        visitor.get("/console/cases.csv?q=Fernandez&risk=high").raise_for_status()
        visitor.get("/console/decisions/export?outcome=denied").raise_for_status()
    desk.api.get("/exports/decisions", params={"since": "2026-01-01"}).raise_for_status()

    assert newest(desk, 3) == [
        ("exported", "auditor-key", {"export": "cases", "stage": "all", "risk": "high", "searched": True}),
        ("exported", "auditor-key", {"export": "decisions", "outcome": "denied"}),
        ("exported", "admin-key", {"export": "decisions", "since": "2026-01-01T00:00:00Z"}),
    ]


def test_a_key_is_recorded_once_when_it_is_made_and_once_when_it_is_revoked(desk):
    new, once = {"name": "Zoë <b>", "role": "client"}, {"Idempotency-Key": "one key"}
    made, _again = (desk.api.post("/keys", json=new, headers=once).json() for _ in range(2))
    assert desk.client(made["key"]).get("/audit/log").status_code == 403
    assert [desk.api.delete(f"/keys/{made['id']}").status_code for _ in range(2)] == [204, 404]

    key = new | {"id": made["id"]}
    assert newest(desk, 2) == [("key_created", "admin-key", key), ("key_revoked", "admin-key", key)]
    printed = desk.cli("audit", "log", "--action", "key_created", "--json").stdout
    logged = {each["details"]["id"]: each for each in map(json.loads, printed.splitlines())}
    assert logged.keys() == {each["id"] for each in desk.get("/keys")["items"]}
    assert logged[logged[made["id"]]["key_id"]]["details"]["name"] == "admin-key"
    assert made["key"] not in printed


def test_entries_written_at_once_are_all_kept_and_can_be_found_by_time(desk):
    api = desk.api
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: api.get("/exports/results").status_code, range(12))) == {200}

    first = desk.get("/audit/log", limit=5)
    entries = first["items"] + desk.get("/audit/log", limit=7, cursor=first["next_cursor"])["items"]
    assert [each["seq"] for each in entries] == list(range(entries[0]["seq"], entries[0]["seq"] - 12, -1))
    assert {each["action"] for each in entries} == {"exported"}
    assert desk.get("/audit/log", since=entries[6]["at"], until=entries[2]["at"])["items"] == entries[3:7]
