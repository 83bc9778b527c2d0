"""Turns a PDF or a photo into pages of text, or into a picture of one page. Each runs in a child process."""

import shutil
from typing import TYPE_CHECKING

from loandesk.documents import refusals
from loandesk.documents.formats import format_of
from loandesk.documents.sandbox import run_apart, run_in_turn
from loandesk.domain.documents.pages import PageText

if TYPE_CHECKING:
    from loandesk.documents.image_file import ImageFile
    from loandesk.documents.pdf_file import PdfFile

MAX_IMAGE_SECONDS = 20
IMAGE_WIDTH = 1400


def read_pages(content: bytes) -> list[PageText]:
    return run_in_turn(_read_pages, content, can_read_scans())


def page_image(content: bytes, number: int) -> bytes:
    """A JPEG with no metadata, which the boxes of the page's lines fit. The first page is 1."""
    return run_apart(_page_image, content, number, seconds=MAX_IMAGE_SECONDS)


def can_read_scans() -> bool:
    return shutil.which("tesseract") is not None


# The rest runs in the child. It imports late, to keep PDFium and Pillow out of the parent.


def _read_pages(content: bytes, with_scans: bool) -> list[PageText]:
    from loandesk.documents.layout import lines_of
    from loandesk.documents.scans import SCAN_PIXELS, scanned_words

    file = _open(content)
    pages = []
    # Every text layer comes first, so that no refusal waits for Tesseract.
    for index, words in enumerate([file.words(index) for index in range(file.page_count)]):
        is_scan = words is None
        if is_scan and with_scans:
            words = scanned_words(file.picture(index, most_pixels=SCAN_PIXELS))
        pages.append(PageText(number=index + 1, lines=lines_of(words or []), is_scan=is_scan))
    return pages


def _page_image(content: bytes, number: int) -> bytes:
    from loandesk.documents.image_file import as_jpeg

    file = _open(content)
    if not 1 <= number <= file.page_count:
        raise refusals.no_such_page()
    return as_jpeg(file.picture(number - 1, most_pixels=3 * IMAGE_WIDTH**2), IMAGE_WIDTH)


def _open(content: bytes) -> "PdfFile | ImageFile":
    if not content:
        raise refusals.empty()
    if format_of(content).family == "pdf":
        from loandesk.documents.pdf_file import PdfFile

        return PdfFile(content)
    from loandesk.documents.image_file import ImageFile

    return ImageFile(content)
