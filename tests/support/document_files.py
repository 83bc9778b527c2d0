"""Small PDFs and scans, made from text."""

import io
import zlib

import pypdfium2

FONT = b"/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >> >>"


def pdf_of(*pages: str) -> bytes:
    """Each page's text in a monospaced font, with its lines and spacing. It can hold only Windows-1252."""
    return drawn_pdf(*(_typed(page) for page in pages))


def scan_of(page: str, format="PNG") -> bytes:
    return saved(picture_of(page), format)


def locked_pdf() -> bytes:
    """No password opens it."""
    lock = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >>" % (b"ab" * 32, b"cd" * 32)
    return drawn_pdf(text_at(40, 700, "Net pay 1,754.46"), trailer=lock + b" /ID [<00> <00>]")


def picture_of(page: str):
    """At 200 pixels to the inch."""
    with pypdfium2.PdfDocument(pdf_of(page)) as pdf:
        return pdf[0].render(scale=200 / 72).to_pil().convert("L")


def saved(picture, format, **options) -> bytes:
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def text_at(x, y, text, size=10) -> bytes:
    """In points from the bottom left corner."""
    return b"BT /F %.2f Tf %.2f %.2f Td <%s> Tj ET\n" % (size, x, y, text.encode("cp1252").hex().encode())


def stream(content: bytes, entries=b"") -> bytes:
    packed = zlib.compress(content)
    return b"<< %s /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (entries, len(packed), packed)


def drawn_pdf(*drawings, page=b"", resources=b"", objects=(), catalog=b"", trailer=b"") -> bytes:
    """A letter page for each content stream. `objects` are numbered from 3, and the rest are entries."""
    bodies = [b"<< /Type /Catalog /Pages 2 0 R %s >>" % catalog, b"", *objects]
    kids = []
    for drawing in drawings:
        bodies.append(stream(drawing))
        bodies.append(b"<< /Type /Page /Parent 2 0 R /Contents %d 0 R %s >>" % (len(bodies), page))
        kids.append(b"%d 0 R" % len(bodies))
    shared = b"/MediaBox [0 0 612 792] /Resources << %s %s >>" % (FONT, resources)
    bodies[1] = b"<< /Type /Pages /Count %d /Kids [%s] %s >>" % (len(kids), b" ".join(kids), shared)
    file, index = bytearray(b"%PDF-1.4\n"), bytearray(b"0000000000 65535 f \n")
    for number, body in enumerate(bodies, 1):
        index += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(bodies) + 1
    end = b"trailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n" % (size, trailer, len(file))
    return bytes(file + b"xref\n0 %d\n" % size + index + end)


def _typed(page):
    lines = page.splitlines()
    longest = max([1, *map(len, lines)])
    size = min(10, 532 / 0.6 / longest, 712 / 1.4 / max(1, len(lines)))
    return b"".join(text_at(40, 745 - 1.4 * size * row, line, size) for row, line in enumerate(lines) if line)
