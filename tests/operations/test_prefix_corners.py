"""Corners of serving under a prefix, on a small application. The real one is tried behind nginx."""

from fastapi import FastAPI
from fastapi.responses import RedirectResponse
from fastapi.testclient import TestClient

from loandesk.web.prefix import Prefix


def under(prefix):
    app = FastAPI()
    app.get("/away")(lambda: RedirectResponse("https://provider.example/authorize", 307))
    app.get("/loans-due")(lambda: "due")
    return TestClient(Prefix(app, prefix, {"docs", "away", "loans-due"}), follow_redirects=False)


def test_a_redirect_to_another_host_is_left_alone():
    assert under("/loans").get("/away").headers["location"] == "https://provider.example/authorize"


def test_a_path_that_merely_begins_with_the_prefix_s_letters_keeps_them():
    assert under("/loans").get("/loans-due").json() == "due"


def test_a_prefix_may_have_several_parts():
    assert under("/apps/loans").get("/apps/loans/loans-due").json() == "due"


def test_the_docs_open_under_a_prefix_of_their_own_name():
    assert "'/docs/openapi.json'" in under("/docs").get("/docs").text
