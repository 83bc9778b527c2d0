"""The pages of a PDF."""

import math

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]
from PIL import Image

from loandesk.documents import refusals
from loandesk.documents.formats import pdf_start
from loandesk.documents.layout import Word
from loandesk.documents.text_layer import shown_words
from loandesk.domain.documents.limits import MAX_PAGES, MAX_PIXELS

# A page with no more text than a scanner's stamp, and this share under pictures, is a scan.
_STAMP_CHARACTERS = 300
_SCAN_SHARE = 0.3
_OUTLINED_SHAPES = 200  # some printer drivers draw each letter as a shape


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
        shapes = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
        is_scan = is_stamp and (_share_under_pictures(page) > _SCAN_SHARE or shapes > _OUTLINED_SHAPES)
        is_blank = raw.FPDFPage_CountObjects(page) == 0
        page.close()
        return words if is_blank or (words and not is_scan) else None

    def picture(self, index: int, most_pixels: int) -> Image.Image:
        page = self._page(index)
        scale = math.sqrt(most_pixels / math.prod(page.get_size()))
        picture: Image.Image = page.render(scale=scale).to_pil()
        page.close()
        return picture

    def _page(self, index: int) -> pdfium.PdfPage:
        try:
            page = self._pdf[index]
            if raw.FPDFPage_GetAnnotCount(page) > 0:
                _flatten(page)
                page.close()
                page = self._pdf[index]
            sizes = [page.get_size(), *(each.get_px_size() for each in _pictures(page))]
        except pdfium.PdfiumError:
            raise refusals.damaged() from None
        if any(width * height > MAX_PIXELS for width, height in sizes):
            raise refusals.too_many_pixels()
        return page


def _flatten(page: pdfium.PdfPage) -> None:
    """Makes form fields and annotations part of the page, from the next time that it is loaded."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_NOVIEW:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        raw.FPDFPage_CloseAnnot(annotation)
    # Flattening overlooks a size that the page inherits.
    shown = page.get_bbox()
    page.set_mediabox(*shown)
    page.set_cropbox(*shown)
    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)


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
