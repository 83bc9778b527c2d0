"""Documents in Chromium: an underwriter at a desk, and an applicant on a phone."""

from playwright.sync_api import expect

from tests.console.papers import PAID_ON, slip_pdf, statement
from tests.support.browser import overflows, press

DROP = """(bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "slip.pdf"));
  dataTransfer.items.add(new File([new Uint8Array(11 * 2 ** 20)], "big.pdf"));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_dropped_slip_gets_its_figures_and_the_review_opens_it_at_the_marked_line(desk, open_page):
    page = open_page(desk)
    page.goto(f"/console/reviews/{desk.review()['id']}")

    page.evaluate(DROP, list(slip_pdf(pages_before=1)))

    expect(page.locator("#document-list")).to_contain_text("Needs figures")
    expect(page.locator(".sent")).to_contain_text("big.pdf: Not added. The file is over the limit of 10 MB.")
    expect(page.get_by_role("radio", name="Approve")).to_be_disabled()
    page.locator("#document-list").get_by_role("link", name="slip.pdf").click()
    page.wait_for_url("**/documents/*")
    page.get_by_role("radio", name="Pay slip").check()
    expect(page.get_by_label("Closing balance")).to_be_hidden()
    page.get_by_label("How often").select_option("monthly")
    typed = {
        "Pay date": str(PAID_ON),
        "Gross pay": "70,000",
        "Total deductions": "9,500",
        "Net pay": "60,000",
    }
    for title, text in typed.items():
        page.get_by_label(title).fill(text)
    expect(page.locator(".sum")).to_have_text(
        "These don't add up: gross pay less deductions is 60,500, not 60,000."
    )
    page.get_by_label("Net pay").fill("60,500")
    press(page, "Save the figures")
    press(page, "Review again")
    page.locator("#verifications").get_by_role("link", name="INR 840,000").click()
    page.wait_for_url("**/documents/*")

    gross, net = (page.get_by_role("img", name=f"Marked line: {line}") for line in ("Gross pay", "Net pay"))
    expect(gross).to_be_in_viewport()
    page.wait_for_function("() => document.querySelectorAll('.sheet img')[1].naturalWidth > 0")
    expect(gross).to_be_in_viewport()
    page.locator("#figures").get_by_role("link", name="60,500").click()
    expect(net).to_be_in_viewport()
    expect(gross).to_have_count(0)


def test_an_applicant_adds_files_on_a_phone_and_learns_only_whether_they_open(desk, open_page):
    intake = desk.api.post("/intakes", json={}).json()
    page = open_page(desk, role=None, viewport={"width": 360, "height": 740}, refusals=[422])
    page.goto(intake["applicant_url"])
    card = page.get_by_role("region", name="Add pay slips or bank statements")
    expect(card).to_be_visible()
    bank_file = file(f"{'long' * 20}.csv", statement(("CAR LOAN EMI", -20_000), ("SHOP", -5)))

    card.get_by_label("Choose files").set_input_files(
        [bank_file, file("empty.pdf", b""), file("cut.pdf", b"%PDF-1.4")]
    )

    expect(card.locator(".sent")).to_have_text("empty.pdf: Not added. The file is empty.")
    damaged = "Can't be openedThe file is damaged or incomplete. Send a fresh copy, or a photo of each page."
    expect(card.locator(".documents li")).to_have_text([f"{bank_file['name']}Received", f"cut.pdf{damaged}"])
    assert not overflows(page)
    staff = open_page(desk)
    staff.goto(f"/console/intakes/{intake['id']}")
    staff.get_by_role("link", name="Documents (2)").click()
    staff.get_by_role("link", name=bank_file["name"]).click()
    expect(staff.locator("#transactions")).to_contain_text("CAR LOAN EMI")
