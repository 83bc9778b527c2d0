"""Levels the lines of a page that was scanned askew or photographed from one side."""

import math
from array import array
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

_STEPS = ((0.8, 13), (0.25, 3), (0.1, 3), (0.04, 2))  # in degrees, and how many are tried each way


class Slant(NamedTuple):
    """How the page lies in a picture, in degrees."""

    turn: float = 0
    fan: float = 0  # how much more the last line slopes than the middle one

    def corners(self, width: int, height: int) -> list[tuple[float, float]]:
        """Of a level frame around the whole picture, anticlockwise from its top left."""
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        across, down = (each / 2 for each in self.size(width, height))
        fan = math.tan(math.radians(self.fan))
        frame = [(-across, -down), (-across, down), (across, down), (across, -down)]
        fanned = [(x, y + x * fan * y / down) for x, y in frame]
        return [(width / 2 + x * cos - y * sin, height / 2 + x * sin + y * cos) for x, y in fanned]

    def size(self, width: int, height: int) -> tuple[int, int]:
        sin = abs(math.sin(math.radians(self.turn))) + abs(math.sin(math.radians(self.fan)))
        return round(width + height * sin), round(height + width * sin)

    def levelled(self, ink: Image.Image, resample: Image.Resampling) -> Image.Image:
        quad = [each for corner in self.corners(*ink.size) for each in corner]
        return ink.transform(self.size(*ink.size), Image.Transform.QUAD, quad, resample)

    def origin(self, x: float, y: float, width: int, height: int) -> tuple[float, float]:
        """Where a point of the levelled picture came from. Both are in shares of their pictures."""
        weights = ((1 - x) * (1 - y), (1 - x) * y, x * y, x * (1 - y))
        corners = list(zip(weights, self.corners(width, height), strict=True))
        return sum(w * at[0] for w, at in corners) / width, sum(w * at[1] for w, at in corners) / height


def slant_of(ink: Image.Image) -> Slant:
    """The one under which rows of ink and rows of paper differ most. Ink is white on black."""
    small = ink.reduce(max(1, round(max(ink.size) / 750)))

    def contrasts(slant: Slant) -> list[float]:
        level = slant.levelled(small, Image.Resampling.NEAREST).convert("F")
        rows = array("f", level.reduce((level.width, 1)).tobytes())
        return [(level.width * (one - other)) ** 2 for one, other in pairwise(rows)]

    def sharpness(slant: Slant) -> float:
        return sum(contrasts(slant))

    best = Slant()
    for step, count in _STEPS:
        changes = sorted((step * each for each in range(-count, count + 1)), key=abs)  # a tie changes least
        best = max((Slant(best.turn + change, best.fan) for change in changes), key=sharpness)
        if step > 0.5:
            continue  # a fan would stand in for what is left of the turn
        # The lines fan out from the sharpest part, which is level already.
        rows = contrasts(best)
        pivot = sum(each * (2 * row / len(rows) - 1) for row, each in enumerate(rows)) / (sum(rows) or 1)
        fans = (Slant(best.turn - 2 * change * pivot, best.fan + 2 * change) for change in changes[:7])
        best = max(fans, key=sharpness)
    return best
