"""The form for a notice's details, to and from what the API takes."""

from collections.abc import Mapping

from pydantic import ValidationError

from loandesk.domain.errors import FieldError, Invalid
from loandesk.notices.details import CreditReport, NoticeDetails
from loandesk.notices.texts import Contact
from loandesk.web.problems import invalid_fields

_USED = {"yes": True, "no": False}
# An error about a whole section goes beside its first input.
_INPUT_FOR = {"bureau": "bureau_name", "score_range": "score_range_low"}


def typed_from(details: NoticeDetails) -> dict[str, str]:
    report = details.credit_report or CreditReport()
    shown = {
        "country": details.country,
        "borrower": details.borrower,
        "applicant_address": details.applicant_address,
        "other_reason": details.other_reason,
        "used": next((word for word, used in _USED.items() if used is report.used), None),
        **{f"bureau_{name}": given for name, given in report.bureau or Contact()},
        "score": report.score,
        "score_date": report.score_date,
        "score_range_low": report.score_range and report.score_range.low,
        "score_range_high": report.score_range and report.score_range.high,
        "key_factors": "\n".join(report.key_factors),
    }
    return {name: "" if value is None else str(value) for name, value in shown.items()}


def typed_in(form: Mapping[str, object]) -> dict[str, str]:
    return {name: str(form.get(name, "")).replace("\r\n", "\n") for name in typed_from(NoticeDetails())}


def details_from(typed: Mapping[str, str]) -> NoticeDetails:
    """Raises Invalid, with each error under the name of its input."""
    bureau = {name: typed[f"bureau_{name}"] for name in Contact.model_fields}
    ends = {end: _number(text) for end in ("low", "high") if (text := typed[f"score_range_{end}"].strip())}
    report = {
        "used": _USED.get(typed["used"]),
        "bureau": bureau if "".join(bureau.values()).strip() else None,
        "score": _number(typed["score"].strip()),
        "score_date": typed["score_date"].strip() or None,
        "score_range": ends or None,
        "key_factors": typed["key_factors"].strip().splitlines() or None,
    }
    given = {name: typed[name] for name in ("applicant_address", "other_reason")}
    chosen = {"country": typed["country"] or None, "borrower": _number(typed["borrower"])}
    is_empty = all(value is None for value in report.values())
    try:
        return NoticeDetails.model_validate(given | chosen | {"credit_report": None if is_empty else report})
    except ValidationError as error:
        errors = [FieldError(_input_at(at), detail) for at, detail in invalid_fields(error.errors()).errors]
        raise Invalid("invalid_request", "The details are not saved. Mend what is marked.", errors) from None


def _number(text: str) -> int | str | None:
    """What is no number stays text, for the model to refuse."""
    return int(text) if text.isdecimal() and len(text) < 10 else text or None


def _input_at(pointer: str) -> str:
    name = "_".join(
        part for part in pointer.removeprefix("/credit_report").split("/")[1:] if not part.isdigit()
    )
    return "/" + _INPUT_FOR.get(name, name)
