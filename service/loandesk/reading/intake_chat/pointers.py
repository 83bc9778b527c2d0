"""A model's only way to a field is to point at the person's words, which code then reads."""

import re

from loandesk.reading.intake_chat.choices import CHOICES, read_choice
from loandesk.reading.intake_chat.fields import FIELDS
from loandesk.reading.intake_chat.figures import find_figures
from loandesk.reading.intake_chat.names import NAMES, name_from
from loandesk.reading.intake_chat.placing import Placed, fits
from loandesk.reading.intake_chat.reader import Findings
from loandesk.reading.intake_chat.text import Message
from loandesk.reading.sentences import Span

_LONGEST_PLAIN_ANSWER = 6  # words


def follow(found: Findings, field: str, words: str) -> str:
    """Adds to the findings if the words bear the model out. Gives the verdict, for the record.

    A pointer fills a gap. It never overrules the words that the person put beside a figure.
    """
    quote = Message(words[:400])
    if field not in FIELDS or not quote.lower.strip(" ."):
        return "no such field, or no words"
    if field in found.words or any(one.target == field for one in found.placed):
        return "already read by code"
    if field in found.answers.values and not found.text.corrects:
        return "already answered, and the message corrects nothing"
    start = found.text.lower.find(quote.lower.rstrip("."))
    span = Span(start, start + len(quote.lower.rstrip("."))) if start >= 0 else None
    if field not in (*NAMES, *CHOICES):
        return _follow_to_figure(found, field, quote, span)
    if span is None:
        return "not in the message"
    if kinds := _words_at(found, field, span):
        found.words[field] = kinds
        return "accepted"
    return "not a value of that field"


def _words_at(found: Findings, field: str, span: Span) -> list[str]:
    text = found.text
    if field in CHOICES:
        return read_choice(field, text, found.answers, within=span)
    is_whole = not any(
        edge.isalnum() for edge in text.lower[span.start - 1 : span.start] + text.lower[span.end :][:1]
    )
    is_asked = found.answers.asked == field
    name = name_from(field, text, span.start, needs_capitals=not is_asked, limit=span.end)
    # Any word has a capital at the start of a sentence.
    is_opening = " " not in text[span] and not re.search(r"[\w,] $", text.lower[: span.start])
    if not is_whole or name != span or text.is_not_theirs(span) or (is_opening and not is_asked):
        return []
    span = _whole_name(field, text, span)
    typed = text.typed[span.start : span.end]
    others = [str(value) for value in found.answers.values.values()]
    others += [value for values in found.words.values() for value in values]
    is_taken = any(typed.lower() in other.lower() or other.lower() in typed.lower() for other in others)
    return [] if is_taken or any(span.overlaps(one.figure.span) for one in found.placed) else [typed]


def _whole_name(field: str, text: Message, part: Span) -> Span:
    """A small model points at "Maria" and at "Lopez", one at a time."""
    earlier = re.search(r"(?<=[\w,] )(?:[A-Z][\w'-]+ ){1,3}$", text.typed[: part.start])
    for start in (earlier.start() if earlier else part.start, part.start):
        whole = name_from(field, text, start, needs_capitals=True)
        if whole and whole.end >= part.end:
            return whole
    return part


def _follow_to_figure(found: Findings, field: str, quote: Message, span: Span | None) -> str:
    quoted = {(figure.low, figure.years) for figure in find_figures(quote)}

    def is_meant(one: Placed) -> bool:
        """The figure is read whole, so "45" can't be had from "45 lakh". A model may also give 4500000."""
        return one.figure.span.overlaps(span) if span else (one.figure.low, one.figure.years) in quoted

    meant = [at for at, one in enumerate(found.placed) if is_meant(one)]
    if not meant:
        return "not in the message"
    fitting = [at for at in meant if fits(found.placed[at].figure, field)]
    if len(fitting) != 1:
        return "not one figure of that field's kind"
    one = found.placed[fitting[0]]
    if one.target is None:
        found.placed[fitting[0]] = one._replace(target=field)
        return "accepted"
    if one.is_guess and one.target in FIELDS and found.text.word_count > _LONGEST_PLAIN_ANSWER:
        found.placed[fitting[0]] = one._replace(target=None)
        return "code took it for another field, so neither is recorded"
    return "the message says that it is something else"
