"""The text of a PDF or a photo, line by line."""

from loandesk.domain.values import Frozen


class Line(Frozen):
    text: str  # padded so that columns line up, with two spaces or more between cells
    box: tuple[float, float, float, float]  # left, top, right and bottom, as shares of the shown page

    @property
    def quote(self) -> str:
        return " ".join(self.text.split())


class PageText(Frozen):
    number: int
    lines: tuple[Line, ...] = ()
    is_scan: bool = False  # it has no text layer, so any lines come from Tesseract
