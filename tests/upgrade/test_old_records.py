"""After an upgrade, what a release stored reads as it did. No worker runs, so nothing here changes it."""

import html
from contextlib import closing

import pytest

from tests.support.browser import signed_in
from tests.upgrade import probes
from tests.upgrade.answers import but_for_currencies, no_longer_said
from tests.upgrade.installation import KEYS, ROLES, serving
from tests.upgrade.releases import read


@pytest.fixture(scope="module")
def upgraded(site):
    with serving(*site) as desk:
        yield desk


@pytest.fixture(scope="module")
def said(kept):
    return read(kept / "said.json")


def test_the_api_still_says_all_that_the_release_said(upgraded, said):
    assert but_for_currencies(no_longer_said(said["reads"], probes.reads(upgraded, said["reads"]))) == []


def test_the_export_keeps_its_rows_and_columns(upgraded, said):
    changed = no_longer_said(said["export"], probes.export(upgraded))

    # A reviewed record that names no currency is now exported with the one that it was reviewed in.
    assert [line for line in changed if not line.endswith(".currency was '' and is 'INR'")] == []


def test_an_upgrade_resets_no_metric(upgraded, said):
    samples = probes.metric_samples(upgraded)

    def now(name, labels):  # a new label may split a series
        parts = [
            found.value for found in samples if found.name == name and labels.items() <= found.labels.items()
        ]
        return sum(parts) if parts else None

    assert [[name, labels, now(name, labels)] for name, labels, _ in said["metrics"]] == [
        [name, labels, pytest.approx(value)] for name, labels, value in said["metrics"]
    ]


def test_old_keys_work_with_their_roles(upgraded):
    paths = ("/reviews", "/policies", "/metrics", "/keys")

    statuses = {role: [upgraded.as_role(role).get(path).status_code for path in paths] for role in ROLES}

    assert statuses == {
        "admin": [200, 200, 200, 200],
        "client": [200, 403, 403, 403],
        "underwriter": [200, 200, 403, 403],
        "auditor": [200, 200, 200, 200],
        "monitor": [403, 403, 200, 403],
    }


def test_a_revoked_key_stays_revoked(upgraded):
    refused = upgraded.client(KEYS["revoked"]).get("/reviews")

    assert (refused.status_code, refused.json()["code"]) == (401, "invalid_key")


def test_a_request_repeated_across_an_upgrade_gets_what_it_first_made(upgraded, held, said):
    assert (
        but_for_currencies(no_longer_said(said["repeats"], probes.repeats(upgraded, held["requests"]))) == []
    )


def test_an_old_idempotency_key_is_refused_for_another_request(upgraded, held):
    first = held["requests"]["review"]

    refused = upgraded.as_role("client").post(**first | {"json": first["json"] | {"reference": "another"}})

    assert (refused.status_code, refused.json()["code"]) == (422, "idempotency_key_reused")


def test_the_console_shows_every_old_review(upgraded, held, said):
    with closing(signed_in(upgraded)) as visitor:
        for name, path in held["reviews"].items():
            page = visitor.get(f"/console{path}", follow_redirects=False)

            assert page.status_code == (404 if said["reads"][path].get("erased_at") else 200), name
            if result := said["reads"][path]["result"]:
                assert result["summary"] in html.unescape(page.text), name
        for path in held.get("pages", ()):  # imports, drafts and backtests
            assert visitor.get(path, follow_redirects=False).status_code == 200, path


def test_the_database_verifies_with_the_heads_that_callers_kept(upgraded, held):
    for head in (held["heads"]["rules"], held["heads"]["model-panel"]):
        assert upgraded.cli("audit", "verify", "--head", head).returncode == 0
    assert upgraded.cli("audit", "verify", "--head", "f" * 64, check=False).returncode == 1


def test_an_old_review_exported_today_verifies_with_its_old_head(upgraded, held):
    for name, head in held["heads"].items():
        bundle = upgraded.folder / f"{name}.json"
        bundle.write_bytes(upgraded.api.get(f"{held['reviews'][name]}/audit").raise_for_status().content)

        assert upgraded.cli("audit", "verify", bundle, "--head", head).returncode == 0


def test_an_old_record_keeps_the_currency_that_it_was_reviewed_in(upgraded):
    records = upgraded.get("/applicants")["items"]

    found = {
        (bool(each["latest_review_id"] and not each["currency"]), each["assumed_currency"])
        for each in records
    }
    assert found == {(True, "INR"), (False, None)}
