"""From a spreadsheet to results, in the console."""

from playwright.sync_api import expect

from tests.support.browser import MARKUP

FILE = f"""id\tname\tAmount\tDTI\t<b>Branch</b>
B1\t{MARKUP}\t$12,000\t0.25\tNorth
B2\tBo Chen\tlots\t0.31\tSouth
"""


def test_a_file_is_settled_previewed_imported_and_exported(desk, open_page):
    page = open_page(desk)
    page.goto("/console/import")
    chosen = {"name": "loans.tsv", "mimeType": "text/plain", "buffer": FILE.encode()}

    page.get_by_label("Loan type for every row").fill("personal")
    page.get_by_label("Queue a review").check()
    page.get_by_label("File", exact=True).set_input_files(chosen)
    expect(page.locator("[data-entry]")).to_have_count(2)
    page.get_by_role("button", name='debt_to_income_ratio: {column: "DTI", scale: 100}').click()

    expect(page.get_by_role("row", name="DTI")).to_contain_text("25")
    expect(page.get_by_role("cell", name=MARKUP[:30])).to_be_visible()
    expect(page.get_by_text("Not read, and never stored: <b>Branch</b>")).to_be_visible()
    expect(page.get_by_role("row", name="must be a number")).to_contain_text("3")
    assert desk.api.get("/applicants/B1").status_code == 404

    page.get_by_role("button", name="Import 1 applicant").click()

    expect(page.get_by_role("heading", name="Imported 1 applicant")).to_be_visible()
    stored = desk.get("/applicants/B1")
    assert (stored["debt_to_income_ratio"], stored["status"]) == (25, "reviewing")
    assert stored["updated_by"] == "underwriter-key"
    with page.expect_download() as download:
        page.get_by_role("link", name="Export results").click()
    assert stored["latest_review_id"] in download.value.path().read_text()
