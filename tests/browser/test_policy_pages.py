"""A risk officer drafts, checks, backtests, publishes and rolls back a policy in the console."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.console.reading import form_on, words
from tests.support.browser import MARKUP, NARROW, overflows, press, signed_in
from tests.support.desk import SAMPLES
from tests.support.policies import packaged_text, policy_text, tier


def test_a_policy_goes_from_a_faulty_draft_to_published_and_back(new_desk, open_page):
    desk = new_desk()
    for applicant_id, record in SAMPLES.items():
        desk.api.put(f"/applicants/{applicant_id}", json=record).raise_for_status()
    page = open_page(desk, "admin", viewport=NARROW)
    editor = page.get_by_label("The policy, in YAML")

    def send(name):
        assert not overflows(page)
        with page.expect_event("load"):  # saving the draft in the history counts as a navigation
            page.get_by_role("button", name=name, exact=True).click()

    page.goto("/console/policies")
    page.get_by_role("link", name="Draft a new version").click()
    editor.fill(packaged_text().replace("credit_score >= 680", "credit_scor >= 700"))
    send("Check")
    expect(page.get_by_role("alert")).to_contain_text("did you mean credit_score?")
    page.get_by_role("link", name="Line 20").click()
    page.keyboard.insert_text("          - credit_score >= 700")

    send("Backtest")
    send("Run the backtest")
    expect(page.get_by_role("cell", name="now fails credit_score >= 700")).to_be_visible()

    title = page.get_by_role("heading", level=1).inner_text()
    page.locator("#basis").get_by_role("link").first.click()
    expect(page.locator("#reports").get_by_role("link")).to_have_text([title])
    expect(page.get_by_text(re.search(r"Draft \w{6}", title)[0] + ", which")).to_be_visible()
    expect(page.locator(".diff .added")).to_contain_text("credit_score >= 700")
    send("Publish")
    send("Back to the draft")
    send("Publish")
    send("Publish now")
    expect(page.get_by_role("status")).to_have_text("Version 2 is now active.")
    assert desk.get("/policies/2")["text"] == packaged_text().replace(">= 680", ">= 700")

    page.goto("/console/policies/1")
    send("Roll back to this")
    send("Roll back now")
    expect(page.get_by_text("Version 3, which goes back to version 1")).to_be_visible()
    assert desk.get("/policies/3")["text"] == packaged_text()


def test_a_policys_words_stay_text_on_every_page(desk):
    text = policy_text(tier("credit_score >= 700", name=MARKUP) | {"next_step": MARKUP}, name=MARKUP)
    desk.review({"loan_type": "home", "requested_amount": 1, "credit_score": 690})
    admin = signed_in(desk, "admin")

    pages = [
        admin.submit("/console/policies/draft", text=text),
        admin.submit("/console/policies/draft", text=MARKUP),
        admin.submit(
            "/console/policies", files={"file": ("policy.yaml", text.encode("utf-16"))}, confirmed=True
        ),
        admin.get("/console/policies"),
        admin.submit("/console/backtests", policy="draft", text=text, against="1"),
        admin.submit("/console/policies", text=text.replace("700", "7000")),
        admin.submit("/console/policies/drafts", text=text),
        admin.get("/console/backtests"),
    ]

    for page in [*pages, admin.get(f"{pages[4].url}/html")]:
        assert (page.status_code, "&lt;img" in page.text, "<img src=x" in page.text) == (200, True, False)
    assert admin.get(f"{pages[2].url}/yaml").text == text


def test_a_draft_does_not_replace_a_version_that_its_author_never_saw(desk):
    theirs = desk.api.post("/policies", json={"text": packaged_text("india-housing")}).json()
    mine = policy_text(tier("credit_score >= 701"))

    admin, seen = signed_in(desk, "admin"), theirs["version"] - 1

    for confirmed in (False, True):
        page = admin.submit("/console/policies", text=mine, replaces=seen, confirmed=confirmed)
        assert (page.status_code, "credit_score &gt;= 701" in page.text) == (409, True)
    assert admin.submit("/console/policies/1/restore", replaces=seen, confirmed=True).status_code == 409
    assert desk.get("/policies/active")["version"] == theirs["version"]


def test_an_underwriter_may_check_but_not_publish_and_a_bad_form_names_its_fault(desk):
    underwriter = signed_in(desk)

    assert "It can be published" in underwriter.submit("/console/policies/draft", text=packaged_text()).text
    assert underwriter.submit("/console/policies", text=packaged_text()).status_code == 403
    assert underwriter.submit("/console/policies/1/restore").status_code == 403
    assert "No applicants to test on" in underwriter.submit("/console/backtests", status="denied").text
    for fields in (
        {"outcome": "age"},
        {"outcome": "status"},  # none of its values is marked
        {"policy": "999"},
        {"policy": "draft-\0"},
        {"status": "erased"},
        {"policy": "draft"},
        {"policy": "draft", "text": "\0"},
    ):
        assert underwriter.submit("/console/backtests", **fields).status_code == 422


def test_an_underwriters_draft_reaches_an_admin_who_sees_its_warnings_before_it_goes_live(desk):
    def publish(score, ratio=40):
        text = policy_text(tier(f"credit_score >= {score}", f"debt_to_income_ratio < {ratio}%"))
        return text, desk.api.post("/policies", json={"text": text}).json()["version"]

    text = publish(680)[0].replace("680", "6800")
    saved, again = (signed_in(desk).submit("/console/policies/drafts", text=text) for _ in range(2))
    _, live = publish(680, ratio=35)
    admin = signed_in(desk, "admin")

    opened = words(admin.get(saved.url))
    asked = words(admin.submit("/console/policies", text=text, based_on=live - 1))
    restoring = words(admin.submit(f"/console/policies/{live - 1}/restore"))

    assert (again.url, desk.get("/policies/active")["version"]) == (saved.url, live)
    for shown in (opened, asked):
        assert f"The live policy has changed since version {live - 1}" in shown
        assert "debt_to_income_ratio < 40% became < 35%" in shown
    assert re.search("nobody can meet credit_score >= 6800.*became >= 6800.*despite the warning", asked)
    assert "debt_to_income_ratio < 35% became < 40%" in restoring
    admin.submit("/console/policies", text=text, replaces=live, confirmed=True)
    listed = admin.get("/console/policies")
    assert "home, standard: credit_score >= 680 became >= 6800" in words(listed, "versions")
    assert f"Published as version {live + 1}" in words(listed, "drafts")
    assert "The check has 1 warning about the live version" in words(listed)
    assert "nobody can meet" in words(admin.get(f"/console/policies/{live + 1}"), "warnings")
    assert form_on(admin.get(saved.url))["based_on"] == str(live + 1)  # its own changes are no news
    for version in (live, live + 1):
        admin.submit(f"/console/policies/{version}/restore", confirmed=True)
    listed, code = admin.get("/console/policies"), f"Draft {saved.url.path[-6:]}: Test policy"
    assert f"{code} Published as version {live + 1}" in words(listed, "drafts")
    assert f"Active Test policy Goes back to version {live + 1}" in words(listed, "versions")
    assert code in words(admin.get("/console/backtests"))
    assert signed_in(desk, "auditor").submit("/console/policies/drafts", text=text).status_code == 403


LOANS = """\
Borrower,Ref,Amount,FICO,Employment length,Result
Ann Aske,q1,1000,760,5 years,Fully Paid
Bo Birk,q2,1000,720,5 years,Fully Paid
Cy Cole,q3,1000,690,5 years,Charged Off
Di Dunn,q4,1000,670,5 years,Fully Paid
Ed Egan,q5,1000,660,5 years,=Late
Flo Fay,q6,1000,710,1 year,Fully Paid
Gus Gow,q7,1000,,5 years,Current
Hal Hay,q8,lots,700,5 years,Charged Off
Ivy Ide,q9,1000,705,5 years,
"""
SEVEN_HUNDRED = policy_text(tier("credit_score >= 700")).replace("home:", "personal:")


def test_a_file_of_loans_becomes_a_downloaded_comparison_and_no_applicant_is_kept(desk, open_page):
    before = desk.sql("SELECT count(*) FROM applicants")
    page = open_page(desk, viewport=NARROW)
    page.goto("/console/policies/draft")
    page.get_by_label("The policy, in YAML").fill(SEVEN_HUNDRED)
    with page.expect_event("load"):  # or its scripts may not be listening yet
        press(page, "Backtest")
    page.get_by_label("Compare with").select_option("example-sample")
    with page.expect_event("load"):
        page.get_by_role("link", name="A file of past loans").click()
    page.get_by_label("Loan type for every row").fill("personal")
    upload = {"name": "<b>.csv", "mimeType": "text/csv", "buffer": LOANS.encode()}
    page.get_by_label("File", exact=True).set_input_files(upload)

    expect(page.get_by_label("Outcome").get_by_role("option")).to_have_text([re.compile("None"), "Result"])
    expect(page.get_by_role("radiogroup", name="Charged Off").get_by_label("Bad")).to_be_checked()
    expect(page.get_by_role("radiogroup", name="Current").get_by_label("Left out")).to_be_checked()
    expect(page.get_by_text("The policy has personal.")).to_be_visible()
    expect(page.locator("#rejected")).to_contain_text("1 of 9 rows will be rejected")
    with page.expect_download() as download:
        press(page, "Download the rejected rows")
    assert "Hal Hay,q8,lots" in Path(download.value.path()).read_text("utf-8-sig")
    page.get_by_role("radiogroup", name="Charged Off").get_by_label("Left out").check()
    press(page, "Run the backtest")
    expect(page.get_by_role("alert")).to_contain_text("No value of “Result” is marked bad.")
    for value in ("Charged Off", "=Late"):
        page.get_by_role("radiogroup", name=value).get_by_label("Bad").check()
    assert not overflows(page)
    press(page, "Run the backtest")

    expect(page.get_by_role("heading", level=1)).to_contain_text("against Example sample, on <b>.csv")
    expect(page.get_by_text("could not be read")).to_contain_text("Their bad rate is 100.0% (1 of 1)")
    expect(page.locator("#swapped_out")).to_contain_text("100.0% 3 of 3")
    expect(page.locator("#conditions-against")).to_contain_text("credit_score >= 650")
    expect(page.get_by_role("img", name="Bad rate of the approved")).to_be_visible()
    assert not overflows(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    table = Path(download.value.path()).read_text("utf-8-sig")
    rows = [row[:1] + row[2:9] for row in csv.reader(table.splitlines())]
    for row in (
        ["overall", "Approved", "", "4", "50.0", "3", "0", "0.0"],
        ["overall", "Approved", "", "6", "75.0", "3", "2", "40.0"],
        ["swapped_out", "Cause", "now fails credit_score >= 700", "3", "37.5", "1", "2", "66.67"],
        ["swapped_in", "Row 7", "no longer fails stable_income >= 2 years", "", "", "", "", ""],
        ["limit_moved", "personal, standard: credit_score >= 700", "690", "5", "62.5", "3", "1", "25.0"],
        ["rejected", "Amount", "must be a number", "1", "", "", "", ""],
        ["outcome", "'=Late", "bad", "1", "", "", "", ""],
    ):
        assert row in rows
    kept = str(desk.sql("SELECT * FROM backtests"))
    assert (desk.sql("SELECT count(*) FROM applicants"), re.findall("Aske|Fay|q6|lots", kept)) == (before, [])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"outcome": "Ref"}, "Choose the outcome from the list"),
        ({"policy": "example-none"}, "no such policy"),
        ({"loan_type": ""}, "No column holds the loan type"),
    ],
)
def test_a_backtest_of_a_file_that_cannot_run_says_why(desk, fields, cause):
    form = {"loan_type": "personal", "run": True} | fields
    page = signed_in(desk).submit("/console/backtests/file", files={"file": ("a.csv", LOANS)}, **form)
    assert (page.status_code, cause in words(page)) == (422, True)


def test_a_report_saved_in_format_1_still_opens_and_downloads(desk):
    saved = (Path(__file__).parents[1] / "data/released/backtest-format-1.json").read_text("utf-8")
    desk.sql(
        "INSERT INTO backtests (id, title, report, made_by, made_at) "
        "VALUES ('old', 'Old', :saved, 'Ann', '2026-12-30 00:00:00')",
        saved=saved,
    )
    visitor = signed_in(desk)

    page, whole, table = (visitor.get(f"/console/backtests/old{end}") for end in ("", "/html", "/csv"))

    for shown in (page, whole):
        assert "Approved by Version 1 75.0% 6 of 8" in words(shown)
        assert "Row 7: no longer fails stable_income >= 2 years" in words(shown)
    assert re.findall("<script|<link|href=|src=", whole.text) == []
    assert "overall,Version 1,Approved,,6,75.0,3,1,25.0," in table.text
