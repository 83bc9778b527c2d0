"""From a spreadsheet to results, in the console."""

import os

from playwright.sync_api import expect

from tests.support.browser import MARKUP, NARROW, overflows, press

FILE = f"""id\tname\tWanted\tDTI\t<b>Office</b>
B1\t{MARKUP}\t$12,000\t0.25\tNorth
B2\tBo Chen\tlots\t0.31\tSouth
"""


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_text()


def test_a_file_is_mapped_mended_imported_exported_and_undone(desk, open_page, tmp_path):
    page, file = open_page(desk), tmp_path / "loans.tsv"
    file.write_text(FILE)
    page.goto("/console/import")

    page.get_by_label("Loan type for every row").fill("personal")
    page.get_by_label("Queue a review").check()
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_label("Read <b>Office</b> as").select_option("Branch")
    expect(page.get_by_text("5 of 5 columns read")).to_be_visible()
    expect(page.get_by_text("Give the currency for every row")).to_be_visible()
    page.route("**/console/import", lambda route: None, times=1)  # the next choice overtakes this answer
    page.get_by_role("button", name="0.25 is 25%").click()
    page.get_by_label("Currency for every row").fill("USD")
    page.keyboard.press("Enter")

    expect(page.get_by_role("cell", name=MARKUP[:50])).to_be_visible()
    expect(page.get_by_role("row", name="<b>Office</b> Branch North")).to_be_visible()
    assert "Bo Chen,lots" in downloaded(page, page.get_by_role("button", name="Download the rejected rows"))
    assert "scale: 100" in downloaded(page, page.get_by_role("button", name="Download the map"))
    assert desk.api.get("/applicants/B1").status_code == 404

    file.write_text(FILE.replace("lots", "9000"))
    os.utime(file, (0, file.stat().st_mtime + 10))
    press(page, "Preview")
    expect(page.get_by_text("The file has been saved again")).to_be_visible()
    page.get_by_label("File", exact=True).set_input_files(file)
    press(page, "Import 2 applicants")

    expect(page.get_by_role("heading", name="Imported 2 applicants")).to_be_visible()
    page.set_viewport_size(NARROW)
    assert not overflows(page)
    stored = desk.get("/applicants/B1")
    assert (stored["debt_to_income_ratio"], stored["updated_by"]) == (25, "underwriter-key")
    page.get_by_role("link", name="Open this import").click()
    expect(page.get_by_text("2 of 2 reviews completed.")).to_be_visible()
    assert stored["latest_review_id"] in downloaded(page, page.get_by_role("link", name="Export its results"))
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Undo this import")
    expect(page.get_by_text("Applicants removed: 2.")).to_be_visible()
