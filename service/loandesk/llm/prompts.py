"""A prompt is a Markdown file, known by the hash of its text."""

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$\n?", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Prompt:
    name: str
    text: str  # the whole file
    hash: str
    front_matter: str | None  # keeps the file's line numbers
    body: str  # the system prompt


@lru_cache(maxsize=256)
def parse_prompt(name: str, text: str) -> Prompt:
    found = _FRONT_MATTER.match(text)
    return Prompt(
        name=name,
        text=text,
        hash=hashlib.sha256(text.encode()).hexdigest(),
        front_matter="\n" * text.count("\n", 0, found.start(1)) + found[1] if found else None,
        body=text[found.end() if found else 0 :].strip(),
    )
