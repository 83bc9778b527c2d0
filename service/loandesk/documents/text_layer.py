"""The words of a PDF's page that a person can see.

A character counts only if the page looks different without it. That one test leaves out text that is
white on white, invisible, clipped or covered.
"""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]
from PIL import Image, ImageChops

from loandesk.documents import refusals
from loandesk.documents.layout import Box, Word, around, joined, printable, rows_of
from loandesk.domain.documents.limits import MAX_PAGE_CHARACTERS

_SHORT_SIDE = 1224  # pixels, which is 144 to the inch on letter paper
_MOST_PIXELS = 20_000_000
_SMALLEST_SIZE = 7  # pixels, which is 3.5 points there
_LEAST_CONTRAST = 20  # of 255
_WORD_GAP = 0.15  # in sizes of the font
_BLUR = 2  # pixels by which ink may spread
_CELL = 16  # pixels, for finding characters that are near each other


class _Character(NamedTuple):
    word: Word  # in pixels
    ink: Box  # in pixels
    drawn_by: int  # the address of its text object
    is_known: bool  # the font says which character it is


class _Canvas:
    """A page as pixels, after its rotation and its crop box."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        width, height = page.get_size()
        scale = min(_SHORT_SIDE / min(width, height), math.sqrt(_MOST_PIXELS / (width * height)))
        self.width, self.height = math.ceil(width * scale), math.ceil(height * scale)
        left, bottom, right, top = page.get_bbox()
        turn = pdfium.PdfMatrix().rotate(page.get_rotation())
        corner_x, _, _, corner_y = turn.on_rect(left, bottom, right, top)
        self.matrix = turn.translate(-corner_x, -corner_y).scale(self.width / width, -self.height / height)

    def draw(self, area: tuple[int, int, int, int], without: set[int]) -> Image.Image:
        left, top, right, bottom = area
        bitmap = pdfium.PdfBitmap.new_native(right - left, bottom - top, raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, bitmap.width, bitmap.height)
        objects = [ctypes.cast(address, raw.FPDF_PAGEOBJECT) for address in without]
        for each in objects:
            raw.FPDFPageObj_SetIsActive(each, False)
        raw.FPDF_RenderPageBitmap(bitmap, self._page, -left, -top, self.width, self.height, 0, 0)
        for each in objects:
            raw.FPDFPageObj_SetIsActive(each, True)
        picture: Image.Image = bitmap.to_pil()
        return picture

    def showing(self, characters: list[_Character]) -> list[_Character]:
        """Those that change the page when their text objects are taken away together."""
        if not characters:
            return []
        area = left, top, _, _ = _whole_pixels(around(each.ink for each in characters))
        drawn_by = {each.drawn_by for each in characters}
        change = ImageChops.difference(self.draw(area, set()), self.draw(area, drawn_by)).convert("L")
        marks = change.point(lambda value: 255 * (value >= _LEAST_CONTRAST))
        return [each for each in characters if marks.crop(_whole_pixels(each.ink, left, top)).getbbox()]


def shown_words(page: pdfium.PdfPage) -> list[Word]:
    canvas = _Canvas(page)
    characters = canvas.showing(list(_characters(page, canvas)))
    if sum(not each.is_known for each in characters) > len(characters) / 3:
        return []  # its fonts would give nonsense
    by_angle = defaultdict(list)
    for each in _uppermost(characters, canvas):
        by_angle[each.word.angle].append(each.word)
    return [word for group in by_angle.values() for row in rows_of(group) for word in _words(row)]


def _characters(page: pdfium.PdfPage, canvas: _Canvas) -> Iterator[_Character]:
    text = page.get_textpage()
    if (
        text.count_chars() > 2 * MAX_PAGE_CHARACTERS
    ):  # the count includes padding, so the exact check is later
        raise refusals.too_much_text()
    before = None
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        letter = "-" if code == 0xAD or raw.FPDFText_IsHyphen(text, index) == 1 else chr(min(code, 0x10FFFF))
        drawn_by = ctypes.cast(raw.FPDFText_GetTextObject(text, index), ctypes.c_void_p).value
        if letter.isspace() or not drawn_by:
            before = None
            continue
        ink = canvas.matrix.on_rect(*text.get_charbox(index))
        is_on_page = (
            0 <= (ink[0] + ink[2]) / 2 <= canvas.width and 0 <= (ink[1] + ink[3]) / 2 <= canvas.height
        )
        word = _placed(letter, text, index, canvas)
        if word.size < _SMALLEST_SIZE:  # a font that the file draws itself may state any size
            word = word._replace(size=ink[3] - ink[1])
        if before and before.drawn_by == drawn_by and 0 < word.left - before.word.right < 0.5 * word.size:
            word = word._replace(left=before.word.right)  # wide letter spacing doesn't end a word
        if is_on_page and word.size >= _SMALLEST_SIZE:
            ink = max(ink[0], 0), max(ink[1], 0), min(ink[2], canvas.width), min(ink[3], canvas.height)
            is_known = bool(printable(letter)) and raw.FPDFText_HasUnicodeMapError(text, index) != 1
            before = _Character(word, ink, drawn_by, is_known)
            yield before


def _placed(letter: str, text: pdfium.PdfTextPage, index: int, canvas: _Canvas) -> Word:
    own, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(text, index, own)
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    matrix = pdfium.PdfMatrix.from_raw(own).multiply(canvas.matrix)
    font_size = raw.FPDFText_GetFontSize(text, index)
    stretch = math.hypot(matrix.a, matrix.b) or 1
    size = abs(font_size * (matrix.a * matrix.d - matrix.b * matrix.c)) / stretch
    cos, sin = (math.copysign(1, font_size) * each / stretch for each in (matrix.a, matrix.b))
    left, top, right, bottom = canvas.matrix.on_rect(*text.get_charbox(index, loose=True))
    across, down = canvas.matrix.on_point(x.value, y.value)
    return Word(
        letter,
        left=across * cos + down * sin,
        right=max(left * cos, right * cos) + max(top * sin, bottom * sin),
        middle=down * cos - across * sin - 0.3 * size,
        size=size,
        box=(left / canvas.width, top / canvas.height, right / canvas.width, bottom / canvas.height),
        angle=round(math.degrees(math.atan2(sin, cos)) / 5) * 5 % 360,
    )


def _uppermost(characters: list[_Character], canvas: _Canvas) -> list[_Character]:
    """Where texts lie on each other the ink may be from either, so each text object is tried alone."""
    left_out = set()
    copies = defaultdict(list)
    doubtful = defaultdict(set)
    for earlier, later in _overlaps(characters):
        if _repeats(earlier.word, later.word):
            left_out.add(earlier)
            copies[later].append(earlier)
        else:
            doubtful[earlier.drawn_by].add(earlier)
            doubtful[later.drawn_by].add(later)
    for group in doubtful.values():
        tried = [copy for each in group for copy in (each, *copies[each])]  # a copy has the same ink
        left_out |= group - set(canvas.showing(tried))
    return [each for each in characters if each not in left_out]


def _overlaps(characters: list[_Character]) -> Iterator[tuple[_Character, _Character]]:
    near: dict[tuple[int, int], list[_Character]] = defaultdict(list)
    for later in characters:
        left, top, right, bottom = later.ink
        left, top, right, bottom = left - _BLUR, top - _BLUR, right + _BLUR, bottom + _BLUR
        columns = range(int(left // _CELL), int(right // _CELL) + 1)
        cells = list(product(columns, range(int(top // _CELL), int(bottom // _CELL) + 1)))
        for earlier in {each for cell in cells for each in near[cell] if each.drawn_by != later.drawn_by}:
            ink = earlier.ink
            touches = left < ink[2] and ink[0] < right and top < ink[3] and ink[1] < bottom
            if touches and not _are_side_by_side(earlier.word, later.word):
                yield earlier, later
        for cell in cells:
            near[cell].append(later)


def _are_side_by_side(one: Word, other: Word) -> bool:
    shared = min(one.right, other.right) - max(one.left, other.left)
    return one.angle == other.angle and shared < 0.1 * min(one.size, other.size)


def _repeats(one: Word, other: Word) -> bool:
    """Some programs make text bold by printing it twice."""
    apart = math.hypot(one.left - other.left, one.middle - other.middle)
    return one.text == other.text and apart < min(0.12 * one.size, (one.right - one.left) / 2)


def _words(row: list[Word]) -> list[Word]:
    words = [[row[0]]]
    for letter in row[1:]:
        last = words[-1][-1]
        is_raised = abs(letter.middle - last.middle) > 0.2 * last.size  # a footnote's number is no digit
        if is_raised or letter.left - last.right > _WORD_GAP * min(letter.size, last.size):
            words.append([letter])
        else:
            words[-1].append(letter)
    is_proportional = any(letter.right - letter.left < 0.45 * letter.size for letter in row)
    return [joined(letters, "")._replace(is_proportional=is_proportional) for letters in words]


def _whole_pixels(box: Box, left: int = 0, top: int = 0) -> tuple[int, int, int, int]:
    return int(box[0]) - left, int(box[1]) - top, int(box[2]) + 1 - left, int(box[3]) + 1 - top
