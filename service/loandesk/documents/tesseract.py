"""Runs Tesseract, through pipes so that no page touches the disk."""

import io
import os
import re
import subprocess
from typing import NamedTuple

from PIL import Image

_ONE_BLOCK = "6"  # a mode that looks for no columns, and so skips no cell
_ORIENTATION_ONLY = "0"


class Found(NamedTuple):
    text: str
    confidence: float  # of 100
    box: tuple[int, int, int, int]  # left, top, right and bottom


def words_in(picture: Image.Image) -> list[Found]:
    words = []
    for row in _run(picture, _ONE_BLOCK, "tessedit_create_tsv=1").splitlines()[1:]:
        *numbers, confidence, text = row.split("\t")
        left, top, width, height = map(int, numbers[-4:])
        if text := text.strip(" |"):  # a bar is what is left of a rule
            text = re.sub(r"^~(?=\d)", "-", text)  # it takes a blurred minus for a tilde
            words.append(Found(text, float(confidence), (left, top, left + width, top + height)))
    return words


def quarter_turns(picture: Image.Image) -> int | None:
    """Clockwise, to make it upright. None if there is no orientation data, or too little text."""
    try:
        report = _run(picture, _ORIENTATION_ONLY, "min_characters_to_try=20")
    except subprocess.CalledProcessError:
        return None
    degrees = re.search(r"Rotate: (\d+)", report)
    return int(degrees[1]) // 90 if degrees else None


def _run(picture: Image.Image, mode: str, setting: str) -> str:
    file = io.BytesIO()
    picture.save(file, "PPM")
    options = ["--dpi", "300", "--psm", mode, "-c", "tessedit_do_invert=0", "-c", setting]
    return subprocess.run(
        ["tesseract", "stdin", "stdout", *options],
        input=file.getvalue(),
        capture_output=True,
        check=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    ).stdout.decode(errors="replace")
