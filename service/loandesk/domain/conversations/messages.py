"""What a person sends to any of the conversations."""

from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from loandesk.domain.values import Frozen, Storable

MAX_MESSAGE_CHARACTERS = 4000


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


class NewMessage(Frozen):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "How is a monthly payment worked out?"}]}
    )

    text: Annotated[
        str,
        StringConstraints(strict=True, min_length=1, max_length=MAX_MESSAGE_CHARACTERS),
        Storable,
        AfterValidator(_not_blank),
        Field(description="The person's own words. Not blank."),
    ]
