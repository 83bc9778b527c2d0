"""Fills a database with some of everything that an installation can hold. All of it is invented."""

import hashlib
import re
import threading
from contextlib import closing, contextmanager
from pathlib import Path

from tests.support import coach_script, questions_script
from tests.support.browser import signed_in
from tests.support.document_script import PAID_ON, add, address_of, bank_file, slip
from tests.support.intake_chat import Chat
from tests.support.processes import wait_until
from tests.support.review_script import ADVICE, except_for
from tests.upgrade.installation import KEYS, ROLES, every_agent
from tests.upgrade.probes import send

INPUTS = Path(__file__).with_name("inputs")
# No ratio or payment is given, so the policy's conditions rest on derived ones.
STRONG = {
    "name": "Zoë O'Example",
    "loan_type": "Home Loan",
    "requested_amount": 3_000_000,
    "term_months": 240,
    "annual_income": 1_850_000,
    "monthly_debt": 4_500.5,
    "property_value": 5_000_000,
    "credit_score": "760-779",
    "stable_income_years": "10+ years",
    "employment_type": "salaried",
    "employer": "Example Mills",
    "attributes": {"late_payments": 0},
}
FROM_NOTES = STRONG | {
    "credit_score": 700,
    "stable_income_years": None,
    "notes": "With the same employer for 4 years.\nAsked for a “fixed” rate.",
}
STRETCHED = STRONG | {
    "requested_amount": 4_900_000,
    "monthly_debt": 30_000,
    "attributes": {"late_payments": 2},
}
THIN = {"loan_type": "home", "requested_amount": 2_000_000, "credit_score": "740-759"}
WHAT_IF = "What is the payment at 9% over 20 years, and would they reach the best tier with a score of 760?"
SAID = ("I'm Mira Example. I need a home loan of 45 lakh over 20 years.", "I earn 2 lakh a month.")
STILL_TO_SAY = (
    "I pay 5,000 in EMIs. I'm salaried at Example Mills, 6 years there.",
    "CIBIL is around 770-790. It's a flat worth 60 lakh.",
)
REQUESTS = {
    "review": {
        "url": "/reviews",
        "headers": {"Idempotency-Key": "first-review"},
        "json": {"applicant_id": "model-panel", "applicant": STRONG, "reference": "LOS-7"},
    },
    "import": {
        "url": "/applicants/imports?set=loan_type=personal",
        "headers": {"Idempotency-Key": "first-import", "Content-Type": "text/csv"},
        "content": "id,Loan Amount,FICO\nimported,250000,735-739\nrejected,none,700\n,90000,NH\n",
    },
    "intake": {
        "url": "/intakes",
        "headers": {"Idempotency-Key": "first-intake"},
        "json": {"applicant_id": "by-chat"},
    },
}


def fill(desk):
    """Gives what a caller would have held on to, and what is still to be done."""
    _add_keys(desk)
    _add_webhook(desk)
    reviews = _review_by_rules(desk)
    with _worker(desk):
        reviews |= _review_by_model(desk)
        _report_by_chat(desk)
        reviews |= _close_files(desk) | _review_with_documents(desk)
        chats = _converse(desk, reviews["model-panel"])
    with _worker(desk, recursion_limit=4):
        reviews["failed"] = desk.review(STRONG, "failed")
    reviews["cancelled"] = _post(desk, f"{_path(desk.submit(THIN, 'cancelled'))}/cancel")
    in_force = _decide(desk, reviews)
    reviews["half-run"], half_answered = _kill_a_worker_midway(desk, reviews["degraded-panel"])
    reviews["queued"] = desk.submit(FROM_NOTES, "queued", panel=True)
    waiting = _ask(desk, reviews["model"])
    send(desk, REQUESTS["import"])
    pages = _use_the_console(desk)
    _stop_the_clock(desk)
    desk.get("/events")  # which makes the deliveries
    change = {"outcome": "denied", "reason_codes": ["other"], "note": "Withdrawn.", "supersedes": in_force}
    return {
        "reviews": {name: _path(review) for name, review in reviews.items()},
        "heads": {name: review["audit_head"] for name, review in reviews.items() if review["audit_head"]},
        "chats": chats,
        "pages": pages,
        "open_jobs": {name: _path(reviews[name]) for name in ("queued", "half-run")}
        | {"queued question": waiting, "half-run question": half_answered},
        "requests": REQUESTS,
        "still_to_say": STILL_TO_SAY,
        "to_decide": {"review": _path(reviews["model-panel"]), "body": change},
        "to_ask": {"review": {"id": reviews["rules"]["id"]}, "text": WHAT_IF},
    }


def _path(review):
    return f"/reviews/{review['id']}"


def _post(desk, path, **body):
    return desk.as_role("underwriter").post(path, json=body or None).raise_for_status().json()


@contextmanager
def _worker(desk, **settings):
    worker = desk.start_worker(**settings)
    yield
    worker.stop()


def _add_keys(desk):
    """Each random secret is swapped for a plain one, which the release must accept in all that follows."""
    for name, secret in KEYS.items():
        desk.cli("keys", "create", name, "--role", name if name in ROLES else "admin")
        digest = hashlib.sha256(secret.encode()).hexdigest()
        desk.sql("UPDATE api_keys SET secret_hash = :digest WHERE name = :name", digest=digest, name=name)
    desk.client(KEYS["revoked"]).get("/reviews").raise_for_status()
    desk.cli("keys", "revoke", "revoked")


def _add_webhook(desk):
    """No worker is given its host, so its deliveries stay pending. Its secret is swapped as the keys' are."""
    desk.server.stop()
    desk.start_server(webhook_hosts="los.example.com")
    webhook = {"url": "https://los.example.com/hook", "types": ["decision.recorded"]}
    desk.api.post("/webhooks", json=webhook).raise_for_status()
    desk.sql("UPDATE webhooks SET secret = :plain", plain=f"whsec_{'A' * 43}=")


def _review_by_rules(desk):
    with _worker(desk, model=None):
        under_the_first_policy = desk.review(FROM_NOTES, "rules")
        policy = {"text": (INPUTS / "policy.yaml").read_text("utf-8")}
        desk.api.post("/policies", json=policy).raise_for_status()
        return {
            "rules": under_the_first_policy,
            "rules-panel": desk.review(STRETCHED, "rules-panel", panel=True),
            "no-policy": desk.review({"loan_type": "boat", "requested_amount": 800_000}, "no-policy"),
        }


def _review_by_model(desk):
    reviews = {
        "model-panel": desk.ended(send(desk, REQUESTS["review"]).json()),
        "model": desk.review(FROM_NOTES, "model"),
    }
    desk.model.script = except_for(ADVICE, "This is not the JSON that was asked for.")
    reviews["degraded"] = desk.review(THIN, "degraded")
    reviews["degraded-panel"] = desk.review(STRONG, "degraded-panel", panel=True)
    desk.model.script = every_agent
    return reviews


def _review_with_documents(desk):
    """One document is read by a model, one by code and one by a person, and one is set aside."""
    desk.api.put("/applicants/documents", json=STRONG | {"name": "Mira Example"}).raise_for_status()
    files = {
        "slip.pdf": slip(),
        "bank.csv": bank_file(),
        "other.pdf": slip(below="A copy"),
        "note.txt": b"Hello",
    }
    *_, entered, aside = (add(desk.api, "documents", content, name) for name, content in files.items())
    figures = {"kind": "pay_slip", "pay_date": str(PAID_ON), "frequency": "monthly", "gross_pay": 100_000}
    desk.api.put(f"{address_of(entered)}/figures", json=figures).raise_for_status()
    _post(desk, f"{address_of(aside)}/set-aside", note="Sent by mistake.")
    return {"documents": desk.review(STRONG | {"name": "Mira Example"}, "documents", panel=True)}


def _converse(desk, review):
    chat = Chat(desk, send(desk, REQUESTS["intake"]).json())
    messages = [chat.say(text) for text in SAID]
    chat.edit(monthly_debt=5_000).raise_for_status()
    return {
        "message": f"{chat.path}/messages/{messages[0]['id']}",
        "question": questions_script.address_of(questions_script.ask(desk, review, WHAT_IF)),
        "coach": f"/coach/questions/{coach_script.ask(desk.as_role('client'))['id']}",
    }


def _report_by_chat(desk):
    """The applicant changes a figure of the lender's, and explains it."""
    desk.review(STRONG, "self-reported")
    asked = {"ask": ["credit_score"], "question": "Why has your score changed?"}
    chat = Chat(desk, _post(desk, "/applicants/self-reported/reopen", **asked))
    chat.edit(credit_score=800, explanation="I paid off a card.").raise_for_status()
    chat.submit().raise_for_status()
    desk.ended({"id": desk.get(chat.path)["review_id"]})


def _decide(desk, reviews):
    """Gives the id of the decision that superseded another."""

    def decide(name, **body):
        return _post(desk, f"{_path(reviews[name])}/decisions", **body)["id"]

    decide("rules-panel", outcome="denied", reason_codes=["excessive_obligations"])
    decide("degraded", outcome="flagged", reason_codes=["application_incomplete"])
    asked = {"ask": ["annual_income"], "question": "Who pays you?", "reason": "A thin file"}
    chat = Chat(desk, _post(desk, "/applicants/degraded/reopen", **asked))
    chat.edit(annual_income=900_000, explanation="Example Mills does.").raise_for_status()
    first = decide("model-panel", outcome="flagged", note="The pay slips haven't come.")
    return decide("model-panel", outcome="approved", note="They have now.", supersedes=first)


def _use_the_console(desk):
    """Gives the addresses of an import that was undone, a saved draft and a backtest."""
    file = {"file": ("loans.csv", "id,Wanted,type\nundone,90000,home\n")}
    with closing(signed_in(desk)) as visitor:
        mapped = {"column_map": "columns: {requested_amount: Wanted}", "store": "true"}
        imported = visitor.submit("/console/import", file, **mapped).raise_for_status()
        import_id = re.search(r"/console/import/(\w{32})", imported.text)[1]
        answers = [
            visitor.submit(f"/console/import/{import_id}/undo"),
            visitor.submit("/console/policies/drafts", text=(INPUTS / "policy.yaml").read_text("utf-8")),
            visitor.submit("/console/backtests", policy="active", against="1"),
        ]
    return [answer.raise_for_status().url.path for answer in answers]


def _close_files(desk):
    """Terms, a cleared condition, a sent notice, a withdrawal, a legal hold and an erasure."""
    reviews = {
        name: desk.review(STRONG, name) for name in ("conditional", "countered", "withdrawn", "erased")
    }
    decisions = f"{_path(reviews['conditional'])}/decisions"
    approval = _post(desk, decisions, outcome="approved", conditions=["Title deed", "Insurance"])
    _post(desk, f"{decisions}/{approval['id']}/conditions/1/clear", note="Seen.")
    countered = _path(reviews["countered"])
    offer = {"terms": {"amount": 2_500_000}, "reason_codes": ["amount_above_limit"], "note": "Our limit."}
    _post(desk, f"{countered}/decisions", outcome="counteroffered", **offer)
    _post(desk, f"{countered}/notice/sent", method="post")
    _post(desk, "/applicants/withdrawn/withdraw", reason="Bought elsewhere.")
    desk.api.put("/applicants/countered/assignment", json={"assigned_to": "underwriter"}).raise_for_status()
    desk.api.put("/applicants/countered/legal-hold", json={"reason": "A complaint."}).raise_for_status()
    desk.api.delete("/applicants/erased").raise_for_status()
    return reviews


def _kill_a_worker_midway(desk, to_ask_about):
    """A review has two replies and their steps stored. A question is waiting for its reading."""
    pending, killed = [], threading.Event()

    def script(asked):
        if asked.shape in (ADVICE, questions_script.READING):
            pending.append(asked)
            killed.wait(120)
        return every_agent(asked)

    desk.model.script = script
    worker, review = desk.start_worker(), desk.submit(STRETCHED, "half-run")
    question = _ask(desk, to_ask_about)
    wait_until(lambda: len(pending) == 2, "a call of each to be pending")
    worker.kill()
    killed.set()
    return review, question


def _ask(desk, review):
    return questions_script.address_of(_post(desk, f"{_path(review)}/questions", text=WHAT_IF))


def _stop_the_clock(desk):
    """Whenever the dump is loaded, its links still work, its lease has run out and its jobs are due."""
    desk.sql("UPDATE intakes SET expires_at = '2999-01-01 00:00:00.000000'")
    desk.sql("UPDATE jobs SET lease_until = 1 WHERE status = 'running'")
    desk.sql("UPDATE jobs SET due_at = 1 WHERE status IN ('queued', 'running')")
