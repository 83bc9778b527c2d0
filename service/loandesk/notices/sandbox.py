"""Fills in a template, or says on which line of which file it goes wrong.

Jinja's sandbox keeps a template from the process's objects, but not from its memory or its time. So it may
only show values, choose, loop and include, which also lets every name be checked before it is needed.
"""

import re
import traceback
from collections.abc import Mapping
from typing import Any, NamedTuple

from jinja2 import FunctionLoader, StrictUndefined, TemplateError, TemplateSyntaxError, nodes
from jinja2.runtime import LoopContext, Undefined
from jinja2.sandbox import SandboxedEnvironment

from loandesk.domain.values import Json
from loandesk.domain.yaml_file import suggestion
from loandesk.notices.texts import mistake

MAX_NOTICE_CHARACTERS = 50_000
FILTERS = ("upper", "lower", "capitalize", "title", "length", "first", "last", "default", "join")
_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Getattr, nodes.Const, nodes.Filter, nodes.Include),
    *(nodes.If, nodes.CondExpr, nodes.For, nodes.Not, nodes.And, nodes.Or, nodes.Compare, nodes.Operand),
)
_LOOP = dict.fromkeys(("index", "first", "last", "length"), "")
# What is left when a brace is dropped, as in `{ respond_by }}`.
_HALF_A_TAG = re.compile(r"[{}]")


class BrokenTemplate(Exception):
    def __init__(self, name: str, line: int, detail: str) -> None:
        super().__init__(mistake(name, line, detail))


class Rendered(NamedTuple):
    text: str
    filled_in: str  # only what came from the values


class _Sandbox(SandboxedEnvironment):
    def __init__(self, sources: Mapping[str, str]) -> None:
        super().__init__(
            loader=FunctionLoader(lambda name: (sources[name], name, None)),  # the name is for tracebacks
            undefined=StrictUndefined,
            finalize=self._shown,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self.globals = {}
        self.filters = {name: self.filters[name] for name in FILTERS} | {"join": _join}
        self.shown: list[str] = []

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, LoopContext):
            return super().getattr(obj, attribute)
        return obj[attribute] if attribute in obj else self.undefined(obj=obj, name=attribute)

    def _shown(self, value: object) -> str:
        if not isinstance(value, str | int | Undefined):
            raise TemplateError("this is not text; show a list with `for`, and a section by its parts")
        self.shown.append(str(value))
        return self.shown[-1]


def _join(items: object, separator: str = ", ") -> str:
    if not isinstance(items, list):
        raise TemplateError("only a list can be joined")
    return separator.join(items)


def render(name: str, sources: Mapping[str, str], values: Json) -> Rendered:
    """Raises BrokenTemplate."""
    sandbox, text = _Sandbox(sources), ""
    try:
        _Checker(sandbox, sources, name).check_file(values)
        for piece in sandbox.get_template(name).generate(values):
            text += piece
            if len(text) > MAX_NOTICE_CHARACTERS:
                raise TemplateError(f"the notice is longer than {MAX_NOTICE_CHARACTERS:,} characters")
    except TemplateSyntaxError as error:
        raise BrokenTemplate(error.name or name, error.lineno, str(error.message)) from None
    except (RecursionError, SyntaxError, MemoryError):  # the last two are Python's compiler's
        raise BrokenTemplate(name, 1, "the template is nested too deeply") from None
    except (TemplateError, TypeError, ValueError, AttributeError) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in sources]
        where = (frames[-1].filename, frames[-1].lineno or 1) if frames else (name, 1)
        # Python's own messages may quote a value.
        detail = (
            str(error) if type(error) is TemplateError else "this doesn't suit the value that it is given"
        )
        raise BrokenTemplate(*where, detail) from None
    tidy = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.splitlines()))
    return Rendered(tidy.strip("\n") + "\n", "\n|\n".join(sandbox.shown))


class _Checker(NamedTuple):
    """Checks every branch, so that a mistake doesn't wait for the one applicant who meets it."""

    sandbox: _Sandbox
    sources: Mapping[str, str]
    name: str
    is_included: bool = False

    def check_file(self, values: Json) -> None:
        for node in self.sandbox.parse(self.sources[self.name], self.name).body:
            self._check(node, values)

    def _check(self, node: nodes.Node, scope: Json) -> None:
        if not isinstance(node, _ALLOWED):
            raise self._broken(node, "a template can only show values, and use `if`, `for` and `include`")
        if isinstance(node, nodes.Name | nodes.Getattr):
            self._value_of(node, scope)
        elif isinstance(node, nodes.For):
            self._check_loop(node, scope)
        elif isinstance(node, nodes.Include):
            self._check_include(node, scope)
        elif isinstance(node, nodes.TemplateData) and (brace := _HALF_A_TAG.search(node.data)):
            line = node.lineno + node.data.count("\n", 0, brace.start())
            raise BrokenTemplate(self.name, line, "a brace is on its own; write a value as {{ its.name }}")
        elif isinstance(node, nodes.Filter) and node.name not in FILTERS:
            raise self._broken(node, f"{node.name[:80]} is not a filter; there are {', '.join(FILTERS)}")
        else:
            for child in node.iter_child_nodes():
                self._check(child, scope)

    def _check_loop(self, loop: nodes.For, scope: Json) -> None:
        if "loop" in scope:
            raise self._broken(loop, "one `for` can't be inside another")
        if not isinstance(loop.target, nodes.Name) or not isinstance(self._value_of(loop.iter, scope), list):
            raise self._broken(loop, "`for` takes one name and a list, as in `for reason in reasons`")
        for child in loop.iter_child_nodes(exclude=("target", "iter")):
            self._check(child, scope | {loop.target.name: "", "loop": _LOOP})

    def _check_include(self, include: nodes.Include, scope: Json) -> None:
        if self.is_included or "loop" in scope:
            raise self._broken(include, "`include` can't be used in a `for`, or in a file that is included")
        wanted = include.template.value if isinstance(include.template, nodes.Const) else ""
        if wanted not in self.sources:
            raise self._broken(include, f"`include` takes one of {', '.join(self.sources)}, in quotes")
        self._replace(name=wanted, is_included=True).check_file(scope)

    def _value_of(self, node: nodes.Node, scope: Json) -> object:
        if isinstance(node, nodes.Name):
            section, name = scope, node.name
        elif isinstance(node, nodes.Getattr):
            holder = self._value_of(node.node, scope)
            section, name = holder if isinstance(holder, dict) else {}, node.attr
        else:
            raise self._broken(node, "this must be the name of a value")
        if name not in section:
            choices = f"there are {', '.join(section)}" if section else "what comes before it has no parts"
            raise self._broken(node, f"{name[:80]} is not a value; {suggestion(name, section) or choices}")
        return section[name]

    def _broken(self, node: nodes.Node, detail: str) -> BrokenTemplate:
        return BrokenTemplate(self.name, node.lineno or 1, detail)
