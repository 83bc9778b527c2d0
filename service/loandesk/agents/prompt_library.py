"""The prompts in force: the packaged ones, and a lender's own folder, read afresh for every job."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from loandesk.agents.panel.reviewer_file import Reviewer, parse_reviewer
from loandesk.domain.values import Frozen, escape_unstorable
from loandesk.domain.yaml_file import Problem, UnreadableYaml, decode_text
from loandesk.llm.prompts import Prompt, parse_prompt
from loandesk.logs import log

MAX_FILE_BYTES = 64 * 1024
MAX_REVIEWERS = 12
_HOME = Path(__file__).parent
_PACKAGED_REVIEWERS = ("financial_risk", "deal_structure", "fraud")
# Earlier releases had prompts of these names. A lender's file for one is left unused, and is no reviewer.
RETIRED = ("question_supervisor", "calculator", "policy_analyst", "case_file", "responder")
_RESERVED = ("supervisor", "human", "finish", *RETIRED)


class PromptProblem(Frozen):
    file: str
    line: int
    detail: str


@dataclass(frozen=True)
class PromptSet:
    by_name: Mapping[str, Prompt]
    reviewers: tuple[Reviewer, ...]
    problems: tuple[PromptProblem, ...]

    def __getitem__(self, name: str) -> Prompt:
        return self.by_name[name]


class PromptLibrary:
    def __init__(self, folder: Path | None, last_used: Callable[[str], str | None]) -> None:
        """`last_used` gives the text last in force under a name, to stand in for a broken file."""
        self._folder = folder
        self._last_used = last_used
        self._lock = threading.Lock()
        self._latest: tuple[dict[str, bytes | None], PromptSet] | None = None
        paths = [*_HOME.glob("*/*.md"), *(_HOME / "panel" / "reviewers").glob("*.md")]
        self._packaged = {path.stem: parse_prompt(path.stem, path.read_text("utf-8")) for path in paths}

    def current(self) -> PromptSet:
        """The same object for as long as no file changes."""
        with self._lock:
            files = self._read_folder()
            if self._latest is None or self._latest[0] != files:
                self._latest = files, self._assemble(files)
            return self._latest[1]

    def _read_folder(self) -> dict[str, bytes | None]:
        if self._folder is None:
            return {}
        try:
            paths = sorted(self._folder.iterdir())
        except OSError:
            return self._latest[0] if self._latest else {}
        return {
            path.name: _read(path)
            for path in paths
            if path.suffix.lower() == ".md" and path.stem.lower() != "readme" and path.name[0] not in ".~#"
        }

    def _assemble(self, files: Mapping[str, bytes | None]) -> PromptSet:
        prompts = dict(self._packaged)
        reviewers = {
            name: replace(parse_reviewer(prompts[name]), packaged_thresholds=True)
            for name in _PACKAGED_REVIEWERS
        }
        problems = []

        def use(name: str, text: str) -> None:
            prompt = parse_prompt(name, text)
            if prompt.body.startswith("---") and prompt.front_matter is None:
                raise _broken(1, "the front matter has no closing --- line")
            if not prompt.body:
                raise _broken(text.count("\n") + 1, "the prompt is empty")
            if name in reviewers or name not in self._packaged:
                reviewer = parse_reviewer(prompt, reviewers.get(name))
                self._check_joins_panel(name, reviewer, reviewers)
                reviewers[name] = reviewer
            prompts[name] = prompt

        for file, content in files.items():
            name = escape_unstorable(file[: -len(".md")].lower())
            if name in RETIRED:
                log.warning("prompt_file_unused", file=file, detail="No agent has this prompt any more.")
                continue
            try:
                use(name, _decode(content))
            except UnreadableYaml as error:
                line, detail, _ = error.problems[0]
                problems.append(PromptProblem(file=escape_unstorable(file), line=line, detail=detail))
                log.warning("prompt_file_broken", **problems[-1].model_dump())
                try:
                    use(name, self._last_good(name))
                except UnreadableYaml:
                    continue  # there never was a good version
        return PromptSet(prompts, tuple(reviewers.values()), tuple(problems))

    def _last_good(self, name: str) -> str:
        in_force = self._latest[1].by_name.get(name) if self._latest else None
        return in_force.text if in_force else self._last_used(name) or ""

    def _check_joins_panel(self, file_name: str, reviewer: Reviewer, panel: Mapping[str, Reviewer]) -> None:
        others = [other.name for name, other in panel.items() if name != file_name]
        if len(others) >= MAX_REVIEWERS:
            raise _broken(1, f"the panel is limited to {MAX_REVIEWERS} reviewers")
        if reviewer.name in (*others, *_RESERVED, *(self._packaged.keys() - {file_name})):
            raise _broken(
                1, f"the name {reviewer.name} is taken; to replace a packaged file, use its file name"
            )


def _read(path: Path) -> bytes | None:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError:
        return None


def _decode(content: bytes | None) -> str:
    if content is None:
        raise _broken(1, "the file can't be read")
    if len(content) > MAX_FILE_BYTES:
        raise _broken(1, f"the file is over {MAX_FILE_BYTES // 1024} KB")
    text = decode_text(content).replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise _broken(text.count("\n", 0, text.index("\0")) + 1, "the line holds a NUL character")
    return text


def _broken(line: int, detail: str) -> UnreadableYaml:
    return UnreadableYaml(Problem(line, detail))
