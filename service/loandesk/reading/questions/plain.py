"""Reads a question with no model. Every word must belong to a phrase here, or the question is not read."""

import re
from collections.abc import Iterator, Mapping, Sequence

from loandesk.domain.application.declaration import Declaration
from loandesk.domain.conversations.asks import NEEDED, Ask, Change
from loandesk.reading.questions.figures import QuestionFigure, figures_in
from loandesk.reading.wording import spelled_out, visible

MAX_CHARACTERS = 400  # nothing longer is plain

_FIGURE = r"qq[0-9]+"  # stands in for a figure while the words are matched
_WHAT_IS = r"(?:(?:what (?:is|are|was|were|would be)|show(?: me)?|list) )?(?:the |their )?"
_THEY = r"(?:they|it|this|the (?:applicant|application|case|loan))"
_RATIO = r"(?:dti|foir|ltv|debt to income|loan to value|loan to income)(?: ratio)?"
_LARGEST_LOAN = NEEDED + "requested_amount"
_OPENINGS: tuple[tuple[str, str], ...] = (
    ("payment", rf"{_WHAT_IS}(?:(?:monthly )?(?:payment|emi|instal?lment)|total interest)"),
    ("ratios", rf"{_WHAT_IS}(?:ratios|{_RATIO})"),
    (
        "what_if",
        rf"(?:would|do|does) {_THEY} (?:still )?(?:qualify|pass|meet the policy|reach the best tier)",
    ),
    ("what_if", "what(?= if )"),
    (_LARGEST_LOAN, rf"how much (?:can|could) {_THEY} (?:afford|borrow)"),
    ("better_tier", "what would it take to (?:qualify|reach the best tier)"),
    ("policy_rules", "what does the policy (?:require|say)"),
    ("result", rf"{_WHAT_IS}(?:result|recommendation|reasons)|why this recommendation"),
    ("result", rf"why (?:was|is) {_THEY} flagged"),
    ("missing", "what (?:(?:information|data) )?is missing|is anything missing"),
    ("outputs", rf"{_WHAT_IS}(?:outputs|stipulations)"),
    ("panel", "what did the (?:panel|reviewers) say"),
    ("decisions", rf"{_WHAT_IS}decision|has {_THEY} been decided"),
    ("notes", rf"{_WHAT_IS}notes|what do the notes say"),
    ("steps", "what did the agents say"),
)
_TAKE_FIGURES = ("payment", "ratios", "what_if", _LARGEST_LOAN)
_BETWEEN_CLAUSES = re.compile(r"[?;]|,? and (?=(?:what|would|why|how) )")
_UNREAD_SIGNS = re.compile(r"[^\w\s,.'’:=-]|(?<![a-z])-")  # "+", "<" or a dash would change the meaning
_LEAD = r"(?:and )?(?:(?:with|if|at|and) )?(?:an? |the |their )?"


def read_plainly(question: str, facts: Mapping[str, Declaration]) -> list[Ask]:
    """Empty unless all of it is understood, since one clause can change what another means."""
    text = " ".join(visible(question).lower().split())
    if len(text) > MAX_CHARACTERS:
        return []
    labels = dict(_labels(facts))
    clauses = [each.strip() for each in _BETWEEN_CLAUSES.split(text) if each.strip(" .")]
    asks = [ask for clause in clauses if (ask := _read_clause(clause, labels, facts))]
    return asks if len(asks) == len(clauses) else []


def _labels(facts: Mapping[str, Declaration]) -> Iterator[tuple[str, str]]:
    """The lender's own come last, and so win. "Tenure" may be the term or the years in a job."""
    yield from (("rate", "interest_rate"), ("loan term", "term_months"), ("cibil score", "credit_score"))
    for name, declared in facts.items():
        for words in (name.rpartition(".")[2], declared.label, *declared.also_called):
            if words != "tenure" and declared.unit not in ("choice", "yes_no"):
                yield spelled_out(words), name


def _read_clause(clause: str, labels: Mapping[str, str], facts: Mapping[str, Declaration]) -> Ask | None:
    figures, marked = figures_in(clause), clause
    for place, figure in reversed(list(enumerate(figures))):
        marked = f"{marked[: figure.start]} qq{place} {marked[figure.end :]}"
    if "qq" in clause or _UNREAD_SIGNS.search(marked) or any(each.value < 0 for each in figures):
        return None
    words = spelled_out(marked)
    asked = re.fullmatch("what (?:is|are) (?:the|their) (.+)", words)
    if asked and asked[1] in labels and not facts[labels[asked[1]]].formula:
        return Ask(quote=clause, wants="facts")
    for topic, opening in _OPENINGS:
        if found := re.match(rf"(?:{opening})\b", words):
            changes = _changes(words[found.end() :].strip(), figures, labels, facts)
            if changes is not None and (topic in _TAKE_FIGURES or not changes):
                return Ask(quote=clause, changes=changes, wants=topic)
    return None


def _changes(
    words: str, figures: Sequence[QuestionFigure], labels: Mapping[str, str], facts: Mapping[str, Declaration]
) -> list[Change] | None:
    label = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    phrase = re.compile(
        rf"(?:{_LEAD}(?P<label>{label})(?: (?:of|at|is|are|was|were))?|(?:and )?(?P<sign>at|over))"
        rf" (?P<figure>{_FIGURE})(?: |$)"
    )
    changes: dict[str, Change] = {}
    while words:
        if not (found := phrase.match(words)):
            return None
        figure = figures[int(found["figure"][2:])]
        unlabelled = {("at", "percent"): "interest_rate", ("over", "months"): "term_months"}
        name = (
            labels[found["label"]] if found["label"] else unlabelled.get((found["sign"], figure.measure), "")
        )
        if name not in facts or name in changes or not _is_plain(name, facts[name], found["label"], figure):
            return None
        changes[name] = Change(quote=figure.text, fact=name, figure=figure.text)
        words = words[found.end() :]
    return list(changes.values())


def _is_plain(name: str, declared: Declaration, label: str | None, figure: QuestionFigure) -> bool:
    """Whether the figure leaves no doubt of its unit or its period."""
    if declared.unit in ("months", "years"):
        return figure.measure == "months"
    if declared.unit == "percent":
        return figure.measure == "percent"
    if name == "annual_income":
        return figure.measure != "percent" and (bool(figure.per) or label != "income")
    return figure.measure != "percent" and (not figure.per or name.startswith("monthly_"))
