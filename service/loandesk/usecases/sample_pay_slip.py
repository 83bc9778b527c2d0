"""Draws a sample's pay slip as a small PDF with a text layer."""

from collections.abc import Mapping
from decimal import Decimal

from loandesk.domain.documents.entered import EnteredFigures

_WIDTH, _HEIGHT = 595, 480  # in points
_LEFT, _RIGHT = 48, 547
_FONTS = {"R": "Helvetica", "B": "Helvetica-Bold"}
_DIGIT, _POINT = 0.556, 0.278  # their widths in both fonts, as shares of the size


def pay_slip_pdf(slip: EnteredFigures, earnings: Mapping[str, int], deductions: Mapping[str, int]) -> bytes:
    assert slip.net_pay is not None
    assert slip.year_to_date_gross is not None
    drawn = [
        f"0.91 0.94 0.98 rg 0 {_HEIGHT - 84} {_WIDTH} 84 re f 0.1 0.13 0.2 rg",
        _text(_LEFT, 440, str(slip.employer), "B", 17),
        _text(_LEFT, 416, f"Pay slip for {slip.pay_date:%B %Y}", size=12),
        _text(_LEFT, 372, f"Pay period: {slip.period_start:%d %b %Y} to {slip.period_end:%d %b %Y}"),
        _text(_LEFT, 354, f"Pay date: {slip.pay_date:%d %b %Y}"),
        _text(_LEFT, 336, f"Paid monthly by bank transfer. Amounts are in {slip.currency}."),
    ]
    y = 302
    for items, total in ((earnings, "Gross pay"), (deductions, "Total deductions")):
        for title, amount in items.items():
            drawn.append(_row(y, title, amount))
            y -= 19
        drawn += [
            f"0.7 G 0.5 w {_LEFT} {y + 13} m {_RIGHT} {y + 13} l S",
            _row(y, total, sum(items.values()), "B"),
        ]
        y -= 32
    drawn += [
        _row(y, "Net pay", slip.net_pay, "B", 13),
        _row(y - 24, "Gross pay, year to date", slip.year_to_date_gross),
        "0.67 0.13 0.13 rg",
        _text(_LEFT, 30, "SAMPLE. This employer and these figures are invented.", "B", 9),
    ]
    return _pdf("\n".join(drawn))


def _row(y: int, title: str, amount: Decimal | int, font: str = "R", size: int = 10) -> str:
    figure = f"{amount:,.2f}"
    width = size * sum(_DIGIT if each.isdigit() else _POINT for each in figure)
    return f"{_text(_LEFT, y, title, font, size)} {_text(_RIGHT - width, y, figure, font, size)}"


def _text(x: float, y: int, text: str, font: str = "R", size: int = 10) -> str:
    return f"BT /{font} {size} Tf {x:.2f} {y} Td <{text.encode('ascii').hex()}> Tj ET"


def _pdf(drawing: str) -> bytes:
    fonts = " ".join(
        f"/{key} << /Type /Font /Subtype /Type1 /BaseFont /{name} >>" for key, name in _FONTS.items()
    )
    page = f"/MediaBox [0 0 {_WIDTH} {_HEIGHT}] /Resources << /Font << {fonts} >> >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
        f"<< /Type /Page /Parent 2 0 R /Contents 4 0 R {page} >>",
        f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream",
    ]
    file, index, size = "%PDF-1.4\n", "0000000000 65535 f \n", len(objects) + 1
    for number, body in enumerate(objects, 1):
        index += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(file)}\n%%EOF\n"
    return f"{file}xref\n0 {size}\n{index}{trailer}".encode("ascii")
