"""PDFs and photos become lines that keep their rows and columns, and hold only what a person sees."""

import io
import subprocess
import sys

import pytest
from PIL import Image, ImageChops, ImageDraw

from loandesk.documents.pages import can_read_scans, page_image, read_pages
from loandesk.domain.documents.pages import PageText
from tests.support.document_files import drawn_pdf, pdf_of, picture_of, saved, scan_of, stream, text_at
from tests.support.processes import require_program

STATEMENT = """\
Date        Description         Withdrawal     Deposit     Balance
11/02/2026  Apartment rent        1,150.00                  712.33
11/06/2026  Quillbrook payroll                1,754.46    2,466.79
11/09/2026  Green market            132.18                2,334.61"""
QUOTES = [" ".join(line.split()) for line in STATEMENT.splitlines()]
NET_PAY = text_at(100, 700, "Net pay 1,754.46")


@pytest.fixture
def tesseract():
    require_program("tesseract", "apt-get install tesseract-ocr")


def quotes(page):
    return [line.quote for line in page.lines]


def strip_of(text):
    """The top of the page alone, which is quicker to read."""
    return picture_of(text).crop((0, 40, 1400, 360))


def assert_boxes_hold_the_ink(content, page):
    picture = Image.open(io.BytesIO(page_image(content, page.number))).convert("L")
    ink = picture.point(lambda value: 255 * (value < 128))
    boxes = [
        [share * side for share, side in zip(line.box, ink.size * 2, strict=True)] for line in page.lines
    ]
    assert all(ink.crop(box).getbbox() for box in boxes)
    assert (
        sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)
        < ink.width * ink.height / 2
    )
    for left, top, right, bottom in boxes:
        ImageDraw.Draw(ink).rectangle((left - 8, top - 8, right + 8, bottom + 8), fill=0)
    assert ink.getbbox() is None


def test_a_pdf_keeps_its_pages_lines_and_columns_even_after_a_mail_programs_junk():
    content = b"\xef\xbb\xbfContent-Type: application/pdf\r\n\r\n" + pdf_of(STATEMENT, "", "Café £5")
    first, blank, last = read_pages(content)
    assert "\n".join(line.text for line in first.lines) == STATEMENT
    assert not first.is_scan
    assert blank == PageText(number=2)
    assert (last.number, quotes(last)) == (3, ["Café £5"])


def test_cells_drawn_in_any_order_line_up_even_when_one_needs_more_room():
    amounts = text_at(300, 700, "Out") + text_at(400, 700, "In") + text_at(400, 680, "25.00")
    labels = text_at(40, 680, "x" * 80, size=5) + text_at(40, 700, "Details") + text_at(40, 660, "Fee")
    [page] = read_pages(drawn_pdf(amounts + text_at(300, 660, "3.00") + labels))
    head, deposit, fee = (line.text for line in page.lines)
    assert (head.index("Out"), head.index("In")) == (fee.index("3.00"), deposit.index("25.00"))


def test_text_that_a_person_cannot_see_is_left_out():
    tricks = [
        b"1 g " + text_at(100, 600, "White on white"),
        b"3 Tr " + text_at(100, 600, "Invisible"),
        text_at(700, 600, "Off the page"),
        text_at(100, 600, "Tiny", size=1),
        b"0 0 9 9 re W n " + text_at(100, 600, "Clipped"),
        text_at(100, 600, "Blacked out") + b"90 590 200 30 re f ",
    ]
    covered = text_at(100, 700, "Net pay 9,999.46 a week") + b"1 g 90 690 200 30 re f 0 g " + NET_PAY
    pages = read_pages(drawn_pdf(covered, *(NET_PAY + trick for trick in tricks)))
    assert [quotes(page) for page in pages] == [["Net pay 1,754.46"]] * 7


def test_text_that_is_reversed_out_printed_twice_or_under_a_watermark_is_read_once():
    reversed_out = b"90 690 200 30 re f 1 g " + NET_PAY
    twice = b"".join(
        text_at(100 + 6 * at + by, 700, each) for by in (0, 0.3) for at, each in enumerate("1,100")
    )
    watermark = b"q .8 g .8 .6 -.6 .8 110 670 cm " + text_at(0, 0, "COPY", size=50) + b"Q " + NET_PAY
    pages = read_pages(drawn_pdf(reversed_out, twice, watermark))
    assert [quotes(page) for page in pages] == [["Net pay 1,754.46"], ["1,100"], ["Net pay 1,754.46", "COPY"]]


def test_an_amount_is_neither_split_by_wide_spacing_nor_lengthened_by_a_footnote():
    spaced, noted = read_pages(drawn_pdf(b"2 Tc " + NET_PAY, NET_PAY + text_at(196, 703.5, "1", size=7)))
    assert (quotes(spaced), quotes(noted)) == (["Net pay 1,754.46"], ["Net pay 1,754.46 1"])


def test_ligatures_are_spelled_out_and_control_characters_are_dropped():
    letters = b"3 beginbfchar <41> <00660066> <42> <0007> <43> <D800> endbfchar"
    font = b"/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier /ToUnicode 3 0 R >> >>"
    drawing = text_at(100, 700, "StaA payBC 1,754.46")
    [page] = read_pages(drawn_pdf(drawing, resources=font, objects=[stream(letters)]))
    assert quotes(page) == ["Staff pay 1,754.46"]


@pytest.mark.parametrize("rotation", [90, 180])
def test_boxes_fit_the_image_of_a_rotated_and_cropped_page(rotation):
    drawing = NET_PAY + text_at(100, 680, "Tax 12.00") + text_at(100, 100, "Cropped away")
    content = drawn_pdf(drawing, page=b"/Rotate %d /CropBox [50 400 400 750]" % rotation)
    [page] = read_pages(content)
    assert quotes(page) == ["Net pay 1,754.46", "Tax 12.00"]
    assert_boxes_hold_the_ink(content, page)


def test_a_filled_form_field_is_read_unless_it_is_hidden():
    field = b"<< /Subtype /Widget /FT /Tx /T (%s) /V (%s) /F %d /Rect [200 %d 300 %d] /DA (/F 10 Tf 0 g) >>"
    content = drawn_pdf(
        text_at(100, 820, "Net pay"),
        objects=[field % (b"a", b"1,754.46", 4, 816, 830), field % (b"b", b"9,999.00", 32, 600, 614)],
        page=b"/Annots [3 0 R 4 0 R]",
        catalog=b"/AcroForm << /Fields [3 0 R 4 0 R] /NeedAppearances true >>",
    ).replace(b"612 792", b"595 842")
    assert quotes(read_pages(content)[0]) == ["Net pay 1,754.46"]


@pytest.mark.usefixtures("tesseract")
def test_a_slanted_shadowed_photo_of_a_ruled_table_is_read_to_the_cent_in_its_columns():
    picture = strip_of(STATEMENT)
    head = (100, 62, 1230, 101)
    picture.paste(ImageChops.invert(picture.crop(head)), head)
    for top in (101, 140, 179):
        for left, right in ((100, 295), (295, 630), (630, 850), (850, 1045), (1045, 1230)):
            ImageDraw.Draw(picture).rectangle((left, top, right, top + 39), outline=0, width=2)
    shadow = Image.linear_gradient("L").resize(picture.size).point(lambda value: 150 + value / 3)
    picture = ImageChops.multiply(picture.rotate(2, Image.Resampling.BICUBIC, fillcolor=255), shadow)
    [page] = read_pages(saved(picture, "JPEG"))
    assert page.is_scan
    assert quotes(page) == QUOTES
    head, rent, pay, _ = (line.text for line in page.lines)
    assert rent.index("1,150.00") < head.index("Withdrawal") + 10 < pay.index("1,754.46")


@pytest.mark.usefixtures("tesseract")
def test_a_sideways_photo_is_read_and_its_boxes_fit_the_image():
    content = saved(strip_of(STATEMENT).rotate(90, expand=True), "WEBP", quality=90)
    [page] = read_pages(content)
    assert quotes(page) == QUOTES
    assert_boxes_hold_the_ink(content, page)


@pytest.mark.usefixtures("tesseract")
def test_each_page_of_a_tiff_is_read():
    pages = [strip_of("Net pay 1,754.46"), strip_of(""), strip_of("Tax 188.40")]
    content = saved(pages[0], "TIFF", save_all=True, append_images=pages[1:])
    assert [quotes(page) for page in read_pages(content)] == [["Net pay 1,754.46"], [], ["Tax 188.40"]]


@pytest.mark.usefixtures("tesseract")
def test_a_scanned_pdf_is_read_from_its_picture_and_not_from_its_stamp_or_hidden_layer():
    picture = strip_of("Net pay 1,754.46")
    entries = b"/Subtype /Image /Width %d /Height %d /ColorSpace /DeviceGray /BitsPerComponent 8"
    content = drawn_pdf(
        b"q 504 0 0 115 0 0 cm /I Do Q "
        + text_at(40, 20, "Scanned")
        + b"3 Tr "
        + text_at(40, 50, "9,999.00"),
        page=b"/MediaBox [0 0 504 115]",
        resources=b"/XObject << /I 3 0 R >>",
        objects=[stream(picture.tobytes(), entries % picture.size)],
    )
    [page] = read_pages(content)
    assert (page.is_scan, quotes(page)) == (True, ["Net pay 1,754.46", "Scanned"])


def test_without_tesseract_a_scan_is_a_page_with_no_lines(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not can_read_scans()
    assert read_pages(scan_of("Net pay 1,754.46")) == [PageText(number=1, is_scan=True)]


def test_a_phones_photo_is_shown_upright_and_without_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Maker of phones"})  # orientation and make
    photo = Image.new("RGB", (200, 100))
    content = saved(photo, "MPO", exif=exif, comment="of phones", save_all=True, append_images=[photo])
    shown = page_image(content, 1)
    assert Image.open(io.BytesIO(shown), formats=["JPEG"]).size == (1400, 2800)
    assert b"of phones" not in shown


def test_the_service_itself_loads_no_parser():
    script = "import sys, loandesk.documents.pages; print({'PIL', 'pypdfium2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
