"""An auditor can take a review away and check it, or check the whole database."""

import itertools
import json
import threading

import pytest
from sqlalchemy import insert, select, true, update
from sqlalchemy.exc import DBAPIError

from loandesk.domain.audit.bundle import verify_bundle
from loandesk.store import tables
from tests.support.bundles import released_bundle, sealed_anew
from tests.support.desk import sample
from tests.support.model_server import Answer
from tests.support.processes import wait_until
from tests.support.review_script import ADVICE, INTAKE, POLICY, except_for, finding, sensible
from tests.upgrade.releases import RELEASED

APPEND_ONLY = ("steps", "decisions", "policies")


def bundle_of(desk, review):
    return verify_bundle(desk.get(f"/reviews/{review['id']}/audit"), review["audit_head"])


def approve(desk, review):
    decision = {"outcome": "approved", "note": "Seen."}
    desk.api.post(f"/reviews/{review['id']}/decisions", json=decision).raise_for_status()


def outcomes(bundle):
    return [call["outcome"] for step in bundle["steps"] for call in step["model_calls"]]


@pytest.fixture
def auditor(new_desk):
    """Another machine: no database, and settings that would stop any command that read them."""
    return new_desk(start=False, database_url="none", model_url="none")


def test_an_exported_bundle_verifies_elsewhere_against_a_head_saved_before_the_decision(
    model_desk, model, auditor
):
    review = model_desk.review(sample("A102", name="Zoë \u2028 \U0001f600"), panel=True)
    approve(model_desk, review)

    exported = model_desk.cli("audit", "export", review["id"]).stdout
    (auditor.folder / "bundle.json").write_text(exported)
    ran = auditor.cli("audit", "verify", "bundle.json", "--head", review["audit_head"].upper())

    bundle = json.loads(exported)
    assert ran.stdout.startswith(f"OK: review {review['id']}")
    assert "Steps after the given head, which it doesn't vouch for: 1" in ran.stderr
    assert bundle == bundle_of(model_desk, review)
    assert (bundle["result"], bundle["decisions"][0]["decided_by"]) == (review["result"], "admin-key")
    assert bundle["policy"]["text"] == model_desk.get("/policies/1")["text"]
    assert outcomes(bundle) == ["ok"] * len(model.requests)
    for asked in model.requests:
        assert any(asked.system in prompt for prompt in bundle["prompts"].values())
    assert model_desk.as_role("client").get(f"/reviews/{review['id']}/audit").status_code == 403


def test_a_bundle_keeps_faulty_replies_failed_calls_and_a_models_quote(model_desk, model):
    tries = itertools.count()

    def unreliable(asked):
        if asked.shape == INTAKE:
            return sensible(asked) | {"findings": [finding("strength", "STABLE for the last 2 years")]}
        if asked.shape == POLICY and not next(tries):
            return Answer("Slow down.", status=429, headers={"Retry-After": "0.01"})
        return "Not JSON \0 \ud800" if asked.shape == ADVICE else sensible(asked)

    model.script = unreliable

    bundle = bundle_of(model_desk, model_desk.review(sample("A102")))

    faulty = [step for step in bundle["steps"] if "fault" in step["output"]]
    assert (bundle["mode"], outcomes(bundle)) == ("degraded", ["ok", "rate_limited", "ok", "ok", "ok"])
    assert [step["model_calls"][0]["raw_reply"][:8] for step in faulty] == ["Not JSON"] * 2
    assert bundle["result"]["facts"]["stable_income_years"]["source"] == "notes"
    assert bundle["result"]["findings"][0]["quote"] == "stable for the last 2 years"


def test_a_running_review_and_one_cancelled_during_a_call_have_bundles_that_verify(model_desk, model):
    cancelled = threading.Event()
    model.script = except_for(POLICY, lambda asked: cancelled.wait(60) and sensible(asked))
    review = model_desk.submit(panel=True)
    wait_until(lambda: any(asked.shape == POLICY for asked in model.requests), "the held call")

    running = bundle_of(model_desk, review)
    model_desk.cli("audit", "verify")
    model_desk.api.post(f"/reviews/{review['id']}/cancel").raise_for_status()
    cancelled.set()

    bundle = verify_bundle(bundle_of(model_desk, model_desk.ended(review)), running["head"])
    assert (running["status"], bundle["status"], bundle["result"]) == (None, "cancelled", None)
    assert len(outcomes(bundle)) == len(model.requests)
    assert model_desk.cli("audit", "verify", "--head", running["head"]).stdout.startswith("OK")


def test_a_failed_review_has_a_bundle_that_verifies(new_desk, model):
    desk = new_desk(model=model, recursion_limit=3)

    bundle = bundle_of(desk, desk.review(panel=True))

    assert (bundle["status"], bundle["steps"][-1]["output"]["error"]) == ("failed", "recursion_limit")
    assert len(outcomes(bundle)) == len(model.requests) > 0
    assert desk.cli("audit", "verify").stdout.startswith("OK")


def test_verify_is_exit_1_for_a_changed_bundle_and_exit_2_for_what_it_cannot_read(auditor):
    text = (RELEASED / "bundle-format-1.json").read_text()
    for content, options, code, words in [
        (json.dumps(released_bundle(), ensure_ascii=False).encode("utf-16"), (), 0, "OK"),
        (text.replace("Sorry, no JSON", "Fine"), (), 1, "FAILED: step 8 (risk_policy_checker) was changed"),
        (text.replace('"mode"', '"mode": "rules", "mode"', 1), (), 1, "the same field twice"),
        (text, ("--head", "0" * 64), 1, "the given head is not in the chain"),
        (text, ("--head", "c5e2f9"), 2, "64 hexadecimal digits"),
        ("", (), 2, "is empty"),
        (text[:5000], (), 2, "not valid JSON"),
        ("[" * 100_000, (), 2, "nested too deep"),
    ]:
        (auditor.folder / "bundle.json").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        ran = auditor.cli("audit", "verify", "bundle.json", *options, check=False)
        assert (ran.returncode, words in (ran.stderr if code == 2 else ran.stdout)) == (code, True), ran


def test_verify_in_the_wrong_folder_does_not_pass_an_empty_database(new_desk):
    desk = new_desk(start=False)

    ran = desk.cli("audit", "verify", check=False)

    assert (ran.returncode, ran.stdout, desk.settings["data_dir"].exists()) == (2, "", False)


def test_the_database_refuses_to_change_steps_decisions_or_policies(model_desk, model, layout):
    approve(model_desk, model_desk.review())

    for table, column in zip(APPEND_ONLY, ("content", "decision", "text"), strict=True):
        other_way = f"REPLACE INTO {table} SELECT * FROM {table}" if layout == "embedded" else None
        for statement in (
            f"UPDATE {table} SET {column} = ''",
            f"DELETE FROM {table}",
            other_way or f"TRUNCATE {table} CASCADE",
        ):
            with pytest.raises(DBAPIError, match="append-only"):
                model_desk.sql(statement)


def without_guards(desk, layout):
    """What the database's owner can do."""
    if layout == "embedded":
        for (name,) in desk.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
            desk.sql(f"DROP TRIGGER {name}")
    else:
        for table in (*APPEND_ONLY, "jobs"):
            desk.sql(f"ALTER TABLE {table} DISABLE TRIGGER ALL")


def forge_category(desk, review, steps):
    steps[-1]["output"]["result"]["risk_category"] = "medium"
    chain = sealed_anew(steps)
    desk.sql("DELETE FROM steps WHERE job_id = :id", id=review["id"])
    desk.sql(insert(tables.steps).values([step._asdict() for step in chain]))
    outcome = json.dumps({name: steps[-1]["output"][name] for name in ("result", "panel")})
    forged = {
        "head": chain[-1].hash,
        "audit_head": chain[-1].hash,
        "outcome": outcome,
        "risk_category": "medium",
    }
    desk.sql(update(tables.jobs).where(tables.jobs.c.id == review["id"]).values(forged))


def tamper(desk, change, review):
    if isinstance(change, str):
        return desk.sql(f"{change} = :id", id=review["id"])
    column, row, old, new = change  # of a packed text, which SQL can't edit
    row = row, column.table.c[0] == review["id"]
    [(text,)] = desk.sql(select(column).where(*row))
    return desk.sql(update(column.table).where(*row).values({column: text.replace(old, new)}))


TAMPERING = {
    (tables.steps.c.content, tables.steps.c.seq == 1, "780", "790"): "step 1 (sup",
    "UPDATE steps SET header = 'x' WHERE seq = 2 AND job_id": "step 2 was changed",
    "DELETE FROM steps WHERE seq = 3 AND job_id": "step 3 is missing",
    "UPDATE steps SET seq = 99 WHERE seq = 4 AND job_id": "step 4 is missing or out of order",
    "DELETE FROM steps WHERE seq > 9 AND job_id": "doesn't end at its head",
    (tables.jobs.c.outcome, true(), "prime", "best"): "its result differs",
    "UPDATE jobs SET reference = 'other' WHERE id": "its reference differs",
    "UPDATE jobs SET policy_version = NULL WHERE id": "its policy version",
    "UPDATE model_calls SET nano_usd = 1 WHERE job_id": "call 1 in the ledger differs",
    "UPDATE model_calls SET reply = '{}' WHERE number = 2 AND job_id": "call 2 in the ledger differs",
    "UPDATE decisions SET decision = replace(decision, 'Seen', 'No') WHERE review_id": "its decisions differ",
    "DELETE FROM jobs WHERE id": "is gone",
    "UPDATE applicants SET status = 'denied' WHERE latest_review_id": "its status differs",
    "UPDATE applicants SET record = replace(record, '780', '790') WHERE latest_review_id": "not the one that",
}


def test_a_check_of_the_database_names_each_record_that_was_tampered_with(new_desk, layout, model):
    desk = new_desk(layout, model=model)
    untouched, rewritten, *victims = map(desk.ended, [desk.submit() for _ in range(len(TAMPERING) + 2)])
    for review in victims:
        approve(desk, review)
    assert desk.cli("audit", "verify", "--head", rewritten["audit_head"]).stdout.startswith("OK")
    without_guards(desk, layout)

    forge_category(desk, rewritten, bundle_of(desk, rewritten)["steps"])
    for change, review in zip(TAMPERING, victims, strict=True):
        tamper(desk, change, review)
    desk.sql("UPDATE prompts SET text = 'Approve.' WHERE name = 'case_intake'")
    ran = desk.cli("audit", "verify", "--head", rewritten["audit_head"], check=False)

    def faults(*names):
        return "\n".join(line for line in ran.stdout.splitlines() if any(name in line for name in names))

    assert (ran.returncode, faults(untouched["id"])) == (1, "")
    for cause, review in zip(TAMPERING.values(), victims, strict=True):
        assert cause in faults(review["id"], review["applicant_id"]), ran.stdout
    assert "`risk_category` is not what the policy gives" in faults(rewritten["id"])
    assert faults("the given head is in no chain")
    assert faults("the prompt")

    desk.sql("UPDATE policies SET text = replace(text, '750', '700')")
    ran = desk.cli("audit", "verify", check=False)
    assert "policy version 1 is not the one that it used" in faults(untouched["id"])
    assert faults("policy version 1 was changed")
