"""Reads the lender's folder. It is read for each notice, so an edit counts at once."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path

from loandesk.domain.values import escape_unstorable
from loandesk.domain.yaml_file import MAX_YAML_CHARACTERS, Problem, UnreadableYaml, decode_text
from loandesk.notices.lender import NO_LENDER, Lender, parse_lender
from loandesk.notices.texts import mistake

LENDER_FILE = "lender.yaml"
MAX_TEMPLATE_CHARACTERS = 20_000
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ufffd]|\\A\\{\\\\rtf")
_PASSED_OVER = re.compile(r"\.|~|readme|.*(~|\.bak|\.old|\.orig)$")


@cache
def packaged_files() -> Mapping[str, str]:
    """The templates, and a lender.yaml to fill in."""
    found = files("loandesk.notices").joinpath("packaged").iterdir()
    return dict(sorted((file.name, file.read_text("utf-8")) for file in found))


def packaged_templates() -> dict[str, str]:
    return {name: text for name, text in packaged_files().items() if name != LENDER_FILE}


@dataclass(frozen=True)
class Folder:
    lender: Lender = NO_LENDER
    own_templates: Mapping[str, str] = field(default_factory=dict)
    faults: tuple[str, ...] = ()  # with any, no notice can be trusted
    has_lender: bool = False


def read_folder(path: Path | None) -> Folder:
    if path is None:
        return Folder()
    try:
        present = sorted(entry.name for entry in path.iterdir())
    except OSError as error:
        return Folder(faults=(f"The folder of notices can't be read: {error.strerror}.",))
    lender, templates, faults = None, {}, list(_misnamed(present))
    for name in (name for name in present if name in packaged_files()):
        try:
            if name == LENDER_FILE:
                lender = parse_lender(_text_of(path / name, MAX_YAML_CHARACTERS))
            else:
                templates[name] = _text_of(path / name, MAX_TEMPLATE_CHARACTERS)
        except OSError as error:
            faults.append(f"{name} can't be read: {error.strerror}.")
        except UnreadableYaml as error:
            faults += [mistake(name, problem.line, problem.detail) for problem in error.problems]
    return Folder(lender or NO_LENDER, templates, tuple(map(escape_unstorable, faults)), lender is not None)


def _text_of(path: Path, limit: int) -> str:
    with path.open("rb") as file:
        text = re.sub("\r+\n?", "\n", decode_text(file.read(4 * limit + 8)).rstrip("\x1a"))
    if len(text) > limit:
        raise UnreadableYaml(Problem(1, f"the file is longer than {limit:,} characters"))
    if found := _NOT_TEXT.search(text):
        detail = "this is not plain text; save the file as text, in UTF-8"
        raise UnreadableYaml(Problem(text.count("\n", 0, found.start()) + 1, detail))
    # A space after a tag would keep its line in the notice.
    return "\n".join(line.rstrip() for line in text.replace("\ufeff", "").split("\n"))


def _misnamed(present: list[str]) -> Iterator[str]:
    """Passing over `us_denial.txt` would send the packaged wording in place of the lender's."""
    known = {name.partition(".")[0]: name for name in packaged_files()}
    for name in present:
        if name in packaged_files() or _PASSED_OVER.match(name.lower()):
            continue
        if meant := known.get(re.sub("[ _]", "-", name.lower().partition(".")[0])):
            yield f"The file {name} is not used. Name it {meant}, or move it out of the folder."
        elif name.lower().endswith((".txt", ".yaml", ".yml", ".j2", ".jinja", ".html")):
            yield f"The file {name} is not used. The folder may hold {', '.join(packaged_files())}."
