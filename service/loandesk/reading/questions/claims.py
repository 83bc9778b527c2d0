"""Reads what an answer to an underwriter's question claims about the review."""

import re
from collections.abc import Iterator, Sequence

from loandesk.domain.policy.limits import Outcome
from loandesk.reading.questions.figures import figures_in
from loandesk.reading.sentences import sentences
from loandesk.reading.tracing import untraced_figures
from loandesk.reading.wording import spelled_out
from loandesk.reading.wordlists import finder

Tiers = Sequence[tuple[str, Outcome]]  # how each tier came out in one run of the policy, best first

_CLAUSE_END = re.compile(r"[;:]|,(?![0-9])|\b(?:but|however|although|though|because|since|so|and|while)\b")
_BEST = finder(r"(?:best|top|highest|first)_(?:\w+_)?(?:tier|rate|category)")
_REACHES = finder(
    r"reach\w* meets? met qualif\w+ eligible pass(?:es|ed)? gets? moves? achiev\w+ attain\w* stays? remains? "
    r"(?:be|is|are|falls?|lands?|them|it)_(?:\w+_)?(?:in|into) miss(?:es)? fails? short satisf\w+"
)
_THE_POLICY = finder(r"policy qualif\w+ (?:in)?eligible approved approvable")
_A_RESULT = finder(r"yes no tiers? policy qualif\w+ (?:in)?eligible approv\w+ data")
_NEGATED = finder(r"not no never neither nor unable miss(?:es)? fails? short out_of ineligible")
_NO_CLAIM = finder(r"^(?:in_order_)?to (?:needs?|take|have)_(?:\w+_){0,12}to whether unless until")
_ONE_CONDITION = finder(r"conditions? requirements? thresholds? minimum limit reviewer panel underwriter")
_AS_IT_IS = finder(r"currently today at_present as_reviewed as_it_stands")
_NOW = re.compile(r"^(?!.*\bwould\b).*\bnow\b")  # either "today" or "after that change"
_DECIDED = re.compile(r"\b(?:was|has been|have been|were) (approved|denied|declined|rejected)\b")
_RECOMMENDS = finder(r"recommendation_(?:is|was)_(?:to_)?approv\w+ recommend(?:s|ed)?_(?:for_)?approv\w+")
_ASKS_YES_OR_NO = re.compile(r"\b(?:would|will|do|does|can|could) (?:they|he|she|it|the|this|name)\b(.*)")


def states_figure(answer: str, wanted: str) -> bool:
    return any(not untraced_figures([figure.text], wanted) for figure in figures_in(answer))


def states_an_assumption(answer: str) -> bool:
    return "assum" in spelled_out(answer)


def states_a_result(answer: str, tiers: Tiers) -> bool:
    words = spelled_out(answer)
    return any(spelled_out(name) in words for name, _ in tiers) or bool(_A_RESULT.search(words))


def claims_in(answer: str, findings: str, question: str) -> Iterator[str]:
    """What the answer asserts in words of its own. A yes or a no asserts what the question asked."""
    told = {spelled_out(sentence) for sentence in sentences(findings)}
    asked = _ASKS_YES_OR_NO.search(spelled_out(question))
    subject = spelled_out(_CLAUSE_END.split(asked[1])[0]) if asked else ""
    replies = {"yes": subject, "no": f"not {subject}"} if asked else {}
    for sentence in sentences(answer):
        if spelled_out(sentence) in told:
            continue
        reply = re.match(r"\W*(yes|no)\s*(?:[,.!:;—-]|$)", sentence, re.IGNORECASE)
        if reply and reply[1].lower() in replies:
            yield replies.pop(reply[1].lower())  # once, since it is as long as the question
        as_it_is = "currently " if _AS_IT_IS.search(sentence.lower().partition(",")[0]) else ""
        for clause in map(spelled_out, _CLAUSE_END.split(sentence.lower())):
            if not _NO_CLAIM.search(clause):
                yield clause if "would" in clause else as_it_is + clause


def fits_the_tiers(clause: str, now: Tiers, found: Sequence[Tiers]) -> bool:
    """Whether a claim is true. Its words say if it is about the review as it is, or about what was found."""
    meant = [now] if _AS_IT_IS.search(clause) else [*found, now] if _NOW.search(clause) else found
    return any(_holds(clause, tiers) for tiers in meant)


def _holds(clause: str, tiers: Tiers) -> bool:
    """True as well when the clause says nothing of how the policy came out."""
    reached = next((name for name, outcome in tiers if outcome == "met"), None)
    named = {name: outcome for name, outcome in tiers if f" {spelled_out(name)} " in f" {clause} "}
    if _BEST.search(clause):
        named |= dict(tiers[:1])
    denied = bool(_NEGATED.search(clause))
    if _ONE_CONDITION.search(clause):
        return True
    if named and _REACHES.search(clause):
        if denied:
            return any(outcome != "met" for outcome in named.values())
        return reached in named and all(outcome == "met" for outcome in named.values())
    about_policy = _THE_POLICY.search(clause) and (_REACHES.search(clause) or "would" in clause.split())
    return not about_policy or denied == (reached is None)


def recommends_approval(clause: str) -> bool:
    return _may_state_an_outcome(clause) and bool(_RECOMMENDS.search(clause))


def decision_claimed(clause: str) -> str | None:
    """The decision that it says was made: `approved`, `denied` or None."""
    if _may_state_an_outcome(clause) and (said := _DECIDED.search(clause)):
        return "approved" if said[1] == "approved" else "denied"
    return None


def _may_state_an_outcome(clause: str) -> bool:
    return not (_NEGATED.search(clause) or _ONE_CONDITION.search(clause))
