"""Signing in to the console, and what a session may do."""

import contextlib
import os
import re

import pytest

from tests.console.reading import NEW, form_on
from tests.support.browser import MARKUP, Visitor, signed_in
from tests.support.desk import fresh_id, sample
from tests.support.processes import Process, wait_until

SIGN_IN = "/console/sign-in"


def is_signed_in(visitor):
    return visitor.get("/console").url.path == "/console"


def test_signing_in_leads_back_to_the_page_that_was_asked_for(desk):
    visitor = Visitor(desk)
    assert visitor.get("/").url.path == SIGN_IN
    wanted = visitor.get("/console?status=denied").url.params["next"]

    arrived = visitor.submit(SIGN_IN, key=f" {desk.key('underwriter')}\n", next=wanted)

    assert arrived.url.raw_path == b"/console?status=denied"
    assert "underwriter-key" in arrived.text


@pytest.mark.parametrize(
    "wanted", ["//elsewhere.invalid", "https://elsewhere.invalid/console", "/console\\x"]
)
def test_signing_in_never_leads_out_of_the_console(desk, wanted):
    visitor = Visitor(desk)
    form = visitor.tokens() | {"key": desk.key(), "next": wanted}
    assert visitor.post(SIGN_IN, data=form, follow_redirects=False).headers["location"] == "/console"


def test_a_wrong_key_or_one_that_may_read_nothing_gets_no_session(desk):
    visitor = Visitor(desk)
    for key, status in (("ldk_wrong", 401), ("", 401), (desk.key("monitor"), 403)):
        refused = visitor.submit(SIGN_IN, key=key)
        assert refused.status_code == status
        assert "ldk_wrong" not in refused.text
        assert not is_signed_in(visitor)


def test_the_cookie_is_new_hidden_from_scripts_stored_as_a_hash_and_no_api_key(desk):
    visitor = Visitor(desk)
    form = visitor.tokens() | {"key": desk.key()}
    before = visitor.cookies["loandesk_session"]
    header = visitor.post(SIGN_IN, data=form, follow_redirects=False).headers["set-cookie"]
    secret = visitor.cookies["loandesk_session"]

    assert {"HttpOnly", "SameSite=lax", "Path=/console", "Max-Age=43200"} <= set(header.split("; "))
    assert secret != before
    assert secret not in str(desk.sql("SELECT * FROM sessions"))
    assert desk.client(secret).get("/reviews").status_code == 401


def test_behind_https_the_cookie_is_secure(desk):
    assert "Secure" not in Visitor(desk).get(SIGN_IN).headers["set-cookie"]
    assert (
        "Secure" in Visitor(desk).get(SIGN_IN, headers={"X-Forwarded-Proto": "https"}).headers["set-cookie"]
    )


def test_a_session_ends_on_signing_out_even_for_a_copy_of_its_cookie(desk):
    visitor, copy = signed_in(desk), Visitor(desk)
    copy.cookies = dict(visitor.cookies)
    assert is_signed_in(copy)
    assert "You have signed out." in visitor.submit("/console/sign-out").text
    assert not is_signed_in(copy)


def test_a_session_ends_with_its_key_or_its_time(desk):
    key = desk.api.post("/keys", json={"name": "leaver", "role": "underwriter"}).json()
    leaver, stayer = Visitor(desk), signed_in(desk)
    leaver.submit(SIGN_IN, key=key["key"])
    assert is_signed_in(leaver)

    desk.cli("keys", "revoke", "leaver")
    assert (is_signed_in(leaver), is_signed_in(stayer)) == (False, True)
    desk.sql("UPDATE sessions SET expires_at = '2020-01-01 00:00:00'")
    assert not is_signed_in(stayer)


def test_a_post_needs_this_sessions_own_csrf_token(desk):
    visitor, applicant_id = signed_in(desk), fresh_id()
    form = sample() | {"applicant_id": applicant_id}
    for token in ({}, {"csrf": "é"}, signed_in(desk).tokens()):
        assert visitor.post("/console/new-applicant", data=form | token).status_code == 403
        assert visitor.post("/console/sign-out", data=token).status_code == 403
        assert Visitor(desk).post(SIGN_IN, data={"key": desk.key()} | token).status_code == 403
    assert desk.api.get(f"/applicants/{applicant_id}").status_code == 404

    by_header = {"X-CSRF-Token": visitor.tokens()["csrf"]}
    assert visitor.post("/console/new-applicant", data=form, headers=by_header).is_success
    assert desk.api.get(f"/applicants/{applicant_id}").is_success


def a_form(visitor):
    return visitor.tokens(NEW) | {"applicant_id": fresh_id(), "loan_type": "home", "requested_amount": "5"}


def test_a_form_sent_after_the_sign_in_ended_is_held_until_the_person_signs_in(desk):
    visitor = signed_in(desk)
    form = a_form(visitor) | {"notes": f"{MARKUP}\r\nkey", "key": "not the sign-in's"}
    desk.sql("UPDATE sessions SET expires_at = '2020-01-01 00:00:00'")

    asked = visitor.post(NEW, data=form, files={"file": ("a.yaml", b"x")})
    assert (asked.status_code, MARKUP in asked.text) == (401, False)
    asked = visitor.post(SIGN_IN, data=form_on(asked) | {"key": "ldk_wrong"})
    ready = visitor.post(SIGN_IN, data=form_on(asked) | {"key": desk.key("underwriter")})

    assert f'action="{NEW}"' in ready.text
    assert "Choose the file again" in ready.text
    assert form["applicant_id"] not in f"{asked.url}{ready.url}{asked.headers}{ready.headers}"
    visitor.post(NEW, data=form_on(ready)).raise_for_status()
    assert desk.get(f"/applicants/{form['applicant_id']}")["notes"] == f"{MARKUP}\nkey"


def test_a_form_from_before_a_new_sign_in_is_sent_only_once_the_person_agrees(desk):
    visitor = signed_in(desk)
    form = a_form(visitor)
    visitor.submit(SIGN_IN, key=desk.key("admin"))

    asked = visitor.post(NEW, data=form, headers={"Origin": desk.url})

    assert (asked.status_code, "data-send-at-once" in asked.text) == (403, False)
    assert desk.api.get(f"/applicants/{form['applicant_id']}").status_code == 404
    visitor.post(NEW, data=form_on(asked))
    assert desk.get(f"/applicants/{form['applicant_id']}")["updated_by"] == "admin-key"


def test_another_sites_form_is_never_held_and_a_held_one_never_leaves_the_console(desk):
    held = {"held_action": NEW, "held.notes": "PLANTED", "key": desk.key()}
    for headers in (
        {},
        {"Origin": "https://elsewhere.invalid"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        for visitor in (Visitor(desk), signed_in(desk)):
            assert "PLANTED" not in visitor.post(NEW, data={"notes": "PLANTED"}, headers=headers).text
            assert visitor.post(SIGN_IN, data=held, headers=headers).status_code == 403
    arrived = Visitor(desk).submit(SIGN_IN, **held | {"held_action": "//elsewhere.invalid/console"})
    assert (arrived.url.path, "PLANTED" in arrived.text) == ("/console", False)


def test_pages_are_never_cached_or_framed_and_run_only_our_own_scripts(desk):
    visitor = signed_in(desk)
    for path, status in (("/console", 200), ("/console/nowhere", 404), ("/console?status=odd", 422)):
        page = visitor.get(path)
        assert (page.status_code, page.headers["cache-control"]) == (status, "no-store")
        assert page.headers["content-type"].startswith("text/html")
        policy = page.headers["content-security-policy"].split("; ")
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy)
    assert not [path for path in desk.get("/openapi.json")["paths"] if path.startswith("/console")]


def test_pages_count_against_the_keys_rate_limit(new_desk):
    visitor = signed_in(new_desk(rate_limit_per_minute=3))
    refused = next(page for _ in range(20) if (page := visitor.get("/console")).status_code != 200)
    assert refused.status_code == 429
    assert int(refused.headers["retry-after"]) > 0
    held = visitor.post(NEW, data={"notes": "Kept"}, headers={"Sec-Fetch-Site": "same-origin"})
    assert (held.status_code, form_on(held)["notes"]) == (429, "Kept")


def test_a_log_never_gets_a_link_that_signs_in(desk):
    assert f"{desk.url}/console" in desk.logs()
    assert "link=" not in desk.logs()


def link_from_a_start_on_a_terminal(desk):
    screen, terminal = os.openpty()
    os.set_blocking(screen, False)
    name, shown = os.ttyname(terminal), []
    server = Process.loandesk(["serve", "--port", 0], desk.environment(), desk.folder, name, name)

    def link():
        with contextlib.suppress(BlockingIOError):
            shown.append(os.read(screen, 65536).decode())
        assert server.alive, "".join(shown)
        return re.search(r"/console/sign-in#link=(\w+)\s", "".join(shown))

    try:
        return wait_until(link, "the sign-in link")[1]
    finally:
        server.kill()
        os.close(screen)
        os.close(terminal)


def test_each_start_on_a_terminal_prints_a_link_that_works_once_and_not_for_long(desk):
    first, second = link_from_a_start_on_a_terminal(desk), link_from_a_start_on_a_terminal(desk)
    visitor, latecomer = Visitor(desk), Visitor(desk)
    assert latecomer.get("/console", headers={"Cookie": f"loandesk_session={first}"}).url.path == SIGN_IN

    assert "(command line)" in visitor.submit(SIGN_IN, link=first).text
    assert is_signed_in(visitor)
    assert "has been used or has expired" in latecomer.submit(SIGN_IN, link=first).text
    desk.sql("UPDATE sessions SET expires_at = '2020-01-01 00:00:00' WHERE one_time")
    assert latecomer.submit(SIGN_IN, link=second).status_code == 401
    assert sum("(command line)" in key["name"] for key in desk.get("/keys")["items"]) == 1
