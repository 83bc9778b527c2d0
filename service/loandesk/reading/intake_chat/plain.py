"""Reads a message without a model, if all of it is plain: a direct answer, or values with their labels.

One word that is not accounted for could change the meaning of the rest, so then nothing is read.
"""

import re
from collections.abc import Iterator
from functools import cache

from loandesk.domain.conversations.intake.readings import MessageReading, Unrecorded
from loandesk.domain.conversations.intake.topics import EXPLANATION, field_of, is_for_property
from loandesk.reading.intake_chat.figures import FIGURE, figures_in
from loandesk.reading.intake_chat.names import NAME, is_a_name
from loandesk.reading.intake_chat.statements import WORDED, Setting, Statement, reading_of
from loandesk.reading.intake_chat.values import EMPLOYMENT_TYPES, LOAN_TYPES, RECURRING
from loandesk.reading.normal_forms import normalized

NOT_UNDERSTOOD = MessageReading(unrecorded=(Unrecorded(why="not_understood"),))
LONGEST_PLAIN = 1000  # characters

_LOAN = "|".join([*sorted(LOAN_TYPES, reverse=True), "house", "housing", "car", "vehicle", "student"])
_KINDS = {
    "loan_type": rf"(?:{_LOAN})(?: loan)?|mortgage",
    "employment_type": "|".join(EMPLOYMENT_TYPES).replace("-", "[- ]"),
    "property_type": "flat|apartment|condo|townhouse|villa|bungalow|duplex|plot|single[- ]family(?: home)?"
    "|(?:independent |detached |semi-detached |terraced )?house",
}
_LABELS = {
    "name": "(?:full )?name",
    "loan_type": "loan type",
    "requested_amount": "(?:loan )?amount",
    "term_months": "(?:loan )?term",
    "annual_income": "(?:gross )?(?:(?:annual|yearly|monthly) )?(?:gross )?(?:income|salary)",
    "monthly_debt": "(?:total )?(?:monthly debts?(?: payments?)?|emis|debts?(?=[^,;]{1,40}month))",
    "employment_type": "employment(?: type)?",
    "employer": "employer",
    "stable_income_years": "years of income|stable income",
    "credit_score": "(?:credit |cibil |fico )?score|cibil|fico",
    "property_value": "property (?:value|price)|purchase price",
    "property_type": "property type",
    "down_payment": "down payment",
}
_I_AM = "i(?: a|')?m"
_WANT = "i(?: need| want|(?: would|'d) like)"
_TERM = "(?:,? (?:over|for) {term_months})?"
_IS = "(?:(?: is| are| of| to| should be)? | ?[:=] ?| - )"
_NAMES_A_LOAN = "(?=[a-z ]{0,20}(?:loan|mortgage))"
_LABELLED = (
    *(rf"(?:(?:change|set|make) )?(?:my |the )?(?:{label}){_IS}{{{key}}}" for key, label in _LABELS.items()),
    rf"{_WANT} an? {_NAMES_A_LOAN}{{loan_type}}(?: (?:of|for) {{requested_amount}})?{_TERM}",
    rf"{_WANT} (?:to borrow|a loan of) {{requested_amount}}{_TERM}",
    "i (?:earn|make) {annual_income}",
    "(?:i )?pay {monthly_debt} (?:in|on) (?:emis|debts|loans)",
    "(?:i have )?(?P<monthly_debt>no) (?:debts?|emis|loans)",
    rf"{_I_AM} {{employment_type}}(?: at {{employer}})?",
    rf"{_I_AM} (?=\S+ \S){{name}}",
    "i work (?:at|for) {employer}",
    "{stable_income_years} there",
    "it(?: i|')s an? {property_type}(?: worth {property_value})?",
)
# Another loan is a debt only in answer to the question about debts.
_A_DEBT = rf"(?:just |only )?(?:an? |my )?(?:(?:{_LOAN}) loan|credit card)(?: is| of|[,:])? {{value}}"
_DIRECT = "(?:it(?: i|')s )?{value}"
_NOTHING = r"(?P<value>none|nope|no|nil|nothing)"
_UNKNOWN = r"(?:i )?(?:do not|don'?t) know|(?:i'?m )?not sure|no idea|skip"
_POLITE = re.compile(r"(?:(?:hi|hello|hey|ok|okay|thanks|thank you|please|only)\b[ ,.!;]*)*+", re.IGNORECASE)
_BETWEEN = re.compile(r"[ ,.!;]*(?:(?:and|actually|sorry)\b[ ,]*)*+", re.IGNORECASE)
_ABOUT = "(?:about |around |roughly )?"
_GROSS = "(?: gross| before tax)?"


def read_plainly(message: str, setting: Setting) -> MessageReading | None:
    """None unless every word is accounted for."""
    answers = setting.answers
    statements = _statements(message, setting) if len(message) <= LONGEST_PLAIN else None
    is_a_correction = statements and all(one.key in answers.answered for one in statements)
    if answers.asked == EXPLANATION and not is_a_correction:
        return MessageReading(values={EXPLANATION: message.strip()})
    return reading_of(statements, setting) if statements else None


def read_value(key: str, text: str, setting: Setting) -> MessageReading:
    """For what is typed into one detail's own box."""
    topic = setting.answers.topics[key]
    if topic.unit in WORDED:
        return reading_of([Statement(key, text.strip())], setting)
    found = _phrase(f"(?:{_NOTHING.replace('value', 'none')}|{{value}})", key, topic.unit).fullmatch(
        tidy(text)
    )
    return reading_of(
        [_statement(key, found["value"] or "no", "") if found else Statement(key, text)], setting
    )


def labelled_name(message: str) -> str | None:
    """So that it can be kept from a model, even in a message that is not plain."""
    found = _phrase(rf"\b(?:my (?:full )?name is|{_I_AM}(?= \S+ \S)) {{name}}").search(tidy(message))
    return found["name"] if found and is_a_name(found["name"]) else None


def tidy(message: str) -> str:
    lines = normalized("NFC", message).replace("’", "'").splitlines()
    return "; ".join(" ".join(line.split()) for line in lines if line.strip())


def _statements(message: str, setting: Setting) -> list[Statement] | None:
    text = tidy(message)
    statements: list[Statement] = []
    at = _after(_POLITE, text, 0)
    is_first = True
    while at < len(text):
        start = _after(_BETWEEN, text, at)
        # "Sorry, 50 lakh" corrects something, and is no answer to the question.
        phrases = list(_phrases_at(text, start, setting, may_be_direct=is_first and start == at))
        if not phrases:
            return statements if _after(_POLITE, text, start) == len(text) else None
        at, found = max(phrases, key=lambda phrase: phrase[0])
        statements += found
        is_first = False
    return statements if len({one.key for one in statements}) == len(statements) else None


def _after(skipped: re.Pattern[str], text: str, at: int) -> int:
    found = skipped.match(text, at)
    return found.end() if found else at


def _phrases_at(
    text: str, at: int, setting: Setting, may_be_direct: bool
) -> Iterator[tuple[int, list[Statement]]]:
    """Each with its end. Of two that end together, the first counts."""
    answers = setting.answers
    for template in _LABELLED:
        if found := _phrase(template).match(text, at):
            said = [_statement(key, words, found[0]) for key, words in found.groupdict().items() if words]
            is_of_a_home = is_for_property(answers.values) or all(one.key != "property_type" for one in said)
            if is_of_a_home and all(_fits(one, setting) for one in said):
                yield found.end(), said
    key = answers.asked
    if not may_be_direct or key is None or key == EXPLANATION:
        return
    if found := _phrase(f"(?:{_UNKNOWN})").match(text, at):
        yield found.end(), [Statement(key, change="unknown")]
    is_debt = field_of(key) == "monthly_debt"
    for template in (_DIRECT, *([_NOTHING, _A_DEBT] if is_debt else [])):
        if found := _phrase(template, key, answers.topics[key].unit).match(text, at):
            one = _statement(key, found["value"], "")
            may_be_a_balance = template == _A_DEBT and not (one.figure and one.figure.unit)
            is_alone = _after(_POLITE, text, _after(_BETWEEN, text, found.end())) == len(text)
            if not may_be_a_balance and (is_alone or template != _NOTHING) and _fits(one, setting):
                yield found.end(), [one]


@cache
def _phrase(template: str, asked: str = "", unit: str = "") -> re.Pattern[str]:
    """`{value}` in the template stands for that of the topic asked, and a field's name for its own."""

    def value(place: re.Match[str]) -> str:
        name, field = place[1], field_of(asked) if place[1] == "value" else place[1]
        if field in _KINDS:
            return rf"(?:an? )?(?P<{name}>{_KINDS[field]})"
        if field in ("name", "employer") or unit in WORDED:
            return rf"(?P<{name}>{NAME})"
        opening = "(?:over |for )?" if field == "term_months" else ""
        return rf"{opening}{_ABOUT}(?P<{name}>(?:(?:less than|under|<) ?)?(?a:{FIGURE})){_GROSS}"

    return re.compile(re.sub(r"\{([a-z_]+)\}", value, template) + "(?=[ ;!]|[,.](?![0-9])|$)", re.IGNORECASE)


def _statement(key: str, words: str, phrase: str) -> Statement:
    is_nothing = field_of(key) in RECURRING and re.fullmatch(_NOTHING, words, re.IGNORECASE)
    figure = next(iter(figures_in("0" if is_nothing else words)), None)
    words = words.lower() if key in _KINDS else words
    if figure and figure.unit is None and key == "annual_income" and "monthly" in phrase.lower():
        figure = figure._replace(unit="a_month", text=f"{figure.text} a month")
    return Statement(key, words, figure, is_under=words.lower().startswith(("less than", "under", "<")))


def _fits(one: Statement, setting: Setting) -> bool:
    """Whether the field takes such a value. "5 years" is no income, so it answers something else."""
    field = field_of(one.key)
    if field in ("name", "employer"):
        return is_a_name(one.words, of_a_business=field == "employer")
    if one.is_under and setting.answers.topics[one.key].unit != "years":
        return False
    why = {each.why for each in reading_of([one], setting).unrecorded}
    return not why & {"unreadable", "hours"}
