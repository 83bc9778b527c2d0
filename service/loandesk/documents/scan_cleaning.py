"""Takes shadows, shading and rules out of a scan, since Tesseract garbles the text beside them.

A picture named `ink` is white on black, and a mask is only white or black.
"""

import math
import re
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageMath, ImageOps

from loandesk.documents.image_file import resized
from loandesk.documents.straightening import slant_of

_FAINT = 60  # of 255; anything lighter is paper
_FONT_PIXELS = 28  # Tesseract misreads more digits when they are larger
_MOST_PIXELS = 10_000_000  # after small print is enlarged


class CleanScan(NamedTuple):
    picture: Image.Image  # level, and black on white
    font_size: float
    origin: Callable[[float, float], tuple[float, float]]  # of a pixel, in shares of the scan


def cleaned(grey: Image.Image) -> CleanScan | None:
    """None if it is blank."""
    rough = rough_ink(grey)
    slant = slant_of(rough)
    rough = slant.levelled(rough, Image.Resampling.NEAREST)
    found_size = _font_size(rough)
    if found_size is None:
        return None
    scale = min(_FONT_PIXELS / found_size, math.sqrt(_MOST_PIXELS / (grey.width * grey.height)))
    size = found_size * scale
    grey = resized(grey, grey.width * scale, grey.height * scale)
    level = ImageChops.invert(slant.levelled(ImageChops.invert(grey), Image.Resampling.BILINEAR))
    left, top, right, bottom = (round(each * scale) for each in _inked_area(rough, round(4 * found_size)))
    page = level.crop((left, top, min(right, level.width), min(bottom, level.height)))
    ink = _without_rules(_ink_of(_with_dark_text(page, size), 0.6 * size), size)

    def origin(x: float, y: float) -> tuple[float, float]:
        return slant.origin((left + x) / level.width, (top + y) / level.height, *grey.size)

    return CleanScan(ImageChops.invert(ink), size, origin)


def rough_ink(grey: Image.Image) -> Image.Image:
    """For use before the size of the font is known."""
    return ImageOps.autocontrast(_ink_of(grey, max(grey.size) / 150))


def _ink_of(grey: Image.Image, widest_stroke: float) -> Image.Image:
    """How much darker each pixel is than the paper around it."""
    step = max(1, round(widest_stroke / 4))
    paper = grey.reduce(step).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    paper = paper.resize(grey.size, Image.Resampling.BILINEAR)
    ink: Image.Image = ImageMath.lambda_eval(
        lambda of: 255 - (of["grey"] + 8) * 255 / (of["paper"] + 8), grey=grey, paper=paper
    )
    return ink.convert("L")


def _mask_of(picture: Image.Image, least: float = _FAINT) -> Image.Image:
    return picture.point(lambda value: 255 * (value >= least))


def _font_size(ink: Image.Image) -> float | None:
    """The usual one in pixels, from the heights of the marks in narrow strips. None if there are no marks."""
    shifted = ImageChops.offset(ink, max(2, ink.width // 500), 0)
    uprights = _mask_of(ImageChops.difference(ink, shifted))  # a level rule has none
    strips = uprights.reduce((max(1, ink.width // 25), 1)).transpose(Image.Transpose.TRANSPOSE)
    marks = re.findall(rb"\xff{5,}", _mask_of(strips, 12).tobytes())
    return 1.3 * median(map(len, marks)) if marks else None


def _with_dark_text(grey: Image.Image, size: float) -> Image.Image:
    """Inverts the bands that have light text on a dark ground, as the head of a table often does."""
    small = grey.reduce(2)
    size /= 2
    dark = _mask_of(_ink_of(small, 8 * size), 90)
    cores = _mask_of(dark.filter(ImageFilter.BoxBlur((2 * size, 0.55 * size))), 170)
    if not cores.getbbox():
        return grey
    filled = _shrunk(_grown(dark, 0.45 * size, 0), 0.45 * size, 0)
    solid = _grown(_shrunk(filled, size, 0.5 * size), size, 0.5 * size)
    bands = ImageChops.darker(solid, _grown(cores, 3 * size, 0.7 * size))
    inverted = Image.composite(ImageChops.invert(grey), grey, bands.resize(grey.size))
    outline = ImageChops.subtract(_grown(bands, 2, 2), _shrunk(bands, 1, 1))
    inverted.paste(255, mask=outline.resize(grey.size))
    return inverted


def _without_rules(ink: Image.Image, size: float) -> Image.Image:
    """The picture must be level."""
    marks = _mask_of(ink, _FAINT / 2)
    across = _grown(_shrunk(marks, 1.5 * size, 0), 1.5 * size, 2)
    down = _grown(_shrunk(marks, 0, 0.85 * size), 2, 0.85 * size)
    # The stems of a heading's letters are as long as a short rule, but they are thicker.
    stems = _grown(_shrunk(marks, 0.1 * size, 0.5 * size), 0.1 * size + 4, 0.75 * size)
    return ImageChops.subtract(ink, ImageChops.lighter(across, ImageChops.subtract(down, stems)))


def _inked_area(ink: Image.Image, margin: int) -> tuple[int, int, int, int]:
    small = _mask_of(ink.reduce(3), _FAINT / 2)
    left, top, right, bottom = (3 * each for each in small.getbbox() or (0, 0, *small.size))
    return max(left - margin, 0), max(top - margin, 0), right + margin, bottom + margin


def _grown(mask: Image.Image, across: float, down: float) -> Image.Image:
    # A blur takes the same time at any radius, which Pillow's own filters for this don't.
    for radius in ((round(across), 0), (0, round(down))):
        if any(radius):
            mask = _mask_of(mask.filter(ImageFilter.BoxBlur(radius)), 1)
    return mask


def _shrunk(mask: Image.Image, across: float, down: float) -> Image.Image:
    return ImageChops.invert(_grown(ImageChops.invert(mask), across, down))
