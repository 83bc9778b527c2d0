"""The CPU time that the costliest known texts and files take at their limit, and at a tenth of it.

A reader that is linear has a ratio of about ten. It needs no servers.
"""

import io
import time
import zipfile
from contextlib import suppress
from functools import cache, partial

from loandesk.domain.application.field_types import MAX_NOTES
from loandesk.domain.conversations.messages import MAX_MESSAGE_CHARACTERS
from loandesk.domain.errors import TooLarge
from loandesk.reading.coach.vetoes import MAX_ANSWER_CHARACTERS, vetoes
from loandesk.reading.intake_chat.claimed_figures import Claim
from loandesk.reading.intake_chat.claims import Exchange
from loandesk.reading.intake_chat.plain import read_plainly
from loandesk.reading.quoted_numbers import numbers_in
from loandesk.reading.quotes import LONGEST_QUOTE, Quotable
from loandesk.reading.scrubbing import scrub
from loandesk.reading.tenure import read_tenure
from loandesk.reading.tracing import doubtful_figures, untraced_figures
from tests.support.import_files import opened, workbook
from tests.support.intake_messages import reached
from tests.support.questions_cases import FULL_RECORD, answered, reviewed
from tests.support.questions_script import asking, to

TENURE = "I have worked at my job for 5 years. "
ROWS = [["type", "amount"], ["home", 9000], ["auto", 7000]]
_case = cache(partial(reviewed, FULL_RECORD))


def _message(text):
    """By rules, and then with a model that reads one figure in it."""
    setting = reached("name")
    read_plainly(text, setting)
    return Exchange(text, [], [], setting).reading([Claim(text[:20], "term_months", "1", "years", "set")])


def _question(text):
    """With a model that reads one figure in it, since rules don't read a long question at all."""
    return answered(_case(), text, asking("payment", to("interest_rate", "1%")))


def _figures(answer):
    return untraced_figures([answer], " ".join(str(1000 + n) for n in range(len(answer))))


# Each reader, and the most characters that it is given.
READERS = {
    "notes": (lambda text: read_tenure(TENURE + text), MAX_NOTES - len(TENURE)),
    "quote": (
        lambda text: Quotable(TENURE + text).find(f"{text[: len(text) // 11]} … none"),
        MAX_NOTES - len(TENURE),
    ),
    "scrubbing": (scrub, MAX_NOTES),
    "chat": (_message, MAX_MESSAGE_CHARACTERS),
    "question": (_question, MAX_MESSAGE_CHARACTERS),
    "coach": (lambda text: vetoes(text, []), MAX_ANSWER_CHARACTERS),
    "quoted number": (numbers_in, LONGEST_QUOTE),
    "doubtful figure": (lambda text: doubtful_figures([text], text[::-1], {"score": "600"}), 4000),
    "figures": (_figures, 4000),
}
TEXTS = [
    ("notes", "left my job "),
    ("quote", "1 "),
    ("scrubbing", "\u0f73"),  # decomposes into two marks that must be sorted
    *(("chat", words) for words in ("home loan ", "\ufdfa", "1 year 1 ", "111 ")),
    *(("question", words) for words in ("1 ", "1\n", "\u2474", "loan 1 ", "assume 9%. payment? ")),
    *(("coach", words) for words in ("do it, ", "you should ", "\ufdfa")),
    ("figures", "7 "),
]


def repeated(words, length):
    return words * (length // len(words))


def workbook_ending_in(xml):
    """Two applicants, and then these rows."""
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(ROWS))) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", xml + b"</sheetData>"))
    return saved.getvalue()


def numbered(row, count):
    return b"".join(row.replace(b"#", b"%d" % (len(ROWS) + n)) for n in range(1, count + 1))


FORMATTED_ROW = b'<row r="#" spans="1:2" s="1" customFormat="1"/>'
STYLED_CELLS = b'<row r="#" spans="1:2"><c r="A#" s="1"/><c r="B#" s="1"/></row>'
# How to make each file, and with how many rows or cells.
FILES = {
    "formatted blank rows": (lambda count: workbook_ending_in(numbered(FORMATTED_ROW, count)), 1_000_000),
    "rows of styled blank cells": (
        lambda count: workbook_ending_in(numbered(STYLED_CELLS, count)),
        1_000_000,
    ),
    "blank rows with no numbers": (lambda count: workbook_ending_in(b"<row/>" * count), 6_000_000),
    "blank lines in CSV": (lambda count: b"type,amount\nhome,9000\n" + b",\r\n" * count, 4_000_000),
}


def _import(content):
    with suppress(TooLarge):
        list(opened(content).rows())


def _seconds(read, given):
    began = time.process_time()
    read(given)
    return time.process_time() - began


def _growth(read, make, size, runs):
    tenth, whole = make(size // 10), make(size)
    times = [(_seconds(read, tenth), _seconds(read, whole)) for _ in range(runs)]
    small, large = map(min, zip(*times, strict=True))
    return f"{large / small:.1f} times a tenth's, {large:.3f} s"


def measure():
    found = {}
    for name, words in TEXTS:
        read, limit = READERS[name]
        found[f"{name}: {words}"] = _growth(read, partial(repeated, words), limit, runs=5)
    return found | {name: _growth(_import, make, count, runs=1) for name, (make, count) in FILES.items()}
