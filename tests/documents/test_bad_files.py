"""A file is known by its content, and one that can't be read gets a message that names the cause."""

import io
import struct
import zipfile
import zlib

import pytest
from PIL import Image

from loandesk.documents.formats import format_of, mislabelling
from loandesk.documents.pages import page_image, read_pages
from loandesk.domain.documents.limits import MAX_PAGES
from loandesk.domain.documents.unreadable import Unreadable
from tests.support.document_files import drawn_pdf, locked_pdf, pdf_of, saved, stream, text_at

DOT = Image.new("L", (1, 1))
PDF = pdf_of("Net pay 1,754.46")


def zip_of(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "")
    return file.getvalue()


def png_claiming(side):
    small = saved(DOT, "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def pdf_with_a_huge_picture():
    entries = b"/Subtype /Image /Width 60000 /Height 60000 /ColorSpace /DeviceGray /BitsPerComponent 8"
    return drawn_pdf(b"/I Do", resources=b"/XObject << /I 3 0 R >>", objects=[stream(b"", entries)])


FORMATS = {
    "a PDF": [PDF, b"\xef\xbb\xbf" + PDF, b"Content-Type: application/pdf\r\n\r\n" + PDF],
    "a JPEG image": [saved(DOT, "JPEG")],
    "a PNG image": [saved(DOT, "PNG") + PDF],
    "a WebP image": [saved(DOT, "WEBP")],
    "a TIFF image": [saved(DOT, "TIFF")],
    "a HEIC photo": [b"\0\0\0\x18ftypheic\0\0\0\0"],
    "a Word file": [zip_of("word/document.xml")],
    "an Excel file": [zip_of("xl/workbook.xml")],
    "a ZIP archive": [zip_of("slip.pdf")],
    "a web page": [b"\n<!DOCTYPE html><p>", b"<!-- saved --><HTML>", "<script>".encode("utf-16")],
    "an SVG drawing": [b"<?xml version='1.0'?>\n<svg/>"],
    "text": [
        b"OFXHEADER:100\n\n<OFX>",
        b"<?xml version='1.0'?><?OFX VERSION='220'?><OFX>",
        b"<Document><BkToCstmrStmt/></Document>",
        b"\x01{1:F01}{4:\n:20:1\n-}\x03",
        b"BMW lease,<html>,%PDF-1.4 fee,12.00",
        *("Date,Café\n".encode(each) for each in ("cp1252", "utf-16", "utf-16-le", "utf-16-be")),
    ],
    "a file of an unknown type": [b"", bytes(range(256)), bytes(100)],
}
REFUSED = {
    "locked": (locked_pdf(), "password_protected", "protected by a password"),
    "half a PDF": (PDF[:100], "damaged_file", "damaged or incomplete"),
    "half a photo": (saved(Image.effect_noise((99, 99), 50), "JPEG")[:2000], "damaged_file", "damaged"),
    "no pages": (pdf_of(), "empty_file", "no pages"),
    "long PDF": (pdf_of(*[""] * (MAX_PAGES + 1)), "too_many_pages", "more than 20 pages"),
    "long TIFF": (
        saved(DOT, "TIFF", save_all=True, append_images=[DOT] * MAX_PAGES),
        "too_many_pages",
        "Split",
    ),
    "large PNG": (png_claiming(7100), "too_many_pixels", "50 megapixels"),
    "huge PNG": (png_claiming(60_000), "too_many_pixels", "50 megapixels"),
    "huge page": (drawn_pdf(b"", page=b"/MediaBox [0 0 14400 14400]"), "too_many_pixels", "A page or"),
    "huge picture": (pdf_with_a_huge_picture(), "too_many_pixels", "a picture in the file"),
    "endless text": (
        drawn_pdf(text_at(0, 0, "a" * 30_000) + text_at(0, 50, "b" * 30_000)),
        "too_much_text",
        "20,000",
    ),
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_is_known_by_its_content(name):
    assert {format_of(content).name for content in FORMATS[name]} == {name}


def test_a_name_that_disagrees_with_the_content_is_pointed_out():
    assert (
        mislabelling("Slip.PDF", format_of(b"<html>")) == "The file is named as a PDF, but it is a web page."
    )
    for name in ("slip.pdf", "slip", "png", "slip.2026"):
        assert mislabelling(name, format_of(PDF)) is None
    assert mislabelling("november.csv", format_of(b"OFXHEADER:100")) is None


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(case):
    content, code, words = REFUSED[case]
    with pytest.raises(Unreadable, match=words) as refusal:
        read_pages(content)
    assert refusal.value.code == code


def test_a_page_that_the_file_lacks_has_no_image():
    with pytest.raises(Unreadable, match="no page with that number"):
        page_image(PDF, 2)
