"""What kind of file some bytes are, whatever the file is called."""

import codecs
import re
from typing import Literal, NamedTuple


class Format(NamedTuple):
    name: str  # as it reads in a sentence
    media_type: str
    family: Literal["pdf", "image", "text", "other"]
    extensions: tuple[str, ...]  # in lower case with no dot, the usual one first


_OFFICE = "application/vnd.openxmlformats-officedocument"
_TEXT_EXTENSIONS = ("txt", "csv", "tsv", "xml", "ofx", "qfx", "qbo", "sta", "mt940", "940", "json")

PDF = Format("a PDF", "application/pdf", "pdf", ("pdf",))
JPEG = Format("a JPEG image", "image/jpeg", "image", ("jpg", "jpeg", "jpe", "jfif", "mpo"))
PNG = Format("a PNG image", "image/png", "image", ("png",))
WEBP = Format("a WebP image", "image/webp", "image", ("webp",))
TIFF = Format("a TIFF image", "image/tiff", "image", ("tif", "tiff"))
TEXT = Format("text", "text/plain", "text", _TEXT_EXTENSIONS)
HEIC = Format("a HEIC photo", "image/heic", "other", ("heic", "heif"))
AVIF = Format("an AVIF image", "image/avif", "other", ("avif",))
GIF = Format("a GIF image", "image/gif", "other", ("gif",))
BMP = Format("a BMP image", "image/bmp", "other", ("bmp",))
SVG = Format("an SVG drawing", "image/svg+xml", "other", ("svg",))
WEB_PAGE = Format("a web page", "text/html", "other", ("html", "htm", "xhtml"))
WORD = Format("a Word file", f"{_OFFICE}.wordprocessingml.document", "other", ("docx", "doc"))
EXCEL = Format("an Excel file", f"{_OFFICE}.spreadsheetml.sheet", "other", ("xlsx", "xls", "xlsm"))
# Office also uses its old container for any file that has a password.
OLD_OFFICE = Format(
    "an older or locked Office file", "application/x-ole-storage", "other", ("doc", "xls", "docx", "xlsx")
)
RICH_TEXT = Format("a rich text file", "application/rtf", "other", ("rtf", "doc"))
ZIP = Format("a ZIP archive", "application/zip", "other", ("zip",))
UNKNOWN = Format("a file of an unknown type", "application/octet-stream", "other", ())

_HEAD_BYTES = 4096
_SIGNATURES = {
    JPEG: rb"\xff\xd8\xff",
    PNG: rb"\x89PNG\r\n\x1a\n",
    WEBP: rb"RIFF....WEBP",
    TIFF: rb"II[*+]\x00|MM\x00[*+]",
    AVIF: rb"....ftypavi[fs]",
    HEIC: rb"....ftyp(?:hei[cxms]|hev[cx]|m[is]f1)",
    GIF: rb"GIF8[79]a",
    BMP: rb"BM....\x00{4}",
    OLD_OFFICE: rb"\xd0\xcf\x11\xe0",
    RICH_TEXT: rb"\{\\rtf",
    ZIP: rb"PK\x03\x04|PK\x05\x06",
}
_NAMED_AS = {
    extension: each
    for each in (*_SIGNATURES, PDF, TEXT, SVG, WEB_PAGE, WORD, EXCEL)
    for extension in each.extensions
}
# After other bytes, a header counts only if PDF syntax follows, since a payment's description could quote it.
_PDF_HEADER = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*%PDF-|%PDF-\d\.\d(?=\s*(?:%|\d+ \d+ obj))")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FIRST_TAG = re.compile(r"(?:\s|<\?[^>]*>|<!--.*?-->)*+<(?:!doctype\s+)?(\w+)", re.DOTALL)
_WEB_TAGS = {"html", "head", "body", "meta", "title", "script", "style", "link", "iframe", "form", "table"}
_WEB_TAGS |= {"div", "span", "p", "a", "br", "h1", "h2", "img", "pre", "center"}


def format_of(content: bytes) -> Format:
    head = content[:_HEAD_BYTES]
    for found, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return _zipped_format(content) if found is ZIP else found
    if pdf_start(content) is not None:
        return PDF
    text = _decoded(head)
    # A SWIFT message is wrapped in control characters, so a few are allowed.
    if not text or len(_CONTROL.findall(text.rstrip("\x00") or text)) > max(2, len(text) // 50):
        return UNKNOWN
    tag = _FIRST_TAG.match(text.lower())
    if tag and tag[1] == "svg":
        return SVG
    return WEB_PAGE if tag and tag[1] in _WEB_TAGS else TEXT


def mislabelling(file_name: str, found: Format) -> str | None:
    _, dot, extension = file_name.strip().lower().rpartition(".")
    named = _NAMED_AS.get(extension) if dot else None
    if named is None or extension in found.extensions:
        return None
    return f"The file is named as {named.name}, but it is {found.name}."


def pdf_start(content: bytes) -> int | None:
    """Where the PDF begins, after anything that a mail program left before it."""
    header = _PDF_HEADER.search(content[:_HEAD_BYTES])
    return content.index(b"%PDF-", header.start()) if header else None


def _zipped_format(content: bytes) -> Format:
    directory = content[-65536:]
    if b"word/document" in directory:
        return WORD
    return EXCEL if b"xl/workbook" in directory else ZIP


def _decoded(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return head.decode("utf-32", "replace")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return head.decode("utf-16", "replace")
    # With no byte order mark, UTF-16 shows by its NULs, which fall on every second byte.
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > 0.8 * len(high_bytes):
            return head.decode(encoding, "replace")
    return head.decode("utf-8-sig", "replace")
