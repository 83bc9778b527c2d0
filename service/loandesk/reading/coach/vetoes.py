"""Code's half of compliance. Nothing that it vetoes reaches an applicant, whatever a model says."""

from collections.abc import Sequence
from typing import Literal

from loandesk.domain.values import Frozen
from loandesk.reading.chat_rules import chat_violation
from loandesk.reading.coach.advice import directs
from loandesk.reading.coach.material import Passage
from loandesk.reading.coach.names import Cited, names_asked_about, names_in
from loandesk.reading.coach.promises import promises
from loandesk.reading.sentences import sentences, split_sentences
from loandesk.reading.wording import spelled_out, visible

MAX_ANSWER_CHARACTERS = 3000
_MAX_NAMES_LISTED = 8


class Veto(Frozen):
    code: Literal["too_long", "uncited_name", "directive", "promise", "chat_rule", "invented_figure"]
    text: str  # for staff and for the rewrite; it may quote the draft


def vetoes(answer: str, sources: Sequence[Passage], question: str = "") -> list[Veto]:
    """The question is no source: a name is not made safe by the applicant having typed it."""
    if len(answer) > MAX_ANSWER_CHARACTERS:
        return [Veto(code="too_long", text=f"It is over {MAX_ANSWER_CHARACTERS:,} characters.")]
    cited = Cited("\n".join(f"{source.title}\n{source.text}\n{source.url or ''}" for source in sources))
    found = []
    uncited: dict[str, None] = {}
    for sentence in sentences(answer):
        names = names_in(sentence, cited)
        uncited |= dict.fromkeys(name.text for name in names if not name.cited)
        if directs(sentence, names_something=any(name.cited for name in names)):
            found.append(Veto(code="directive", text=f"It tells the person what to do or choose: {sentence}"))
        if promises(sentence):
            found.append(Veto(code="promise", text=f"It promises a result: {sentence}"))
    said = f" {spelled_out(visible(answer))} "
    repeated = (name for name in names_asked_about(question) if f" {name} " in said)
    uncited |= dict.fromkeys(name for name in repeated if not cited.has_word(name))
    if uncited:
        listed = ", ".join(list(uncited)[:_MAX_NAMES_LISTED])
        found.append(Veto(code="uncited_name", text=f"These may be names, and no source has them: {listed}"))
    if violation := chat_violation(answer):
        found.append(Veto(code="chat_rule", text=violation))
    return found


def allowed_paragraphs(passage: Passage) -> list[str]:
    """A lender's own article may give advice. It is quoted without the sentences that do."""
    paragraphs = map(split_sentences, passage.text.split("\n\n"))
    kept = (" ".join(said for said in paragraph if not vetoes(said, [passage])) for paragraph in paragraphs)
    return [paragraph for paragraph in kept if paragraph]
