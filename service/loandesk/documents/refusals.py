"""What a person is told when a file can't be read: the cause, and what to do."""

from loandesk.domain.documents.limits import MAX_PAGE_CHARACTERS, MAX_PAGES, MAX_PIXELS
from loandesk.domain.documents.unreadable import Unreadable

_SEND_ANOTHER = "Send a fresh copy, or a photo of each page."


def locked() -> Unreadable:
    return Unreadable(
        "password_protected",
        "The PDF is protected by a password. Open it, print it to a new PDF, and send that.",
    )


def damaged() -> Unreadable:
    return Unreadable("damaged_file", f"The file is damaged or incomplete. {_SEND_ANOTHER}")


def empty() -> Unreadable:
    return Unreadable("empty_file", f"The file has no pages. {_SEND_ANOTHER}")


def no_such_page() -> Unreadable:
    return Unreadable("no_such_page", "The file has no page with that number.")


def too_many_pages() -> Unreadable:
    return Unreadable(
        "too_many_pages", f"The file has more than {MAX_PAGES} pages. Split it, and send each part."
    )


def too_many_pixels() -> Unreadable:
    return Unreadable(
        "too_many_pixels",
        f"A page or a picture in the file is larger than {MAX_PIXELS // 1_000_000} megapixels. "
        "Scan or photograph it at a lower resolution.",
    )


def too_much_text() -> Unreadable:
    return Unreadable(
        "too_much_text",
        f"A page holds more than {MAX_PAGE_CHARACTERS:,} characters. Send a copy with pages of a usual size.",
    )


def crashed() -> Unreadable:
    return Unreadable("reader_crashed", f"Reading the file failed, so it may be damaged. {_SEND_ANOTHER}")


def too_slow() -> Unreadable:
    return Unreadable(
        "reading_too_slow", "The file took too long to read. Send a simpler copy, or split it into parts."
    )


def too_big() -> Unreadable:
    return Unreadable(
        "reading_too_big",
        "The file needs too much memory to read. Send a simpler copy, or split it into parts.",
    )
