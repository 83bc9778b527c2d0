"""People who sign in through a provider, on PostgreSQL."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from tests.support.browser import MARKUP, Visitor, signed_in
from tests.support.closing import POLICY, car, decide, key_named
from tests.support.desk import fresh_id
from tests.support.processes import free_port, wait_until


@pytest.fixture(scope="module")
def desk(new_shared_desk, shared_provider, postgres):
    desk = new_shared_desk(start=False, database_url=postgres.new_database(), log_level="debug")
    desk.settings |= shared_provider.register(desk.url) | {"public_url": desk.url}
    (desk.folder / "policy.yaml").write_text(POLICY)
    desk.start().cli("policy", "publish", "policy.yaml")
    return desk


def leave(visitor, wanted=""):
    """Gives the provider's address."""
    return visitor.get("/console/sign-on", params={"next": wanted}, follow_redirects=False).headers[
        "location"
    ]


def come_back(visitor, address):
    return visitor.get(address, follow_redirects=False)


def sign_on(desk, provider, subject, status=303):
    visitor = Visitor(desk)
    visitor.answer = come_back(visitor, provider.authorize(leave(visitor), subject))
    assert visitor.answer.status_code == status, visitor.answer.text
    return visitor


def name_of(visitor):
    return visitor.get("/console/session").json()["name"]


def submit(visitor, action, **fields):
    data = fields | {"csrf": visitor.get("/console/session").json()["csrf"]}
    return visitor.post(action, data=data, follow_redirects=False)


def logged(desk, action, name):
    entries = desk.get("/audit/log", action=action, limit=500)["items"]
    return [entry for entry in entries if name in (entry["by"], entry["details"].get("name"))]


def assign(desk, review, name):
    return desk.api.put(f"/applicants/{review['applicant_id']}/assignment", json={"assigned_to": name})


def test_only_another_person_gives_a_second_approval_whatever_names_the_provider_has(desk, provider):
    subject, review = (
        provider.account("credit-team"),
        desk.review(car(requested_amount=600_000, property_value=10**6)),
    )
    name = name_of(sign_on(desk, provider, subject))
    pending = decide(desk.client(key_named(desk, name.upper())), review, "approved").json()
    approval = f"/console/reviews/{review['id']}/decisions/{pending['id']}/second-approval"

    provider.account("credit-team", subject=subject, email="renamed@example.com", name="Renamed")
    renamed = sign_on(desk, provider, subject)
    namesake = sign_on(desk, provider, provider.account("credit-team", email=name))

    assert "must come from another person" in submit(renamed, approval, agree="true").text
    assert submit(namesake, approval, agree="true").status_code == 303
    assert desk.get(f"/reviews/{review['id']}")["decision"]["second_approval"]["by"] == f"{name} (2)"


def test_a_rename_changes_no_record_and_the_audit_passes(desk, provider):
    subject, review = provider.account("credit-team"), desk.review(car())
    first = sign_on(desk, provider, subject)
    submit(first, f"/console/applicants/{review['applicant_id']}/reviews")
    again = desk.ended({"id": desk.get(f"/applicants/{review['applicant_id']}")["latest_review_id"]})

    provider.account("credit-team", subject=subject, email="renamed@example.com")

    assert (
        name_of(sign_on(desk, provider, subject))
        == name_of(first)
        == desk.steps(again)[0]["output"]["requested_by"]
    )
    assert len({entry["key_id"] for entry in logged(desk, "signed_in", name_of(first))}) == 1
    desk.cli("audit", "verify")


def test_namesakes_who_first_sign_in_at_once_get_a_name_each(desk, provider):
    name = fresh_id()
    subjects = [provider.account("credit-team", email=name) for _ in range(3)]

    with ThreadPoolExecutor(3) as pool:
        names = set(pool.map(lambda subject: name_of(sign_on(desk, provider, subject)), subjects))

    assert names == {name, f"{name} (2)", f"{name} (3)"}


def test_a_changed_or_lost_role_ends_the_other_sessions(desk, provider):
    subject = provider.account("credit-team", "loan-admins")
    as_admin = sign_on(desk, provider, subject)
    name = name_of(as_admin)
    assert as_admin.get("/console/keys").status_code == 200

    provider.account("credit-team", subject=subject)
    as_underwriter = sign_on(desk, provider, subject)
    assert (name_of(as_admin), as_underwriter.get("/console/keys").status_code) == (None, 403)

    provider.account("canteen", subject=subject)
    assert name_of(sign_on(desk, provider, subject, 403)) is name_of(as_underwriter) is None
    [refusal] = logged(desk, "sign_in_refused", name)
    assert refusal["details"] == {"cause": "no_role", "lost_role": "underwriter"}


def test_outsiders_cannot_fill_the_access_log_and_their_text_stays_text(desk, provider):
    def rows():
        return [
            desk.sql(f"SELECT count(*) FROM {table}")[0][0] for table in ("history", "people", "sessions")
        ]

    subject, before, anonymous = provider.account(email=MARKUP), rows(), Visitor(desk)

    pages = [sign_on(desk, provider, subject, 403).answer.text for _ in range(2)]
    state = httpx2.URL(leave(anonymous)).params["state"]
    for query in ({"state": state, "code": "guess"}, {"error": MARKUP, "error_description": MARKUP}):
        pages.append(anonymous.get("/console/sign-on/callback", params=query).text)

    assert rows() == [before[0] + 1, *before[1:]]
    assert MARKUP in html.unescape(pages[0])
    assert not [page for page in pages if "<img src=x" in page or 'role="alert"' not in page]


def test_someone_in_too_many_groups_to_list_is_told_so(desk, provider):
    provider.claims = {"groups": None, "_claim_names": {"groups": "src1"}}

    assert "too many groups" in sign_on(desk, provider, provider.account("credit-team"), 403).answer.text


def test_a_state_works_once_and_only_in_the_browser_that_began_it(desk, provider):
    subject, visitor, copy, other = provider.account("credit-team"), *(Visitor(desk) for _ in range(3))
    address = leave(visitor)
    copy.cookies.update(visitor.cookies)
    back = provider.authorize(address, subject)
    with_another_code = provider.authorize(address.replace("nonce=", "nonce=x"), subject)
    provider.claims = {"nonce": httpx2.URL(address).params["nonce"]}

    tries = ((other, back), (visitor, back), (visitor, back), (copy, with_another_code))

    assert [come_back(*each).status_code for each in tries] == [401, 303, 401, 401]
    assert (name_of(other), name_of(copy), provider.asked["/oauth2/token"]) == (None, None, 2)


def test_two_tabs_sign_in_at_once_and_another_replica_can_finish(desk, provider, new_desk):
    replica, visitor, subject = new_desk(start=False), Visitor(desk), provider.account("credit-team")
    replica.settings |= desk.settings
    replica.start_server()
    pages = ["/console/decisions?outcome=denied", "/console/intakes"]
    first, second = (provider.authorize(leave(visitor, page), subject) for page in pages)

    answers = [come_back(visitor, first.replace(desk.url, replica.url)), come_back(visitor, second)]

    assert [answer.headers["location"] for answer in answers] == pages
    assert name_of(visitor) == f"{subject}@example.com"


def test_abandoned_attempts_do_not_pile_up_in_the_browser(desk, provider):
    visitor = Visitor(desk)

    for _ in range(7):
        leave(visitor, "/console?" + "x" * 5000)

    assert [len(value) < 1000 for value in visitor.cookies.values()] == [True] * 5


@pytest.mark.parametrize("wanted", ["//example.com", "/console/../docs", "/console/%2E%2e/docs"])
def test_next_cannot_leave_the_console(desk, provider, wanted):
    visitor = Visitor(desk)

    back = provider.authorize(leave(visitor, wanted), provider.account("credit-team"))

    assert come_back(visitor, back).headers["location"] == "/console"


def test_after_signing_out_the_provider_must_ask_who_is_there(desk, provider):
    subject = provider.account("credit-team")
    visitor = sign_on(desk, provider, subject)

    assert submit(visitor, "/console/sign-out").headers["location"] == "/console/sign-in"
    address = leave(visitor)

    assert (name_of(visitor), httpx2.URL(address).params["prompt"]) == (None, "login")
    come_back(visitor, provider.authorize(address, subject))
    assert "prompt" not in httpx2.URL(leave(visitor)).params


def test_a_person_who_may_decide_can_be_assigned_until_an_admin_signs_them_out(desk, provider):
    review, admin = desk.review(car()), sign_on(desk, provider, provider.account("loan-admins"))
    person = sign_on(desk, provider, provider.account("credit-team"))
    auditor = sign_on(desk, provider, provider.account("/Audit/Second line"))
    name = name_of(person)
    assert assign(desk, review, name.upper()).json()["assigned_to"] == name
    assert assign(desk, review, name_of(auditor)).status_code == 422
    action = f"/console/people/{logged(desk, 'signed_in', name)[0]['key_id']}/sign-out"
    assert action in re.findall('action="(.*?)"', admin.get("/console/keys").text)

    assert [submit(each, action).status_code for each in (auditor, admin)] == [403, 303]

    assert (name_of(person), assign(desk, review, name).status_code) == (None, 422)
    assert [entry["by"] for entry in logged(desk, "person_signed_out", name)] == [name_of(admin)]


def test_with_another_provider_that_is_down_keys_work_and_old_sessions_do_not(desk, provider, new_desk):
    person, other = sign_on(desk, provider, provider.account("credit-team")), new_desk(start=False)
    other.settings |= desk.settings | {"oidc_issuer": f"http://127.0.0.1:{free_port()}"}
    other.start_server()

    page = Visitor(other).get("/console/sign-on")

    assert (page.status_code, "provider can't be reached" in html.unescape(page.text)) == (503, True)
    assert other.logged("sign_on_failed")[0]["cause"] == "provider_unreachable"
    assert name_of(signed_in(other)) == "underwriter-key"
    assert person.get(f"{other.url}/console/session").json()["name"] is None


def test_a_key_still_reads_when_its_use_cannot_be_recorded(desk, new_desk):
    key, reader = key_named(desk, fresh_id()), new_desk(start=False)
    reader.settings["database_url"] = f"{desk.database_url}?options=-c%20default_transaction_read_only%3Don"
    reader.settings["broker_url"] = f"redis://127.0.0.1:{free_port()}"  # so that no worker runs inside it
    reader.start_server()

    assert reader.client(key).get("/reviews").status_code == 200

    assert wait_until(lambda: reader.logged("database_unavailable"), "the write")[0]["cause"] == "read_only"
    assert reader.client(key).get("/reviews").status_code == 200


def test_no_token_code_or_secret_is_logged_shown_or_stored(desk, provider):
    subject = provider.account("credit-team")
    sign_on(desk, provider, subject)
    provider.claims = {"aud": "another"}
    page = sign_on(desk, provider, subject, 401).answer.text

    tables = [
        desk.sql(f"SELECT * FROM {table}") for table in ("people", "sessions", "sign_on_marks", "history")
    ]

    written = f"{page} {desk.logs()} {tables}"
    assert "another audience" in desk.logs()
    assert [secret for secret in provider.secrets if secret in written] == []


@pytest.mark.parametrize(
    ("groups", "hint"), [((), "LOANDESK_OIDC_SCOPES"), (("Loan-Admins",), "LOANDESK_OIDC_ROLES")]
)
def test_someone_with_no_role_is_told_which_setting_may_be_at_fault(desk, provider, groups, hint):
    page = sign_on(desk, provider, provider.account(*groups), 403).answer.text

    assert re.findall(r"LOANDESK_OIDC_(?:SCOPES|ROLES)", page) == [hint]
    assert ("/console/sign-on/callback", "no_role") in {
        (line["route"], line["code"]) for line in desk.logged("request_refused")
    }


def test_an_admin_who_signs_a_leaver_out_is_told_of_their_key(desk, provider):
    name, admin = name_of(sign_on(desk, provider, provider.account("credit-team"))), signed_in(desk, "admin")
    key_named(desk, name.upper())
    [(person_id,)] = desk.sql("SELECT id FROM people WHERE name = :name", name=name)

    page = admin.submit(f"/console/people/{person_id}/sign-out").text

    assert "A key of that name still works" in page
    assert "Has an active key" in page


def test_a_note_that_the_role_may_no_longer_send_is_shown_for_copying(desk, provider):
    auditor = sign_on(desk, provider, provider.account("/Audit/Second line"))

    answer = submit(
        auditor, f"/console/reviews/{'0' * 32}/decisions", outcome="approved", note=f"I rang {MARKUP}"
    )

    assert answer.status_code == 403
    assert f"I rang {MARKUP}" in html.unescape(answer.text)
    assert MARKUP not in answer.text
