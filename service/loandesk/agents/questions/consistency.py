"""Catches an answer that strays from what the tools found."""

import re
from collections.abc import Iterator, Sequence

from loandesk.agents.attempts import Fault
from loandesk.agents.quality import check_figures
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.policy_analyst import standing_of
from loandesk.agents.questions.tools import Finding, Standing
from loandesk.reading.questions.figures import figures_in
from loandesk.reading.wording import sentences, spelled_out
from loandesk.reading.wordlists import finder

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


def check_answer(answer: str, findings: Sequence[Finding], question: str, case: ReviewedCase) -> None:
    found = "\n".join(finding.text for finding in findings)
    check_figures([answer], f"{found}\n{question}\n{case.judged.view.lines()}")
    for finding in findings:
        _check_reports(answer, finding)
    now = standing_of(case.judged.evaluation, what_if=False)
    runs = [finding.standing for finding in findings if finding.standing] or [now]
    told = {spelled_out(sentence) for sentence in sentences(found)}
    for clause in _clauses(answer, told, question):
        _check_outcome(clause, case)
        meant = [now] if _AS_IT_IS.search(clause) else [*runs, now] if _NOW.search(clause) else runs
        if not any(_holds(clause, run) for run in meant):
            raise Fault(
                "It contradicted the policy result that was found. Repeat that result as it is given."
            )


def _check_reports(answer: str, finding: Finding) -> None:
    words = spelled_out(answer)
    if finding.key_figure and not _states(answer, finding.key_figure):
        raise Fault(f"It left out the figure that was found ({finding.key_figure}).")
    if finding.key_figure and "assumed" in finding.text and "assum" not in words:
        raise Fault("It left out what was assumed.")
    if finding.standing and finding.standing.what_if:
        names_a_tier = any(spelled_out(name) in words for name, _ in finding.standing.tiers)
        if not names_a_tier and not _A_RESULT.search(words):
            raise Fault("It left out the policy result that was found.")


def _states(answer: str, wanted: str) -> bool:
    for figure in figures_in(answer):
        try:
            check_figures([figure.text], wanted)
        except Fault:
            continue
        return True
    return False


def _clauses(answer: str, told: set[str], question: str) -> Iterator[str]:
    """What the answer asserts in words of its own. A yes or a no asserts what the question asked."""
    asked = _ASKS_YES_OR_NO.search(spelled_out(question))
    for sentence in sentences(answer):
        if spelled_out(sentence) in told:
            continue
        if asked and (reply := re.match(r"\W*(yes|no)\s*(?:[,.!:;—-]|$)", sentence, re.IGNORECASE)):
            subject = spelled_out(_CLAUSE_END.split(asked[1])[0])
            yield subject if reply[1].lower() == "yes" else f"not {subject}"
        as_it_is = "currently " if _AS_IT_IS.search(sentence.lower().partition(",")[0]) else ""
        for clause in map(spelled_out, _CLAUSE_END.split(sentence.lower())):
            if not _NO_CLAIM.search(clause):
                yield clause if "would" in clause else as_it_is + clause


def _holds(clause: str, run: Standing) -> bool:
    """True as well when the clause says nothing of how the policy came out."""
    reached = next((name for name, outcome in run.tiers if outcome == "met"), None)
    named = {name: outcome for name, outcome in run.tiers if f" {spelled_out(name)} " in f" {clause} "}
    if _BEST.search(clause):
        named |= dict(run.tiers[:1])
    denied = bool(_NEGATED.search(clause))
    if _ONE_CONDITION.search(clause):
        return True
    if named and _REACHES.search(clause):
        if denied:
            return any(outcome != "met" for outcome in named.values())
        return reached in named and all(outcome == "met" for outcome in named.values())
    about_policy = _THE_POLICY.search(clause) and (_REACHES.search(clause) or "would" in clause.split())
    return not about_policy or denied == (reached is None)


def _check_outcome(clause: str, case: ReviewedCase) -> None:
    if _NEGATED.search(clause) or _ONE_CONDITION.search(clause):
        return
    if _RECOMMENDS.search(clause) and case.result.recommendation != "approve":
        raise Fault("It said that approval is recommended. The recommendation is needs review.")
    if said := _DECIDED.search(clause):
        outcome = "approved" if said[1] == "approved" else "denied"
        if all(decision.outcome != outcome for decision in case.decisions):
            raise Fault(f"It said that the application was {outcome}. No underwriter has decided that.")
