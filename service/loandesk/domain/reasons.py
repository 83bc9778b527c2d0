"""Why an application falls short, in codes modelled on US Regulation B's sample form."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import StringConstraints, WithJsonSchema

from loandesk.domain.values import Frozen

ReasonCode = Literal[
    "application_incomplete",
    "length_of_employment",
    "irregular_employment",
    "unable_to_verify_employment",
    "unable_to_verify_income",
    "insufficient_income",
    "excessive_obligations",
    "no_credit_file",
    "limited_credit_experience",
    "delinquent_obligations",
    "insufficient_collateral",
    "credit_score_below_minimum",
    "amount_above_limit",
    "inconsistent_information",
    "other",
]

REASON_CODE = "[a-z][a-z0-9_]{0,63}"
# One of those, or one that the policy declares under `reasons`.
AnyReasonCode = Annotated[
    str,
    StringConstraints(pattern=f"^{REASON_CODE}$"),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string", "enum": list(get_args(ReasonCode))},
                {"type": "string", "pattern": f"^{REASON_CODE}$", "description": "One of the policy's own."},
            ]
        }
    ),
]

# A concern that only a model raised is shown, but can never be a reason for denial.
ConcernCode = ReasonCode | Literal["model_concern"]

REASON_LABELS: Mapping[ReasonCode, str] = {
    "application_incomplete": "The application is incomplete",
    "length_of_employment": "Length of employment",
    "irregular_employment": "Temporary or irregular employment",
    "unable_to_verify_employment": "Employment could not be verified",
    "unable_to_verify_income": "Income could not be verified",
    "insufficient_income": "Income is too low for the amount",
    "excessive_obligations": "Obligations are too high for the income",
    "no_credit_file": "No credit file",
    "limited_credit_experience": "Limited credit experience",
    "delinquent_obligations": "Past or present delinquency",
    "insufficient_collateral": "The collateral is not enough",
    "credit_score_below_minimum": "The credit score is below the minimum",
    "amount_above_limit": "The amount is above the limit",
    "inconsistent_information": "The information is inconsistent",
    "other": "Another reason, given in the note",
}


class Reason(Frozen):
    code: AnyReasonCode | Literal["model_concern"]
    text: str
