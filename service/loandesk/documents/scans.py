"""The words in a picture of a page."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from PIL import Image, ImageChops

from loandesk.documents.image_file import resized
from loandesk.documents.layout import Box, Word, around, rows_of
from loandesk.documents.scan_cleaning import CleanScan, cleaned, rough_ink
from loandesk.documents.tesseract import Found, quarter_turns, words_in

SCAN_PIXELS = 8_000_000  # about 290 to the inch, on letter paper or A4

_SURE = 70  # of 100, as Tesseract rates its own reading
_SURE_OF_A_NUMBER = 88
_LEGIBLE_SHARE = 0.2  # with fewer sure characters, it has read letters into a texture
_MOST_READ_AGAIN = 30
_STRETCHES = (0.85, 1.15)  # of a number's width, when it is read again
_SIGNS = ("-", "+", "(", ")")  # kept however doubtful, since they change an amount


class _Reading(NamedTuple):
    scan: CleanScan
    quarters: int  # by which the picture was turned clockwise
    words: list[Found]

    @property
    def sure_share(self) -> float:
        return self.sure_characters / max(1, sum(len(word.text) for word in self.words))

    @property
    def sure_characters(self) -> int:
        return sum(len(word.text) for word in self.words if word.confidence >= _SURE)

    @property
    def is_good(self) -> bool:
        return self.sure_share >= 0.6


def scanned_words(picture: Image.Image) -> list[Word]:
    """Their boxes fit the picture as it was given, even if it had to be turned to be read."""
    reading = _upright_reading(picture.convert("L"))
    if reading is None or reading.sure_share < _LEGIBLE_SHARE:
        return []
    is_sure = {}
    for found in _with_numbers_read_again(reading):
        if found.confidence >= _SURE or any(map(str.isalnum, found.text)) or found.text in _SIGNS:
            is_sure[_placed(found, reading)] = found.confidence >= _SURE
    # Specks and the edge of the paper come out as rows of short, doubtful words.
    rows = (row for row in rows_of(is_sure) if any(is_sure[each] or len(each.text) > 3 for each in row))
    return [word for row in rows for word in row]


def _upright_reading(grey: Image.Image) -> _Reading | None:
    best = _read(grey, 0)
    if best is None or best.is_good:
        return best
    likely = quarter_turns(ImageChops.invert(rough_ink(grey)))
    # On a page of digits, Tesseract can mistake up for down.
    for quarters in () if likely is None else (likely, (likely + 2) % 4):
        turned = _read(grey, quarters) if quarters and not best.is_good else None
        if turned and turned.sure_characters > best.sure_characters:
            best = turned
    return best


def _read(grey: Image.Image, quarters: int) -> _Reading | None:
    scan = cleaned(grey.rotate(-90 * quarters, expand=True))
    return _Reading(scan, quarters, words_in(scan.picture)) if scan else None


def _with_numbers_read_again(reading: _Reading) -> list[Found]:
    """A doubtful number is often read right when it stands alone, so they are listed on one new sheet."""
    # A badly read number may have no digit left in it.
    doubtful = [
        each for each in reading.words if each.confidence < (_SURE_OF_A_NUMBER if _digits(each) else _SURE)
    ]
    doubtful.sort(key=lambda each: each.confidence)
    tries = list(product(doubtful[:_MOST_READ_AGAIN], _STRETCHES))
    if not tries:
        return reading.words
    picture, edge, pitch = reading.scan.picture, 3, round(2.5 * reading.scan.font_size)
    sheet = Image.new("L", (2 * picture.width, pitch * len(tries)), 255)
    widest = 0
    for row, (number, stretch) in enumerate(tries):
        left, top, right, bottom = number.box
        part = picture.crop((left - edge, top - edge, right + edge, bottom + edge))
        part = resized(part, part.width * stretch, part.height)
        sheet.paste(part, (pitch, row * pitch + (pitch - part.height) // 2))
        widest = max(widest, part.width)
    rows = defaultdict(list)
    for found in words_in(sheet.crop((0, 0, min(widest + 2 * pitch, sheet.width), sheet.height))):
        rows[(found.box[1] + found.box[3]) // 2 // pitch].append(found)
    best = {each: each for each in reading.words}
    for row, (number, _) in enumerate(tries):
        again = rows[row][0] if len(rows[row]) == 1 else number
        if _is_better(again, best[number]):
            best[number] = again._replace(box=number.box)
    return list(best.values())


def _is_better(again: Found, first: Found) -> bool:
    """Only a sure reading may change a digit, and none may lose a sign."""
    may_replace = _digits(again) == _digits(first) or again.confidence >= _SURE_OF_A_NUMBER
    keeps_signs = all(sign in again.text for sign in _SIGNS if sign in first.text)
    is_number = len(_digits(again)) > len(again.text) / 2
    return may_replace and keeps_signs and is_number and again.confidence > first.confidence


def _digits(word: Found) -> str:
    return "".join(filter(str.isdigit, word.text))


def _placed(found: Found, reading: _Reading) -> Word:
    left, top, right, bottom = found.box
    corners = (reading.scan.origin(x, y) for x, y in product((left, right), (top, bottom)))
    box = around(_turned_back(x, y, reading.quarters) for x, y in corners)
    size = reading.scan.font_size
    bearing = 0.08 * size  # a font leaves this much beside a word's ink
    return Word(found.text, left - bearing, right + bearing, (top + bottom) / 2, size, box)


def _turned_back(x: float, y: float, quarters: int) -> Box:
    for _ in range(quarters):
        x, y = y, 1 - x
    return x, y, x, y
