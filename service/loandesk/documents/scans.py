"""The words in a picture of a page, as Tesseract reads them."""

import io
import os
import subprocess
from statistics import median

from PIL import Image

from loandesk.documents.layout import Word

SCAN_PIXELS = 8_000_000  # about 290 to the inch, on letter paper or A4


def scanned_words(picture: Image.Image) -> list[Word]:
    file = io.BytesIO()
    picture.convert("L").save(file, "PPM")
    table = subprocess.run(
        ["tesseract", "stdin", "stdout", "--psm", "6", "-c", "tessedit_create_tsv=1"],
        input=file.getvalue(),
        capture_output=True,
        check=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    ).stdout.decode()
    rows = [row.split("\t") for row in table.splitlines()[1:]]
    words, middle = [], 0.0
    size = median([int(row[9]) for row in rows if row[0] == "5"] or [0]) * 1.35
    for row in rows:
        left, top, width, height = map(int, row[6:10])
        if row[0] == "4":
            middle = top + height / 2
        elif row[0] == "5":
            across, down = picture.size
            box = left / across, top / down, (left + width) / across, (top + height) / down
            words.append(Word(row[11], left, left + width, middle, size, box))
    return words
