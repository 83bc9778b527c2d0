"""Reads XML, and the SGML of OFX 1, into a tree of bounded size."""

import html
import re
from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from loandesk.documents.bank_files.refusals import cut_short, damaged, too_many

MAX_DEPTH = 50
MAX_ELEMENTS = 600_000

_TAG = re.compile(r"<(/?)([A-Za-z][\w.]{0,40}) ?(/?)>")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


class _Tree:
    def __init__(self) -> None:
        self.root = Element("")
        self.open = [self.root]
        self.size = 0

    def start(self, name: str, attributes: dict[str, str], line: int) -> None:
        self.size += 1
        if self.size > MAX_ELEMENTS:
            raise too_many(f"{MAX_ELEMENTS:,} elements")
        if len(self.open) > MAX_DEPTH:
            raise damaged(f"At line {line}, the file is nested more than {MAX_DEPTH} deep.")
        self.open.append(SubElement(self.open[-1], name, attributes | {"line": str(line)}))


def text_at(element: Element, *paths: str) -> str:
    """The text at the first of the paths that has any."""
    return next(filter(None, (element.findtext(path, "").strip() for path in paths)), "")


def place_of(element: Element, noun: str) -> str:
    return f"The {noun} at line {element.get('line')}"


def read_xml(text: str) -> Element:
    """Names lose their prefixes. Raises ExpatError if it is not well formed."""
    tree, parser = _Tree(), expat.ParserCreate()
    pieces: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        pieces.clear()
        tree.start(name.rpartition(":")[2], attributes, parser.CurrentLineNumber)

    def end(_: str) -> None:
        tree.open.pop().text = "".join(pieces)
        pieces.clear()

    def refuse(*_: object) -> None:
        raise damaged("The file declares a document type, which no bank's statement does.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = pieces.append, refuse
    parser.Parse(_CONTROLS.sub(" ", text).lstrip(), True)
    return tree.root


def read_sgml(text: str) -> Element:
    """An element that holds a value needs no end tag. Names are put in capitals."""
    tree = _Tree()
    line, at = 1, 0
    for tag in _TAG.finditer(text):
        between, name, latest = text[at : tag.start()], tag[2].upper(), tree.open[-1]
        line, at = line + between.count("\n"), tag.end()
        if between.strip() and latest is not tree.root and not len(latest):
            latest.text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), between)
            if not (tag[1] and name == latest.tag):
                tree.open.pop()
        if not tag[1]:
            tree.start(name, {}, line)
        if tag[1] or tag[3]:
            _close(tree.open, name, line)
    if len(tree.open) > 1:
        raise cut_short()
    return tree.root


def _close(open_elements: list[Element], name: str, line: int) -> None:
    if all(each.tag != name for each in open_elements):
        raise damaged(f"Line {line} ends an element that never began.")
    while (last := open_elements.pop()).tag != name:
        # It was an empty value, so what seemed to be inside it comes after it.
        open_elements[-1].extend(list(last))
        del last[:]
