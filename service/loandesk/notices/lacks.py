"""What keeps a notice a draft: values that nobody has given, and values that its template leaves out."""

import re
from collections.abc import Iterator
from copy import deepcopy
from functools import reduce
from typing import NamedTuple

from loandesk.domain.values import Json, now
from loandesk.notices.lender import Country
from loandesk.notices.matter import Matter
from loandesk.notices.sandbox import Rendered
from loandesk.notices.texts import one_line

_IN_FILE = "Give `{}` in lender.yaml."
_IN_DETAILS = "Give it in the notice's details."
_FOR_BUREAU = "Give it in the notice's details, or give a default `bureau` in lender.yaml."
_NO_REPORT = (
    "The credit report's details are missing. Give the score with its date, its range and its key factors "
    "in the notice's details, or say there that no credit report was used."
)


class Part(NamedTuple):
    """Something that a notice must say, if it is known. With a `remedy`, it must also be known."""

    path: str  # of its value
    title: str
    remedy: str | None = None
    is_fixed: bool = False  # the same in every notice, so that a template may spell it out


def _of_lender(path: str, title: str) -> Part:
    return Part(path, title, _IN_FILE.format(path.removeprefix("lender.")), is_fixed=True)


def parts_of(matter: Matter, country: Country, values: Json) -> Iterator[Part]:
    yield _of_lender("lender.name", "the lender's name")
    yield _of_lender("lender.address", "the lender's address")
    if country == "IN":
        yield _of_lender("grievance.name", "the grievance contact's name")
        ways = [way for way in ("phone", "email", "address") if values["grievance"][way]]
        remedy = "Give `grievance.phone`, `grievance.email` or `grievance.address` in lender.yaml."
        yield Part(f"grievance.{[*ways, 'phone'][0]}", "a way to reach the grievance contact", remedy, True)
    if matter.kind == "incomplete":
        yield Part("needed", "what is needed")
        yield Part("respond_by", "the day to respond by")
        return
    yield Part("reasons", "the reasons")
    if matter.kind == "counteroffer":
        yield Part("terms.amount", "the amount offered")
        yield Part("terms.interest_rate", "the interest rate offered")
        yield Part("terms.term", "the term offered")
        yield Part("conditions", "the offer's conditions")
    if country == "US":
        yield _of_lender("equal_credit_statement", "the statutory equal-credit paragraph")
        yield _of_lender("agency.name", "the supervising agency's name")
        yield _of_lender("agency.address", "the supervising agency's address")
        yield from _parts_of_report(matter, values["credit_report"]["used"])


def _parts_of_report(matter: Matter, is_used: bool) -> Iterator[Part]:
    if is_used:
        yield _of_lender("credit_report_statement", "the statutory credit-report wording")
        for name in ("name", "address", "phone"):
            yield Part(f"credit_report.bureau.{name}", f"the credit bureau's {name}", _FOR_BUREAU, True)
    has_score = is_used and matter.rests_on_a_score
    if has_score:
        yield Part("credit_report.score", "the credit score", _IN_DETAILS)
        yield Part("credit_report.score_date", "the date of the score", _IN_DETAILS)
        yield Part("credit_report.score_range", "the range of scores", _IN_DETAILS)
    if has_score or matter.is_for_low_score:
        why = "A low score alone is not a specific reason. " * matter.is_for_low_score
        yield Part("credit_report.key_factors", "the list of the score's key factors", why + _IN_DETAILS)


def not_given(parts: list[Part], values: Json) -> list[str]:
    empty = [part for part in parts if part.remedy and not _texts_at(part.path, values)]
    of_score = [part for part in empty if part.remedy and part.remedy.endswith(_IN_DETAILS)]
    if len(of_score) == 4:  # nobody has begun, and perhaps no report was used
        return [*not_given([part for part in empty if part not in of_score], values), _NO_REPORT]
    return [f"{part.title[0].upper()}{part.title[1:]} is missing. {part.remedy}" for part in empty]


def with_gaps_marked(parts: list[Part], values: Json) -> Json:
    """Shows in the draft where each missing value belongs."""
    marked = deepcopy(values)
    for part in parts:
        *sections, name = part.path.split(".")
        section = reduce(dict.__getitem__, sections, marked)
        if part.remedy and not section[name]:
            section[name] = [f"[{part.title}]"] if section[name] == [] else f"[{part.title}]"
    return marked


def left_out(parts: list[Part], values: Json, template: str, rendered: Rendered) -> list[str]:
    """A reason must be filled in, not merely appear: a form that lists every reason gives none."""
    return [
        f"The template {template} leaves out {part.title}. It must show `{part.path}`."
        for part in parts
        if not all(
            _says(rendered.text if part.is_fixed else rendered.filled_in, text)
            for text in _texts_at(part.path, values)
        )
    ]


def of_decision(matter: Matter) -> Iterator[str]:
    if "other" in matter.reason_labels and not matter.details.other_reason:
        yield (
            "The words for the reason `other` are missing, so the decision's internal note stands in. "
            "Give them in the notice's details."
        )
    score, reviewed = matter.report.score, matter.addressee.scores
    if (
        matter.kind != "incomplete"
        and score is not None
        and reviewed
        and not reviewed[0] <= score <= reviewed[1]
    ):
        yield (
            "The score differs from the one that was reviewed for this borrower. Give their own score, "
            "or correct the record and review it again."
        )
    if matter.respond_by and matter.respond_by < now().date():
        yield "The day to respond by has passed. Change the decision to give a later one."


def _texts_at(path: str, values: Json) -> list[str]:
    found: object = reduce(dict.__getitem__, path.split("."), values)
    return [str(text) for text in (found if isinstance(found, list) else [found]) if text]


def _says(text: str, wanted: str) -> bool:
    """In any case and spacing, but not as a part of a longer number."""
    whole = rf"(?<!\d)(?<!\d[.,]){re.escape(one_line(wanted).casefold())}(?![.,]?\d)"
    return bool(re.search(whole, one_line(text).casefold()))
