"""The words in a picture of a page, as Tesseract reads them."""

import io
import os
import re
import subprocess
from typing import NamedTuple

from PIL import Image, ImageChops

from loandesk.documents.layout import Box, Word, around, rows_of
from loandesk.documents.scan_cleaning import cleaned, rough_ink

SCAN_PIXELS = 8_000_000  # about 290 to the inch, on letter paper or A4
_SIGNS = ("-", "+", "(", ")")  # kept however doubtful, since they change an amount
_SURE = 70  # of 100, as Tesseract rates its own reading
_ONE_BLOCK = "6"  # a mode that looks for no columns, and so skips no cell


class _Reading(NamedTuple):
    words: list[Word]
    sure: set[Word]

    @property
    def sure_characters(self) -> int:
        return sum(len(word.text) for word in self.sure)

    @property
    def is_good(self) -> bool:
        return self.sure_characters >= 0.6 * sum(len(word.text) for word in self.words)


def scanned_words(picture: Image.Image) -> list[Word]:
    """Their boxes fit the picture as it was given, even if it had to be turned to be read."""
    grey = picture.convert("L")
    reading = _read(grey, 0)
    for quarters in [] if reading.is_good else _likely_turns(grey):
        reading = max(reading, _read(grey, quarters), key=lambda each: each.sure_characters)
        if reading.is_good:
            break
    # Specks and the edge of the paper come out as rows of short, doubtful words.
    rows = rows_of(reading.words)
    return [
        word
        for row in rows
        if any(each in reading.sure or len(each.text) > 3 for each in row)
        for word in row
    ]


def _read(grey: Image.Image, quarters: int) -> _Reading:
    reading = _Reading([], set())
    scan = cleaned(grey.rotate(-90 * quarters, expand=True))
    if scan is None:
        return reading
    bearing = 0.08 * scan.font_size  # a font leaves this much beside a word's ink
    table = _tesseract(scan.picture, "--psm", _ONE_BLOCK, "-c", "tessedit_create_tsv=1")
    for row in table.splitlines()[1:]:
        *numbers, confidence, text = row.split("\t")
        left, top, width, height = map(int, numbers[-4:])
        is_sure = float(confidence) >= _SURE
        text = text.strip(" |")  # what is left of a rule
        if not text or not (is_sure or any(map(str.isalnum, text)) or text in _SIGNS):
            continue
        corners = (scan.origin(x, y) for x in (left, left + width) for y in (top, top + height))
        box = around(_turned_back(*corner, quarters) for corner in corners)
        word = Word(text, left - bearing, left + width + bearing, top + height / 2, scan.font_size, box)
        reading.words.append(word)
        if is_sure:
            reading.sure.add(word)
    return reading


def _turned_back(x: float, y: float, quarters: int) -> Box:
    for _ in range(quarters):
        x, y = y, 1 - x
    return x, y, x, y


def _likely_turns(grey: Image.Image) -> list[int]:
    """In quarters, clockwise."""
    page = ImageChops.invert(rough_ink(grey))
    try:
        report = _tesseract(page, "--psm", "0", "-c", "min_characters_to_try=20")
    except subprocess.CalledProcessError:  # it has no orientation data, or found too little text
        return []
    found = re.search(r"Rotate: (\d+)", report)
    quarters = int(found[1]) // 90 if found else 0
    # On a page of digits it can mistake up for down.
    return [each for each in (quarters, (quarters + 2) % 4) if each]


def _tesseract(picture: Image.Image, *options: str) -> str:
    file = io.BytesIO()
    picture.save(file, "PPM")
    return subprocess.run(
        ["tesseract", "stdin", "stdout", "--dpi", "300", "-c", "tessedit_do_invert=0", *options],
        input=file.getvalue(),
        capture_output=True,
        check=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    ).stdout.decode(errors="replace")
