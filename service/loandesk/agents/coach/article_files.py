"""Reading articles from Markdown and text files, as people really save them."""

import os
import re
import textwrap
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple, get_args

from loandesk.domain.conversations.coach import Intent
from loandesk.domain.values import escape_unstorable
from loandesk.domain.yaml_file import decode_text
from loandesk.logs import log
from loandesk.reading.coach.material import MAX_PASSAGE_CHARACTERS, MAX_TITLE_CHARACTERS, Passage
from loandesk.reading.sentences import split_sentences

MAX_ARTICLES = 500
MAX_ARTICLE_BYTES = 100 * 1024
MAX_FOLDERS = 200
_ENDINGS = (".md", ".markdown", ".txt")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_NEXT_ITEM = re.compile(r"\n(?:[ \t]*- |[ \t]+(?![^\n]*:))")  # of a list that goes on over several lines
_HEADING = re.compile(r"^#{1,6}[ \t]+(.*)|^(.+)\n(?:===+|---+)[ \t]*$", re.MULTILINE)
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\([^()]{0,500}\)")
_MARKUP = re.compile(r"\*\*|__|`|</?[A-Za-z][^<>]{0,200}>|\x1b\[[0-9;]{0,20}m")


class ArticleFile(NamedTuple):
    id: str
    path: Path
    version: tuple[int, int]  # changes when the file does


class Article(NamedTuple):
    id: str
    title: str
    keywords: tuple[str, ...]  # what people call its subject
    intent: Intent | None
    passages: tuple[Passage, ...]


class _Unusable(Exception):
    pass


def list_files(folder: Path) -> tuple[ArticleFile, ...]:
    """One more than the limit at most, so that the reader can tell that some were left out."""
    return tuple(islice(_files(folder), MAX_ARTICLES + 1))


def _files(folder: Path) -> Iterator[ArticleFile]:
    for parent, folders, names in islice(os.walk(folder), MAX_FOLDERS):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        for path in (Path(parent, name) for name in sorted(names) if name[0] not in ".~#"):
            if path.suffix.lower() not in _ENDINGS or path.stem.lower() == "readme":
                continue
            try:
                if path.is_file():
                    name = escape_unstorable(path.relative_to(folder).with_suffix("").as_posix().lower())
                    status = path.stat()
                    yield ArticleFile(name, path, (status.st_mtime_ns, status.st_size))
            except OSError:
                log.warning("article_skipped", file=ascii(path.name), why="it can't be read")


def read_articles(files: tuple[ArticleFile, ...]) -> dict[str, Article]:
    """A file that can't be used is logged and left out: the coach goes on with the rest."""
    if len(files) > MAX_ARTICLES:
        log.warning("articles_left_out", why=f"the library is limited to {MAX_ARTICLES} files")
    articles: dict[str, Article] = {}
    for file in files[:MAX_ARTICLES]:
        try:
            if file.id in articles:
                raise _Unusable("another file has the same name")
            articles[file.id] = _parse(file.id, _read(file.path))
        except _Unusable as error:
            log.warning("article_skipped", file=ascii(file.path.name), why=str(error))
    return articles


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_ARTICLE_BYTES + 1)
    except OSError:
        raise _Unusable("it can't be read") from None
    if len(content) > MAX_ARTICLE_BYTES:
        raise _Unusable(f"it is over {MAX_ARTICLE_BYTES // 1024} KB")
    text = decode_text(content)
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise _Unusable("it is not plain text")
    return "\n".join(text.rstrip("\x1a").splitlines()).strip()


def _parse(name: str, text: str) -> Article:
    fields: dict[str, str] = {}
    if front_matter := _FRONT_MATTER.match(text):
        pairs = (line.partition(":") for line in _NEXT_ITEM.sub(", ", front_matter[1]).splitlines())
        fields = {key.strip().lower(): value.strip(" \t\"',") for key, _, value in pairs}
        text = text[front_matter.end() :]
    text = _MARKUP.sub("", _LINK.sub(r"\1", text))
    headings = [(marked or underlined).strip("# ") for marked, underlined in _HEADING.findall(text)]
    from_name = re.sub("[-_]", " ", name.rpartition("/")[2]).capitalize()
    title = (fields.get("title") or next(iter(headings), "") or from_name)[:MAX_TITLE_CHARACTERS]
    passages = tuple(Passage(id=name, title=title, text=part) for part in _parts(_HEADING.sub("", text)))
    if not passages:
        raise _Unusable("it has no text")
    keywords = (*re.split("[,;]", fields.get("keywords", "")), *headings[1:])
    intent = next((known for known in get_args(Intent) if known == fields.get("intent", "").lower()), None)
    return Article(name, title, tuple(filter(None, map(str.strip, keywords))), intent, passages)


def _parts(text: str) -> list[str]:
    """Whole paragraphs where they fit, and else whole sentences."""
    parts: list[str] = []
    for block in re.split(r"\n[ \t]*\n", text):
        joiner = "\n\n"
        for sentence in split_sentences(" ".join(block.split())):
            for piece in textwrap.wrap(sentence, MAX_PASSAGE_CHARACTERS):
                if parts and len(parts[-1] + joiner + piece) <= MAX_PASSAGE_CHARACTERS:
                    parts[-1] += joiner + piece
                else:
                    parts.append(piece)
                joiner = " "
    return parts
