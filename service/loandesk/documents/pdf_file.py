"""The pages of a PDF."""

import math

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from loandesk.documents import refusals
from loandesk.documents.formats import pdf_start
from loandesk.documents.layout import Word
from loandesk.documents.text_layer import shown_words
from loandesk.domain.documents.limits import MAX_PAGES, MAX_PIXELS

# A page with no more text than a scanner's stamp, and this share under pictures, is a scan.
_STAMP_CHARACTERS = 300
_SCAN_SHARE = 0.3


class PdfFile:
    def __init__(self, content: bytes) -> None:
        self._content = content[pdf_start(content) :]  # PDFium reads from it for as long as it is open
        # Opened by hand, since pypdfium2 doesn't tell a file with no pages from a damaged one.
        handle = raw.FPDF_LoadMemDocument64(self._content, len(self._content), None)
        if not handle:
            is_locked = raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise refusals.locked() if is_locked else refusals.damaged()
        self._pdf = pdfium.PdfDocument(handle)
        self.page_count = len(self._pdf)
        if self.page_count == 0:
            raise refusals.empty()
        if self.page_count > MAX_PAGES:
            raise refusals.too_many_pages()
        self._pdf.init_forms()

    def words(self, index: int) -> list[Word] | None:
        """None if the page has to be read as a picture."""
        page = self._page(index)
        words = shown_words(page)
        is_stamp = sum(len(word.text) for word in words) < _STAMP_CHARACTERS
        if is_stamp and _share_under_pictures(page) > _SCAN_SHARE:
            return None
        is_blank = raw.FPDFPage_CountObjects(page) == 0
        page.close()
        return words if words or is_blank else None

    def picture(self, index: int, most_pixels: int) -> Image.Image:
        page = self._page(index)
        scale = math.sqrt(most_pixels / math.prod(page.get_size()))
        picture: Image.Image = page.render(scale=scale).to_pil()
        page.close()
        return picture

    def _page(self, index: int) -> pdfium.PdfPage:
        try:
            with_fields = self._pdf[index]
            # This makes form fields and annotations part of the page, which shows once it is loaded again.
            if raw.FPDFPage_GetAnnotCount(with_fields) > 0:
                raw.FPDFPage_Flatten(with_fields, raw.FLAT_NORMALDISPLAY)
                with_fields.close()
                page = self._pdf[index]
            else:
                page = with_fields
            sizes = [page.get_size(), *(each.get_px_size() for each in _pictures(page))]
        except pdfium.PdfiumError:
            raise refusals.damaged() from None
        if any(width * height > MAX_PIXELS for width, height in sizes):
            raise refusals.too_many_pixels()
        return page


def _pictures(page: pdfium.PdfPage) -> list[pdfium.PdfImage]:
    return list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))


def _share_under_pictures(page: pdfium.PdfPage) -> float:
    area = 0.0
    for picture in _pictures(page):
        scale, placed = 1.0, picture
        while placed is not None:  # a picture is a unit square, scaled by each form that holds it
            matrix = placed.get_matrix()
            scale *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
            placed = placed.container
        area += scale
    return area / float(math.prod(page.get_size()))
