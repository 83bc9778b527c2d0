"""The pages of a photo or a scan."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from loandesk.documents import refusals
from loandesk.domain.documents.limits import MAX_PAGES, MAX_PIXELS
from loandesk.domain.documents.unreadable import Unreadable

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF")


class ImageFile:
    def __init__(self, content: bytes) -> None:
        """Checks the limits from the headers, before any pixel is decoded."""
        self.page_count = 0
        with _refusing_damage():
            self._image = Image.open(io.BytesIO(content), formats=_FORMATS)
            while self._find(self.page_count):
                self.page_count += 1
                if self.page_count > MAX_PAGES:
                    raise refusals.too_many_pages()
                if self._image.width * self._image.height > MAX_PIXELS:
                    raise refusals.too_many_pixels()

    def words(self, index: int) -> None:
        """An image has no text layer."""

    def picture(self, index: int, most_pixels: int) -> Image.Image:
        with _refusing_damage():
            self._find(index)
            self._image.load()
            picture = _on_white(ImageOps.exif_transpose(self._image))
        # A fax has pixels that are twice as tall as they are wide.
        across, down = self._image.info.get("dpi", (1, 1)) if self._image.format == "TIFF" else (1, 1)
        stretch = float(across / down) if down and 1.5 < across / down < 2.5 else 1
        scale = min(1, math.sqrt(most_pixels / (picture.width * picture.height * stretch)))
        return resized(picture, picture.width * scale, picture.height * scale * stretch)

    def _find(self, index: int) -> bool:
        if self._image.format != "TIFF":
            return index == 0  # other frames are previews, depth maps or animation
        try:
            self._image.seek(index)
        except EOFError:
            return False
        return True


def resized(picture: Image.Image, width: float, height: float) -> Image.Image:
    return picture.resize((max(1, round(width)), max(1, round(height))), Image.Resampling.BICUBIC)


def as_jpeg(picture: Image.Image, width: int) -> bytes:
    scale = min(width / picture.width, 4 * width / picture.height)
    picture = resized(picture, picture.width * scale, picture.height * scale)
    picture.info = {}
    output = io.BytesIO()
    picture.save(output, "JPEG", quality=80)
    return output.getvalue()


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # converting 16 bits of grey would clip them, not scale them
        return picture.convert("I").point(lambda value: value / 256).convert("L")
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
        paper = Image.new("RGB", picture.size, "white")
        paper.paste(picture, mask=picture)
        return paper
    mode = "L" if picture.mode in ("1", "L") else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise refusals.too_many_pixels() from None
    except (Unreadable, MemoryError):
        raise
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise refusals.damaged() from None
