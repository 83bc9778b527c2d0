"""Reads lender.yaml: who the lender is, and the statutory wording that it supplies."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator

from loandesk.domain.values import Frozen
from loandesk.domain.yaml_file import Problem, UnreadableYaml, load_yaml
from loandesk.notices.texts import Contact, Line, Paragraphs, Passage, one_line

Country = Literal["US", "IN"]

# "Suite #400" and "#12, MG Road" are addresses to people, and comments to YAML.
_NUMBER_SIGN = re.compile(r"(?<=\s)#(\s*\d|[A-Za-z](?![A-Za-z])).*")
_EmptySection = BeforeValidator(lambda given: {} if given is None else given)
_AnyCase = BeforeValidator(lambda given: given.upper() if isinstance(given, str) else given)


class GrievanceContact(Contact):
    email: Line = None


class Lender(Frozen):
    format: Literal["1"]
    country: Annotated[Country | None, _AnyCase] = None
    name: Line = None
    address: Passage = None
    phone: Line = None
    equal_credit_statement: Paragraphs = None
    agency: Annotated[Contact, _EmptySection] = Contact()
    credit_report_statement: Paragraphs = None
    bureau: Annotated[Contact, _EmptySection] = Contact()
    grievance: Annotated[GrievanceContact, _EmptySection] = GrievanceContact()


NO_LENDER = Lender(format="1")


def parse_lender(text: str) -> Lender:
    """Raises UnreadableYaml."""
    file = load_yaml(text)
    lender = file.read_as(Lender)
    sections = (dict(given).values() if isinstance(given, Contact) else [given] for _, given in lender)
    read = "\n".join(one_line(given) for section in sections for given in section if given)
    for number, line in enumerate(text.splitlines(), 1):
        found = None if line.lstrip().startswith("#") else _NUMBER_SIGN.search(line)
        if found and one_line(found[0]).rstrip("\"'”’") not in read:
            detail = "YAML drops a # and all that follows it; put the text in quotes, or remove the comment"
            raise UnreadableYaml(Problem(number, detail))
    return lender
