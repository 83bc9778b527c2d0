"""Behind nginx, under /loans, with the manual's configuration. Any other path is nginx's own 404."""

import contextlib
import html
import re
import threading
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.console import papers
from tests.console.reading import address, form_on, words
from tests.support.browser import Visitor, press, signed_in
from tests.support.coach_script import ask
from tests.support.crawl import addresses_in, crawl
from tests.support.desk import WAIT, fresh_id, sample
from tests.support.intake_chat import HOME_LOAN
from tests.support.model_server import Answer
from tests.support.processes import REPOSITORY
from tests.support.review_script import INTAKE, except_for, sensible
from tests.support.servers import Nginx

pytestmark = pytest.mark.usefixtures("model")  # each test begins with the sensible script


@contextlib.contextmanager
def proxied(desk, prefix, strips=True):
    """Gives the public address. The manual's block changes as the manual says, and in its port."""
    manual = (REPOSITORY / "docs/operator/operations.md").read_text(encoding="utf-8")
    block = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    block = block.replace("location / ", f"location {prefix}/ ")
    nginx = Nginx(block.replace(":8000;", f":{desk.port}{'/' if strips else ''};"))
    try:
        yield nginx.url + prefix
    finally:
        nginx.remove()


@contextlib.contextmanager
def started_under(desk, prefix):
    with proxied(desk, prefix) as url:
        desk.url = desk.settings["public_url"] = url
        yield desk.start()


@pytest.fixture(scope="module")
def desk(new_shared_desk, shared_model):
    with started_under(new_shared_desk(model=shared_model, start=False), "/loans") as started:
        yield started


@pytest.fixture(scope="module", params=["strips", "keeps"])
def visitor(request, desk):
    """Through a proxy of each kind, with a key for the API and no session."""
    strips = request.param == "strips"
    with proxied(desk, "/loans", strips) as url, Visitor(SimpleNamespace(url=url)) as visitor:
        visitor.headers["Authorization"] = f"Bearer {desk.key()}"
        yield visitor


def test_a_location_leads_to_what_was_made(visitor):
    started = visitor.post("/reviews", json={"applicant_id": fresh_id(), "applicant": sample()}, headers=WAIT)
    opened = visitor.post("/intakes")

    for made, kind in ((started, "reviews"), (opened, "intakes")):
        assert made.headers["location"] == f"/loans/{kind}/{made.json()['id']}"
        assert visitor.get(made.url.join(made.headers["location"])).json()["id"] == made.json()["id"]


def test_a_stray_slash_is_redirected_under_the_prefix(visitor):
    answer = visitor.get("/reviews/?limit=1", follow_redirects=False)

    assert answer.headers["location"] == "/loans/reviews?limit=1"


def test_the_api_s_docs_load_and_send_their_requests_under_the_prefix(visitor):
    docs = visitor.get("/docs").raise_for_status()
    described = re.search(r"url: '(.*?)'", docs.text)[1]

    assert visitor.get(docs.url.join(described)).json()["servers"] == [{"url": "/loans"}]
    assert {visitor.head(url).status_code for _, url in addresses_in(docs)} == {200}


def test_signing_in_leads_back_to_the_page_and_its_cookie_stays_under_the_prefix(desk, visitor):
    assert visitor.get("/").url.path == "/loans/console/sign-in"
    form = form_on(visitor.get("/console/decisions"))

    page = visitor.post("/console/sign-in", data=form | {"key": desk.key()})

    assert (page.status_code, page.url.path) == (200, "/loans/console/decisions")
    assert {cookie.path for cookie in visitor.cookies.jar} == {"/loans/console"}
    assert "You have signed out." in words(visitor.submit("/console/sign-out"))
    assert visitor.get("/console").url.path == "/loans/console/sign-in"


def test_probes_and_scrapes_still_reach_the_service_without_the_proxy(desk):
    for path in ("readyz", "metrics"):
        assert desk.api.get(f"http://127.0.0.1:{desk.port}/{path}").status_code == 200


def test_the_prefix_may_be_one_of_our_own_paths_if_the_proxy_strips_it(new_desk):
    with started_under(new_desk(start=False), "/reviews") as desk:
        started = desk.api.post("/reviews", json={"applicant_id": "A", "applicant": sample()})
        page = signed_in(desk, "admin").get(address(desk.ended(started.json())))

        assert started.headers["location"] == f"/reviews/reviews/{started.json()['id']}"
        assert f'action="/reviews{address(started.json())}/decisions"' in page.text


def test_text_that_looks_like_an_address_is_shown_as_it_was_given(desk):
    text = 'See href="/x" and <a action="/y">'
    review = desk.review(sample(name=text, notes=text), reference=text)
    visitor, applicant = signed_in(desk), f"/console/applicants/{review['applicant_id']}"

    for path in (address(review), applicant, f"{applicant}/edit"):
        shown = html.unescape(visitor.get(path).text)
        assert text in shown, path
        assert "/loans/x" not in shown
        assert "/loans/y" not in shown
    assert desk.get(f"/applicants/{review['applicant_id']}")["notes"] == text


def backtest(visitor):
    return visitor.submit("/console/backtests", source="stored", policy="active").raise_for_status()


def test_a_report_is_shared_by_its_public_address_and_its_download_needs_no_other(desk):
    desk.review()
    visitor = signed_in(desk)
    report = backtest(visitor)
    downloads = {url.rpartition("/")[2]: url for _, url in addresses_in(report)}

    assert f'value="{desk.url}/console/backtests/' in report.text
    assert "attachment" in visitor.get(downloads["csv"]).headers["content-disposition"]
    assert addresses_in(visitor.get(downloads["html"]).raise_for_status()) == []


def give_each_page_something_to_show(desk, visitor):
    applicant_id = desk.review()["applicant_id"]
    papers.add(desk, applicant_id, "slip.pdf", papers.slip_pdf())
    papers.add(desk, applicant_id, "bank.csv", papers.statement(("CAR LOAN EMI", -20_000)))
    desk.review(applicant_id=applicant_id, panel=True)
    denied = f"/reviews/{desk.review(sample('A103'))['id']}"
    denial = {"outcome": "denied", "reason_codes": ["credit_score_below_minimum"]}
    desk.api.post(f"{denied}/decisions", json=denial).raise_for_status()
    desk.api.post(f"{denied}/questions", json={"text": "Why?"}, headers=WAIT).raise_for_status()
    desk.api.post("/intakes").raise_for_status()
    rows = f"applicant_id,loan_type,requested_amount\n{fresh_id()},home,1000\n"
    desk.api.post("/applicants/imports", files={"file": ("book.csv", rows)}).raise_for_status()
    ask(desk.api, "What affects a credit score?")
    backtest(visitor)


def test_no_address_on_any_page_leaves_the_prefix(desk):
    visitor = signed_in(desk, "admin")
    give_each_page_something_to_show(desk, visitor)
    outside = re.compile(re.escape(desk.url.removesuffix("loans")) + "(?!loans/)")

    found = list(crawl(visitor, f"{desk.url}/"))

    assert [(page.url.path, *each) for page, held in found for each in held if outside.match(each[1])] == []
    assert [page.url for page, _ in found if outside.match(str(page.url)) or page.is_server_error] == []
    reached = " ".join(page.url.path for page, _ in found if page.is_success)
    for deep in ("/print", "/documents/", "/questions", "/intakes/", "/import/", "/answers/", "/erase"):
        assert deep in reached


def test_a_review_is_watched_live_and_decided(desk, model, open_page):
    watching, seen = threading.Event(), threading.Event()

    def held_back(asked):
        watching.wait(60)
        return Answer(sensible(asked), before_end=seen)

    model.script = except_for(INTAKE, held_back)
    review, page = desk.submit(), open_page(desk, role=None)
    page.goto(desk.url + address(review))
    page.get_by_label("Your key").fill(desk.key("underwriter"))
    page.keyboard.press("Enter")

    page.wait_for_url(desk.url + address(review))
    expect(page.locator("#live")).to_contain_text("Live")
    watching.set()
    # The model hasn't finished, so nginx holds nothing back.
    expect(page.locator("#agent-case_intake .provisional")).to_contain_text("The applicant asks")
    seen.set()
    page.get_by_label("Approve").check()
    press(page, "Record the decision")

    expect(page.locator("#decision")).to_contain_text("Approved by underwriter-key")


def test_a_form_that_was_held_for_a_sign_in_is_sent_under_the_prefix(desk):
    review, visitor = desk.review(), signed_in(desk)
    form = visitor.tokens("/console") | {"outcome": "approved"}
    visitor.cookies.clear()
    visitor.headers["Origin"] = desk.url.removesuffix("/loans")

    asked = visitor.post(f"{address(review)}/decisions", data=form)
    held = visitor.post("/console/sign-in", data=form_on(asked) | {"key": desk.key("underwriter")})
    [action] = [url for name, url in addresses_in(held) if url.endswith("/decisions") and name == "action"]
    visitor.post(action, data=form_on(held)).raise_for_status()

    assert desk.ended(review)["decision"]["outcome"] == "approved"


def test_an_applicant_s_link_opens_the_chat_the_documents_and_the_coach(desk, open_page):
    link = desk.api.post("/intakes").json()["applicant_url"]
    assert link.startswith(f"{desk.url}/apply#token=")
    page = open_page(desk, role=None)
    page.goto(link)
    expect(page.locator("[data-intake] .message")).to_contain_text("AI assistant")

    page.get_by_label("Type your answer").fill(HOME_LOAN)
    page.keyboard.press("Enter")
    expect(page.locator("[data-intake] .message").last).to_contain_text("everything I need")
    bank_file = {"name": "bank.csv", "mimeType": "text/csv", "buffer": papers.statement(("SHOP", -5))}
    page.get_by_label("Choose files").set_input_files(bank_file)
    expect(page.locator(".documents li")).to_have_text("bank.csvReceived")
    page.get_by_role("tab", name="Money coach").click()
    press(page, "What affects a credit score?")
    expect(page.locator("[data-coach] .footnote")).to_contain_text("Source")
